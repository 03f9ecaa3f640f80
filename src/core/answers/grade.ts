import { dot, sigmoid } from '../models/vectors.ts';
import type { Evidence } from '../retrieval/rerank.ts';
import calibration from './calibration.json' with { type: 'json' };
import type { Choice } from './compose/choices.ts';
import type { Finalist } from './compose/finalists.ts';

/** How sure Proviso must be before it answers. docs/quality.md has the trade-off. */
export type Strictness = keyof typeof calibration.thresholds;
export const STRICTNESS_LEVELS = Object.keys(calibration.thresholds) as Strictness[];
export const DEFAULT_STRICTNESS: Strictness = 'balanced';

/**
 * The grader never trained on text this far from the question in meaning, and its logit there is noise.
 * Under one in a hundred of the held-out right answers lie below this cosine.
 */
const MIN_SIMILARITY = 0.15;
/** Below both of these, a passage is not even on the question's topic. */
const RELATED = { similarity: 0.25, logit: -1 };

/** Alone, a clause may have lost its subject to the sentence before, so it counts at most this far below its chunk. */
const MAX_FALL_ALONE = 2;

/** What confidence is worked out from. Nothing here tells the question's length or tone. */
export function featuresOf(finalists: readonly Finalist[], choices: readonly Choice[]): number[] {
  const { evidence, clauseLogit, searchStanding, alone } = finalists[0] as Finalist;
  const ofChunk = finalists.filter((finalist) => finalist.evidence === evidence);
  const bestAlone = Math.max(evidence.logit - MAX_FALL_ALONE, ...ofChunk.map((finalist) => finalist.alone.logit));
  const chunkShare = choices.reduce((sum, choice) => sum + (choice.evidence === evidence ? choice.share : 0), 0);
  return [1, evidence.logit, clauseLogit, bestAlone, 10 * alone.similarity, searchStanding, Math.log(chunkShare)];
}

/** The chance that the leading passage answers: a logistic fit on documents that training never saw. */
export function confidenceOf(finalists: readonly Finalist[], choices: readonly Choice[]): number {
  if ((finalists[0]?.evidence.similarity ?? 0) < MIN_SIMILARITY) return 0;
  return sigmoid(dot(featuresOf(finalists, choices), calibration.confidenceWeights));
}

export function isSureEnough(confidence: number, strictness: Strictness = DEFAULT_STRICTNESS): boolean {
  return confidence >= calibration.thresholds[strictness];
}

export function isRelated({ similarity, logit }: Evidence): boolean {
  return similarity >= RELATED.similarity || (similarity >= MIN_SIMILARITY && logit >= RELATED.logit);
}
