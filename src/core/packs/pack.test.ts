import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { embeddedText } from '../documents/chunks.ts';
import { parseMarkdown } from '../formats/build-document.ts';
import { hashOf } from '../hash.ts';
import { NO_SETTINGS } from '../library/settings.ts';
import { DIMENSIONS, dot, normalise } from '../models/vectors.ts';
import { toEntry, toIndexed, vectorFinder } from './indexed-document.ts';
import { isPack } from './pack-index.ts';
import { readOriginal, readPack, writePack, type Pack } from './pack.ts';

const original = strToU8('# Congé\n\nYou have 25 days.\n');
const document = parseMarkdown('hr/congé.md', strFromU8(original));
const vectors = normalise(Float32Array.from({ length: DIMENSIONS }, (_, at) => Math.sin(at * at)));
const indexed = toIndexed({ document, vectors }, hashOf(original));
const pack: Pack = {
  createdAt: '2026-01-02T03:04:05.000Z',
  settings: { ...NO_SETTINGS, title: 'Staff', documents: { 'hr/congé.md': { status: 'draft' } } },
  unreadFiles: ['scan.pdf'],
  documents: [{ ...indexed, original }],
};
const bytes = writePack(pack);

function edited(edit: (files: Record<string, Uint8Array>) => void): Uint8Array {
  const files = unzipSync(bytes);
  edit(files);
  return zipSync(files);
}

test('gives back what was put in, with vectors all but unchanged', () => {
  expect(readPack(bytes)).toEqual(pack);
  expect(readOriginal(bytes, 'hr/congé.md')).toEqual(original);
  expect(readOriginal(bytes, 'other.md')).toBeUndefined();
  expect(toEntry(indexed).document).toEqual(document);
  expect(dot(vectorFinder([indexed])(embeddedText(document, document.chunks[0]!))!, vectors)).toBeCloseTo(1, 4);
  expect(vectorFinder([indexed])('Other text.')).toBeUndefined();
});

test('is known by its content as well as its name', () => {
  expect([
    isPack('a.zip', bytes),
    isPack('a.PROVISO', original),
    isPack('a.zip', zipSync({ 'a.md': original })),
  ]).toEqual([true, true, false]);
});

test('names what is wrong with a newer, cut or altered pack', () => {
  const newer = edited((files) => (files['pack.json'] = strToU8('{"format":"proviso-pack","version":3}')));
  expect(() => readPack(newer)).toThrow('made by a newer Proviso: it has format 3');
  expect(() => readPack(bytes.subarray(0, bytes.length - 40))).toThrow('damaged: it is cut short');
  expect(() => readPack(edited((files) => delete files['0/vectors']))).toThrow('part of hr/congé.md is missing');
  expect(() => readPack(edited((files) => (files['0/original'] = strToU8('28 days'))))).toThrow(
    'hr/congé.md does not match its hash',
  );
});

test('no changed byte gives other contents, or an error that names no remedy', () => {
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      let read: Pack;
      try {
        read = readPack(bytes.with(at, bytes[at]! ^ flip));
      } catch (error) {
        return void expect(error).toMatchObject({ name: 'ProvisoError', remedy: expect.any(String) });
      }
      expect(read).toEqual(pack);
    }),
    { seed: 8, numRuns: 300 },
  );
});
