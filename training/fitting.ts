// Fits the scorer's named weights by Newton's method.
import { softmax } from '../src/core/models/vectors.ts';
import type { Features } from '../src/core/ranking/types.ts';

/** The rivals for one question, and how much it counts. */
export interface Contest {
  rivals: { features: Features; isRight: boolean }[];
  weight: number;
}

const STEPS = 25;
/** Keeps a feature that is seldom seen, or that nearly repeats another, from a wild weight. */
const RIDGE = 1;

/** Solves `matrix · x = vector`, for a positive definite matrix. */
function solved(matrix: number[][], vector: number[]): number[] {
  const rows = matrix.map((row, at) => [...row, vector[at] ?? 0]);
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : (row[at] ?? 0) / (pivot[at] ?? 1);
      pivot.forEach((value, column) => ((row[column] as number) -= factor * value));
    }
  }
  return rows.map((row, at) => (row.at(-1) ?? 0) / (row[at] ?? 1));
}

/** Weights under which a softmax over each contest gives its right rivals the largest share. */
export function fitContests(all: readonly Contest[]): Features {
  const names = [...new Set(all.flatMap(({ rivals }) => rivals.flatMap(({ features }) => Object.keys(features))))];
  const contests = all
    .filter(({ rivals }) => rivals.some(({ isRight }) => isRight))
    .map((contest) => ({
      ...contest,
      rows: contest.rivals.map(({ features }) => names.map((name) => features[name] ?? 0)),
    }));
  let weights = names.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight) => RIDGE * weight);
    const curvature = names.map((_, i) => names.map((_, j) => (i === j ? RIDGE : 0)));
    for (const { rivals, rows, weight } of contests) {
      const shares = softmax(rows.map((row) => row.reduce((sum, value, i) => sum + value * (weights[i] ?? 0), 0)));
      const rightShare = shares.reduce((sum, share, at) => sum + (rivals[at]?.isRight ? share : 0), 1e-12);
      const mean = names.map((_, i) => rows.reduce((sum, row, at) => sum + (shares[at] ?? 0) * (row[i] ?? 0), 0));
      rows.forEach((row, at) => {
        const share = weight * (shares[at] ?? 0);
        const error = share * (1 - Number(rivals[at]?.isRight) / rightShare);
        row.forEach((value, i) => ((slope[i] as number) += error * value));
        if (share < 1e-3) return;
        const centred = row.map((value, i) => value - (mean[i] ?? 0));
        curvature.forEach((line, i) =>
          centred.forEach((value, j) => ((line[j] as number) += share * value * (centred[i] ?? 0))),
        );
      });
    }
    // Whole steps overshoot while the shares are still even.
    const pace = Math.min(1, (step + 2) / 6);
    weights = solved(curvature, slope).map((change, i) => (weights[i] ?? 0) - pace * change);
  }
  return Object.fromEntries(names.map((name, i) => [name, rounded(weights[i] ?? 0)]));
}

export const rounded = (value: number): number => Math.round(value * 1000) / 1000;
