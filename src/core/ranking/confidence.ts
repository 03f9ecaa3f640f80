import { EMBEDDER } from '../models/manifest.ts';
import { sigmoid } from '../models/vectors.ts';
import fitted from './fitted.json' with { type: 'json' };
import { COSINE_SCALE, shareOf, weighed } from './score.ts';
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

/**
 * A clause answers if it is on the question's topic and also replies to what is asked. Each has its own logistic fit, and
 * the two are multiplied, so that no nearness of topic makes up for the reranker's "no".
 */
export type Factors = Record<'onTopic' | 'replies', Features>;

/** Choices past this say nothing more of whether there is an answer. */
const CONTENDERS = 4;

/** The leader's own features that each factor reads. */
const OF_TOPIC = [
  'cosine',
  'cosineAlone',
  'cosineOfDocument',
  'keywords',
  'coverOfChunk',
  'coverOfClause',
  'rarestInChunk',
  'rarestInClause',
  'rarestLacked',
  'placeByMeaning',
  'headingAsked',
  'holdsAskedPhrase',
  'holdsWantedFigure',
  'pointsElsewhere',
];
const OF_REPLY = ['chunkLogit', 'clauseLogit', 'logitAlone', 'rangeFits'];

/** What both chances are worked out from. Nothing here tells the question's length or tone. */
export function confidenceFeatures(choices: readonly Choice[]): Factors {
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
    onTopic: {
      constant: 1,
      ...Object.fromEntries(OF_TOPIC.map((name) => [name, own(name)])),
      bestCosine: best('cosine'),
      bestCosineAlone: best('cosineAlone', reread),
      shareOfChunk: Math.log(shareOf(choices.filter(({ evidence }) => evidence === leader.evidence))),
      shareOfContenders: Math.log(shareOf(contenders)),
    },
    replies: {
      constant: 1,
      ...Object.fromEntries(OF_REPLY.map((name) => [name, own(name)])),
      bestChunkLogit: best('chunkLogit'),
      bestLogitAlone: best('logitAlone', reread),
    },
  };
}

/** One item of a mixed list can hold the question's words and be near it, while its chunk is far from it. */
function isReadable({ evidence, features: { cosineAlone = 0 } }: Choice): boolean {
  return Math.max(evidence.similarity, evidence.keywords ? cosineAlone / COSINE_SCALE : 0) >= EMBEDDER.cosines.readable;
}

/** Fitted on organisations that neither model was trained on. */
export function chancesOf(
  choices: readonly Choice[],
  weights: Record<keyof Chances, Factors> = fitted.chances,
): Chances {
  const [leader] = choices;
  if (!leader || !isReadable(leader)) return { answers: 0, covered: 0 };
  const features = confidenceFeatures(choices);
  const chanceBy = ({ onTopic, replies }: Factors): number =>
    sigmoid(weighed(features.onTopic, onTopic)) * sigmoid(weighed(features.replies, replies));
  return { answers: chanceBy(weights.answers), covered: chanceBy(weights.covered) };
}

export function isSureEnough(confidence: number, strictness: Strictness = DEFAULT_STRICTNESS): boolean {
  return confidence >= fitted.thresholds[strictness];
}

/** Whether "not covered" would be a guess. */
export const mayBeCovered = ({ covered }: Chances): boolean => covered >= fitted.mayBeCovered;
