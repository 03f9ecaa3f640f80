/** By nearest rank, so it is always a time that was really measured. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)] ?? NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export function spread(values: readonly number[]): { median: number; p95: number } {
  return { median: Math.round(median(values)), p95: Math.round(percentile(values, 0.95)) };
}

export const ratio = (a: number, b: number): number => Math.round((100 * a) / b) / 100;

export function evenSample<Item>(items: readonly Item[], size: number): Item[] {
  const length = Math.min(size, items.length);
  return Array.from({ length }, (_, at) => items[Math.floor((at * items.length) / length)] as Item);
}

export async function timed(task: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await task();
  return performance.now() - started;
}

export async function inTurn<Item, Result>(
  items: readonly Item[],
  task: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await task(item));
  return results;
}
