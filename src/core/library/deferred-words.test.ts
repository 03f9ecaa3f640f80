import { expect, test } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { DIMENSIONS } from '../models/vectors.ts';
import { Library } from './library.ts';

const entry = (file: string, text: string, level = 1) => ({
  document: parseMarkdown(file, text),
  vectors: new Float32Array(DIMENSIONS).fill(level),
});
const QUERY = new Float32Array(DIMENSIONS).fill(1);

test('a library searches by meaning until it has caught up, and then as if it had never waited', () => {
  const [eager, deferred] = [new Library(), new Library()];
  deferred.deferWords();
  const files = ['a.md', 'c.md'];
  for (const library of [eager, deferred])
    for (const file of ['a.md', 'b.md', 'c.md']) library.set(entry(file, 'Hotel limit.'));
  expect(deferred.catchUp(1)).toBe(true);
  for (const library of [eager, deferred]) {
    library.delete('b.md');
    library.set(entry('a.md', 'Hotel and meal limits in Paris.'));
  }
  expect(deferred.searchKeywords('hotel', 5, files)).toEqual([]);
  expect(deferred.searchVectors(QUERY, 5, files)).toHaveLength(2);

  expect(deferred.catchUp(Infinity)).toBe(false);
  const scores = (library: Library) =>
    library.searchKeywords('hotel', 5, files).map(({ entry, score }) => [entry.document.file, score.toFixed(9)]);
  expect(scores(deferred)).toHaveLength(2);
  expect(scores(deferred)).toEqual(scores(eager));
  expect(deferred.glossary).toEqual(eager.glossary);
});

test('a chunk that is not yet embedded is found by keyword, and never by meaning', () => {
  const library = new Library();
  library.set(entry('a.md', 'Hotel limit.', 0));
  expect([
    library.searchKeywords('hotel', 5, ['a.md']).length,
    library.searchVectors(QUERY, 5, ['a.md']).length,
  ]).toEqual([1, 0]);
});
