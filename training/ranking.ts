import { dot, softmax } from '../src/core/models/vectors.ts';

/** The features of each clause that was read for one question, and whether it answers. */
export type Contest = { features: number[]; answers: boolean }[];

const FIT = { rate: 0.05, momentum: 0.9, decay: 1e-3, steps: 400 };

/** Weights under which a softmax over each contest gives its answering clauses the largest share. */
export function fitRanking(all: readonly Contest[]): number[] {
  const contests = all.filter((contest) => contest.some(({ answers }) => answers));
  let weights = (contests[0]?.[0]?.features ?? []).map(() => 0);
  let velocity = weights;
  for (let step = 0; step < FIT.steps; step++) {
    const gradient = weights.map((weight) => FIT.decay * weight);
    for (const contest of contests) {
      const shares = softmax(contest.map(({ features }) => dot(features, weights)));
      const rightShare = shares.reduce((sum, share, at) => sum + (contest[at]?.answers ? share : 0), 0);
      contest.forEach(({ features, answers }, at) => {
        const error = ((shares[at] ?? 0) * (1 - Number(answers) / rightShare)) / contests.length;
        features.forEach((feature, index) => ((gradient[index] as number) += error * feature));
      });
    }
    velocity = gradient.map((slope, index) => FIT.momentum * (velocity[index] ?? 0) + slope);
    weights = weights.map((weight, index) => weight - FIT.rate * (velocity[index] ?? 0));
  }
  return weights;
}
