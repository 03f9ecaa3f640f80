import { print } from '../src/node/cli/terminal.ts';
import type { FirstVisit } from './first-visit.ts';
import type { AtScale, Figures } from './measure.ts';
import { ratio } from './statistics.ts';

type Row = [label: string, ...cells: (string | number)[]];

function printTable(rows: Row[]): void {
  for (const [label, ...cells] of rows)
    print(label.padEnd(36) + cells.map((cell) => String(cell).padStart(11)).join(''));
}

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

/** Prints the table, and gives the baseline's cost over Proviso's for each measure. */
export function comparison(
  baseline: Figures,
  ours: Figures,
  native: Pick<Figures, 'answer' | 'wordsPerSecond'>,
): Record<string, number> {
  const ratios = {
    answer: ratio(baseline.answer.median, ours.answer.median),
    answerP95: ratio(baseline.answer.p95, ours.answer.p95),
    passages: ratio(baseline.answer.median, ours.passages.median),
    indexing: ratio(ours.wordsPerSecond, baseline.wordsPerSecond),
    reopen: ratio(baseline.reopen, ours.reopen),
    storage: ratio(baseline.storedBytes, ours.storedBytes),
  };
  printTable([
    ['', 'baseline', 'Proviso', 'ratio', 'native'],
    ['Answer, median (ms)', baseline.answer.median, ours.answer.median, ratios.answer, native.answer.median],
    ['Answer, 95th percentile (ms)', baseline.answer.p95, ours.answer.p95, ratios.answerP95, native.answer.p95],
    ['Passages, median (ms)', baseline.answer.median, ours.passages.median, ratios.passages],
    ['Passages, 95th percentile (ms)', baseline.answer.p95, ours.passages.p95],
    ['Indexing (words a second)', baseline.wordsPerSecond, ours.wordsPerSecond, ratios.indexing, native.wordsPerSecond],
    ['Reopening the large library (ms)', baseline.reopen, ours.reopen, ratios.reopen],
    ['Storing it (MB)', megabytes(baseline.storedBytes), megabytes(ours.storedBytes), ratios.storage],
    ['Longest main-thread task (ms)', baseline.longestTask || '<50', ours.longestTask || '<50'],
  ]);
  return ratios;
}

/** Prints the table, and gives the others' times over Proviso's. */
export function firstVisits({
  baseline,
  pagefind,
  proviso,
}: Record<'baseline' | 'pagefind' | 'proviso', FirstVisit>): Record<string, number> {
  const ratios = {
    coldAnswer: ratio(baseline.answer ?? NaN, proviso.answer ?? NaN),
    coldPassages: ratio(pagefind.passages, proviso.passages),
  };
  printTable([
    ['First visit', 'baseline', 'Pagefind', 'Proviso', 'ratio'],
    ['First passages (ms)', baseline.passages, pagefind.passages, proviso.passages, ratios.coldPassages],
    ['First answer (ms)', baseline.answer ?? '', '', proviso.answer ?? '', ratios.coldAnswer],
    ['Sent by the host (MB)', ...[baseline, pagefind, proviso].map(({ bytes }) => megabytes(bytes))],
  ]);
  return ratios;
}

/** Prints the table, and gives the largest library's cost over the smallest's. */
export function scaling(sizes: readonly AtScale[]): Record<string, number> {
  const growthOf = (read: (size: AtScale) => number): number =>
    ratio(read(sizes.at(-1) as AtScale), read(sizes[0] as AtScale));
  const growth = {
    answer: growthOf(({ answer }) => answer.median),
    reopen: growthOf(({ reopen }) => reopen),
    memory: growthOf(({ residentBytes }) => residentBytes),
  };
  printTable([
    ['Chunks', ...sizes.map(({ chunks }) => chunks), 'growth'],
    ['Answer, median (ms)', ...sizes.map(({ answer }) => answer.median), growth.answer],
    ['Answer, 95th percentile (ms)', ...sizes.map(({ answer }) => answer.p95)],
    ['Passages, median (ms)', ...sizes.map(({ passages }) => passages.median)],
    ['Reopening (ms)', ...sizes.map(({ reopen }) => reopen), growth.reopen],
    ['Resident memory (MB)', ...sizes.map(({ residentBytes }) => megabytes(residentBytes)), growth.memory],
    ['Longest main-thread task (ms)', ...sizes.map(({ longestTask }) => longestTask || '<50')],
  ]);
  return growth;
}
