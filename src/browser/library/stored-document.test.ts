import fc from 'fast-check';
import { expect, test } from 'vitest';
import { embeddedText } from '../../core/documents/chunks.ts';
import { parseMarkdown } from '../../core/formats/build-document.ts';
import { DIMENSIONS, dot, normalise } from '../../core/models/vectors.ts';
import { toEntry, toIndexed, vectorFinder } from '../../core/packs/indexed-document.ts';
import { fromStored, toStored } from './stored-document.ts';

const document = parseMarkdown('a.md', '# Rules\n\n## One\n\nTake leave.\n\n## Two\n\nShare desks.');
const vector = fc
  .array(fc.integer({ min: -1000, max: 1000 }), { minLength: DIMENSIONS, maxLength: DIMENSIONS })
  .map((values) => normalise(Float32Array.from(values)));

test('a stored vector keeps its direction and its text, and storing it again changes nothing', () => {
  const holds = fc.property(vector, vector, (first, second) => {
    const stored = toStored(toIndexed({ document, vectors: Float32Array.of(...first, ...second) }, 'hash'));
    const read = fromStored(stored);
    expect(dot(first, toEntry(read).vectors)).toBeCloseTo(1, 3);
    expect(dot(second, vectorFinder([read])(embeddedText(document, document.chunks[1]!))!)).toBeCloseTo(1, 3);
    expect(toStored(read)).toEqual(stored);
  });
  fc.assert(holds, { seed: 1, numRuns: 20 });
});

test('a document that version 1 stored is read as it is', () => {
  const indexed = toIndexed({ document, vectors: new Float32Array(2 * DIMENSIONS).fill(0.05) }, 'hash');
  expect(fromStored(indexed)).toEqual(indexed);
});

test.each(['text', { narrowVectors: null }])('the damaged record %j does not stop the others being read', (damaged) => {
  expect(fromStored(damaged as never)).toEqual(damaged);
});
