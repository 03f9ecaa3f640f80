import { expect, test } from 'vitest';
import { findOnPage } from './find-on-page.ts';

const found = (runs: string[], clause: string, position = 0) =>
  findOnPage(runs, clause, position).map(({ run, from, to }) =>
    runs[run].slice(Math.round(from * runs[run].length), Math.round(to * runs[run].length)),
  );

test('finds a clause across lines, hyphens and ligatures', () => {
  const runs = ['Before it. The ofﬁce reim-', 'burses $40. After it.'];
  expect(found(runs, 'The office reimburses $40.')).toEqual(['The ofﬁce reim', 'burses $40']);
});

test('marks the share of a clause that is on this page, and not the footer', () => {
  const runs = ['Employees may carry over up to', 'Page 3'];
  expect(found(runs, 'Employees may carry over up to five unused days.')).toEqual([runs[0]]);
});

test('tells repeated clauses apart by their place, and finds nothing by chance', () => {
  const runs = ['Receipts are required.', 'Something else stands between.', 'Receipts are required.'];
  expect(findOnPage(runs, 'Receipts are required.', 0.7).map(({ run }) => run)).toEqual([2]);
  expect(findOnPage(runs, 'Alcohol is never reimbursed.', 0)).toEqual([]);
});
