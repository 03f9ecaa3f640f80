import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRelease } from './release/release.ts';

// Built by MkDocs with its Material theme, less the theme's assets.
const BUILT = join(import.meta.dirname, '../../tests/site/fixtures/mkdocs');

test("a generator's own files are passed over in silence, and what it keeps out of search is left out", async () => {
  const { documents, leftOut, unreadFiles, settings } = await readRelease(BUILT, expect.unreachable);
  expect(documents.map(({ file, title, clauses }) => [file, title, ...clauses.map(({ plain }) => plain)])).toEqual([
    ['index.html', 'Handbook', 'Welcome to the handbook.'],
    ['people/sick leave/index.html', 'Sick Leave Policy', 'You have 12 days of paid sick leave each year.'],
  ]);
  expect(leftOut.map(({ file }) => file)).toEqual(['plans/index.html']);
  expect([unreadFiles, settings.sourceUrl]).toEqual([[], '/{path}']);
});
