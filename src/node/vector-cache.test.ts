import { appendFileSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { EMBEDDER } from '../core/models/manifest.ts';
import { DIMENSIONS } from '../core/models/vectors.ts';
import { DiskVectorCache } from './vector-cache.ts';

const unit = (axis: number) => Float32Array.from({ length: DIMENSIONS }, (_, at) => (at === axis ? 1 : 0));
let folder: string;
const cache = () => new DiskVectorCache(folder, expect.unreachable);
const onlyShard = () => join(folder, 'vectors', EMBEDDER.id, readdirSync(join(folder, 'vectors', EMBEDDER.id))[0]!);

beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'proviso-'))));
afterEach(() => rmSync(folder, { recursive: true }));

test('a later run finds a vector by its text', () => {
  cache().set('a', unit(1));
  expect(cache().get('a')).toEqual(unit(1));
  expect(cache().get('b')).toBeUndefined();
});

test('a write that was cut short spoils neither earlier nor later vectors', () => {
  cache().set('a', unit(1));
  appendFileSync(onlyShard(), 'cut short');
  expect(cache().get('a')).toEqual(unit(1));
  cache().set('a', unit(2));
  expect(cache().get('a')).toEqual(unit(2));
});

test('a damaged vector is not served', () => {
  cache().set('a', unit(1).fill(0.5));
  expect(statSync(onlyShard()).size).toBeGreaterThan(0);
  expect(cache().get('a')).toBeUndefined();
});

test('a folder that cannot be written is warned of once, and the run goes on', () => {
  writeFileSync(join(folder, 'vectors'), '');
  const warn = vi.fn();
  const blocked = new DiskVectorCache(folder, warn);
  blocked.set('a', unit(1));
  blocked.set('b', unit(2));
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('PROVISO_CACHE'));
  expect(blocked.get('b')).toEqual(unit(2));
});
