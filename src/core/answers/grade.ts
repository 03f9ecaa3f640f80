import { sigmoid, softmax } from '../models/vectors.ts';
import type { Evidence } from '../retrieval/rerank.ts';
import calibration from './calibration.json' with { type: 'json' };

/** How sure Proviso must be before it answers. docs/quality.md has the trade-off. */
export type Strictness = keyof typeof calibration.thresholds;
export const STRICTNESS_LEVELS = Object.keys(calibration.thresholds) as Strictness[];
export const DEFAULT_STRICTNESS: Strictness = 'balanced';

/** Below this cosine, the best passage is not even on the question's topic. */
const RELATED_SIMILARITY = 0.25;

/** What confidence is worked out from. Nothing here tells the question's length or tone. */
export function featuresOf(evidence: readonly Evidence[]): number[] {
  const [best] = evidence;
  if (!best) return [];
  return [
    1,
    best.logit,
    Math.max(...best.clauseLogits),
    best.rank - best.logit,
    Math.log(Math.max(...softmax(evidence.map(({ rank }) => rank)))),
  ];
}

/** The chance that the best clause answers: a logistic fit on documents that training never saw. */
export function confidenceOf(evidence: readonly Evidence[]): number {
  if (!evidence.length) return 0;
  return sigmoid(
    featuresOf(evidence).reduce((sum, feature, index) => sum + feature * (calibration.weights[index] ?? 0), 0),
  );
}

export function isSureEnough(confidence: number, strictness: Strictness = DEFAULT_STRICTNESS): boolean {
  return confidence >= calibration.thresholds[strictness];
}

export function isRelated({ similarity }: { similarity: number }): boolean {
  return similarity >= RELATED_SIMILARITY;
}
