import { EMBEDDER } from '../models/manifest.ts';
import { sigmoid } from '../models/vectors.ts';
import { COSINE_SCALE } from './features.ts';
import fitted from './fitted.json' with { type: 'json' };
import { shareOf, weighed } from './score.ts';
import type { Choice, Features } from './types.ts';

/** How sure Proviso must be before it answers. docs/quality.md has the trade-off. */
export type Strictness = keyof typeof fitted.thresholds;
export const STRICTNESS_LEVELS = Object.keys(fitted.thresholds) as Strictness[];
export const DEFAULT_STRICTNESS: Strictness = 'balanced';

export interface Chances {
  /** That the quotes hold a clause that answers. */
  answers: number;
  /** That some clause of the library does, whether or not it was found. */
  covered: number;
}

/** Choices past this say nothing more of whether there is an answer. */
const CONTENDERS = 4;

/** What both chances are worked out from. Nothing here tells the question's length or tone. */
export function confidenceFeatures(choices: readonly Choice[]): Features {
  const leader = choices[0] as Choice;
  const contenders = choices.slice(0, CONTENDERS);
  // A clause that was not read again stands on its chunk.
  const alone = ({ features }: Choice): Features => ({
    logitAlone: features.chunkLogit ?? 0,
    cosineAlone: features.cosine ?? 0,
    ...features,
  });
  const own = (name: string): number => alone(leader)[name] ?? 0;
  const reread = contenders.filter((choice) => choice === leader || 'logitAlone' in choice.features);
  const best = (name: string, among = contenders): number => Math.max(...among.map((one) => alone(one)[name] ?? 0));
  return {
    constant: 1,
    chunkLogit: own('chunkLogit'),
    clauseLogit: own('clauseLogit'),
    logitAlone: own('logitAlone'),
    cosine: own('cosine'),
    cosineAlone: own('cosineAlone'),
    cosineOfDocument: own('cosineOfDocument'),
    keywords: own('keywords'),
    coverOfChunk: own('coverOfChunk'),
    coverOfClause: own('coverOfClause'),
    rarestInChunk: own('rarestInChunk'),
    rarestInClause: own('rarestInClause'),
    rarestLacked: own('rarestLacked'),
    titleAsked: own('titleAsked'),
    chunkSize: own('chunkSize'),
    placeByMeaning: own('placeByMeaning'),
    headingAsked: own('headingAsked'),
    holdsAskedPhrase: own('holdsAskedPhrase'),
    holdsWantedFigure: own('holdsWantedFigure'),
    rangeFits: own('rangeFits'),
    pointsElsewhere: own('pointsElsewhere'),
    bestChunkLogit: best('chunkLogit'),
    bestLogitAlone: best('logitAlone', reread),
    bestCosine: best('cosine'),
    bestCosineAlone: best('cosineAlone', reread),
    shareOfChunk: Math.log(shareOf(choices.filter(({ evidence }) => evidence === leader.evidence))),
    shareOfContenders: Math.log(shareOf(contenders)),
  };
}

/** One item of a mixed list can be near the question while its chunk is far from it. */
function isReadable({ evidence, features: { cosineAlone = 0 } }: Choice): boolean {
  return Math.max(evidence.similarity, cosineAlone / COSINE_SCALE) >= EMBEDDER.cosines.readable;
}

/** Logistic fits on organisations that neither model was trained on. */
export function chancesOf(
  choices: readonly Choice[],
  weights: Record<keyof Chances, Features> = fitted.chances,
): Chances {
  const [leader] = choices;
  if (!leader || !isReadable(leader)) return { answers: 0, covered: 0 };
  const features = confidenceFeatures(choices);
  return {
    answers: sigmoid(weighed(features, weights.answers)),
    covered: sigmoid(weighed(features, weights.covered)),
  };
}

export function isSureEnough(confidence: number, strictness: Strictness = DEFAULT_STRICTNESS): boolean {
  return confidence >= fitted.thresholds[strictness];
}

/** Whether "not covered" would be a guess. */
export const mayBeCovered = ({ covered }: Chances): boolean => covered >= fitted.mayBeCovered;
