import { dot, sigmoid } from '../models/vectors.ts';
import type { Evidence } from '../retrieval/rerank.ts';
import calibration from './calibration.json' with { type: 'json' };
import { rankClauses, type Choice } from './compose/choices.ts';
import type { Part } from './plan/plan.ts';

/** How sure Proviso must be before it answers. docs/quality.md has the trade-off. */
export type Strictness = keyof typeof calibration.thresholds;
export const STRICTNESS_LEVELS = Object.keys(calibration.thresholds) as Strictness[];
export const DEFAULT_STRICTNESS: Strictness = 'balanced';

/** Below this cosine, the best passage is not even on the question's topic. */
const RELATED_SIMILARITY = 0.25;

/** What confidence is worked out from. Nothing here tells the question's length or tone. */
export function featuresOf({ logit, clauseLogit, similarity, share }: Choice): number[] {
  return [1, logit, clauseLogit, 10 * similarity, Math.log(share)];
}

/** The chance that the leading clause answers: a logistic fit on documents that training never saw. */
export function confidenceOf(part: Part, evidence: readonly Evidence[]): number {
  const [leader] = rankClauses(evidence, part);
  return leader ? sigmoid(dot(featuresOf(leader), calibration.confidenceWeights)) : 0;
}

export function isSureEnough(confidence: number, strictness: Strictness = DEFAULT_STRICTNESS): boolean {
  return confidence >= calibration.thresholds[strictness];
}

export function isRelated({ similarity }: { similarity: number }): boolean {
  return similarity >= RELATED_SIMILARITY;
}
