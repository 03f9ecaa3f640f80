import { softmax } from '../models/vectors.ts';
import fitted from './fitted.json' with { type: 'json' };
import type { Features, Scored } from './types.ts';

/** How much is known: a chunk has been found, or read, or a clause of it read again. Each has its own weights. */
export type Weights = Record<'found' | 'read' | 'reread', Features>;

/** training/fit.ts fits these, on organisations that neither model was trained on. */
export const WEIGHTS: Weights = fitted.weights;

/** Cosines are multiplied by this, so that their weights are of a size with the logits'. */
export const COSINE_SCALE = 10;

export function weighed(features: Features, weights: Features): number {
  return Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * (features[name] ?? 0), 0);
}

/** The one scorer. It shares `total` out among rivals, and puts the likeliest first. */
export function scored<Rival extends Pick<Scored, 'features'>>(
  rivals: readonly Rival[],
  weights: Features,
  total = 1,
): (Rival & Scored)[] {
  const shares = softmax(rivals.map(({ features }) => weighed(features, weights)));
  return rivals.map((rival, at) => ({ ...rival, share: total * (shares[at] ?? 0) })).sort((a, b) => b.share - a.share);
}

export const shareOf = (some: readonly Scored[]): number => some.reduce((sum, { share }) => sum + share, 0);
