import type { Document } from './types.ts';

/** The page, counted from 1, on which an offset into the text stands. Null for a format without pages. */
export function pageAt({ pageStarts }: Pick<Document, 'pageStarts'>, offset: number): number | null {
  return pageStarts.length ? Math.max(1, pageStarts.findLastIndex((start) => start <= offset) + 1) : null;
}

/** Ascending page numbers in words: "page 3", "pages 2–4 and 9". */
export function describePages(pages: readonly number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.[1] === page - 1) run[1] = page;
    else runs.push([page, page]);
  }
  const names = runs.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`));
  const list = names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
  return `${pages.length === 1 ? 'page' : 'pages'} ${list}`;
}
