import { FIGURES, type Figure, type Marks } from './judge.ts';

/** In percent, with a 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  count: number;
}

export type Summary = Partial<Record<Figure, Estimate>>;

const Z = 1.96;
const percent = (share: number): number => Math.round(share * 1000) / 10;

/** Wilson's interval. For means of fractions, such as precision, it errs on the wide side. */
export function estimate(observations: readonly number[]): Estimate {
  const count = observations.length;
  const mean = observations.reduce((sum, value) => sum + value, 0) / count;
  const pull = (Z * Z) / count;
  const centre = (mean + pull / 2) / (1 + pull);
  const reach = (Z * Math.sqrt((mean * (1 - mean) + pull / 4) / count)) / (1 + pull);
  return { value: percent(mean), low: percent(Math.max(0, centre - reach)), high: percent(centre + reach), count };
}

export function summarise(rows: readonly Marks[]): Summary {
  return Object.fromEntries(
    FIGURES.flatMap((figure) => {
      const observations = rows.flatMap((marks) => marks[figure] ?? []);
      return observations.length ? [[figure, estimate(observations)]] : [];
    }),
  );
}

/** A Markdown table with a row for each summary. */
export function tableOf(
  summaries: Record<string, Partial<Record<string, Estimate>>>,
  figures: readonly string[] = FIGURES,
): string {
  const cell = (found?: Estimate): string =>
    found ? `${Math.round(found.value)} (${Math.round(found.low)}–${Math.round(found.high)})` : '';
  const rows = [
    ['', ...figures],
    ...Object.entries(summaries).map(([name, summary]) => [name, ...figures.map((figure) => cell(summary[figure]))]),
  ];
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  rows.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return rows.map((row) => `| ${row.map((text, column) => text.padEnd(widths[column] ?? 0)).join(' | ')} |`).join('\n');
}

const LOWER_IS_BETTER: readonly Figure[] = ['missed', 'denied', 'misleading'];
/** Other processors round differently, which can turn a few borderline questions. */
const CLEAR_DROP_POINTS = 5;

/** The figures that are clearly worse than the recorded ones, or missing. Quotes get no leeway. */
export function clearDrops(summary: Summary, recorded: Partial<Record<Figure, number>>): string[] {
  return FIGURES.flatMap((figure) => {
    const [before, now] = [recorded[figure], summary[figure]?.value];
    if (before === undefined) return [];
    const drop = now === undefined ? Infinity : LOWER_IS_BETTER.includes(figure) ? now - before : before - now;
    return drop > (figure === 'realQuotes' ? 0 : CLEAR_DROP_POINTS)
      ? [`${figure} went from ${before} to ${now ?? 'nothing'}`]
      : [];
  });
}
