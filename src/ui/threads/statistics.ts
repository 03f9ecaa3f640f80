import type { Turn } from '../../browser/client-types.ts';

export interface Statistics {
  questions: number;
  /** In whole or in part. */
  answered: number;
  refused: number;
  medianMilliseconds: number | null;
}

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

/** A greeting is no question, and a failure has no time worth counting. */
export function statisticsOf(turns: readonly Turn[]): Statistics {
  const asked = turns.filter(({ answer }) => answer.reason !== 'greeting');
  const finished = asked.filter(({ answer }) => answer.status !== 'failed');
  const refused = finished.filter(({ answer }) => answer.status === 'refused').length;
  return {
    questions: asked.length,
    answered: finished.length - refused,
    refused,
    medianMilliseconds: median(finished.map(({ milliseconds }) => milliseconds)),
  };
}
