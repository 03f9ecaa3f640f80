// Fits a chance as the product of two logistic factors, by gradient descent on standardised features.
import { sigmoid } from '../src/core/models/vectors.ts';
import type { Factors } from '../src/core/ranking/confidence.ts';
import type { Features } from '../src/core/ranking/types.ts';
import { rounded } from './fitting.ts';

export interface Sample {
  features: Factors;
  isSo: boolean;
  weight: number;
}

/** One factor's features, a row for each sample. The first column is the constant. */
interface Table {
  names: string[];
  centres: number[];
  spreads: number[];
  rows: number[][];
  weights: number[];
}

const STEPS = 2000;
const PACE = 0.5;
/** Many of the scores rise together. Held this stiffly, they share the weight and do not cancel. */
const RIDGE = 30;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function tableOf(all: Features[]): Table {
  const names = Object.keys(all[0] ?? {});
  const meanOf = (value: (features: Features) => number): number => sum(all.map(value)) / all.length;
  const centres = names.map((name, i) => (i ? meanOf((features) => features[name] ?? 0) : 0));
  const centred = (features: Features, i: number): number => (features[names[i] ?? ''] ?? 0) - (centres[i] ?? 0);
  const spreads = names.map((_, i) => Math.sqrt(meanOf((features) => centred(features, i) ** 2)) || 1);
  const rows = all.map((features) => spreads.map((spread, i) => centred(features, i) / spread));
  return { names, centres, spreads, rows, weights: names.map(() => 0) };
}

function inOwnUnits({ names, centres, spreads, weights }: Table): Features {
  const scaled = weights.map((weight, i) => weight / (spreads[i] ?? 1));
  const shift = sum(scaled.map((weight, i) => weight * (centres[i] ?? 0)));
  return Object.fromEntries(names.map((name, i) => [name, rounded((scaled[i] ?? 0) - (i ? 0 : shift))]));
}

export function fitChance(samples: readonly Sample[]): Factors {
  const onTopic = tableOf(samples.map(({ features }) => features.onTopic));
  const replies = tableOf(samples.map(({ features }) => features.replies));
  const tables = [onTopic, replies];
  const pace = PACE / sum(samples.map(({ weight }) => weight));
  for (let step = 0; step < STEPS; step++) {
    const slopes = tables.map(({ weights }) => weights.map((weight, i) => (i ? RIDGE * weight : 0)));
    samples.forEach(({ isSo, weight }, at) => {
      const factors = tables.map(({ rows, weights }) =>
        sigmoid(weights.reduce((total, value, i) => total + value * (rows[at]?.[i] ?? 0), 0)),
      );
      const chance = factors.reduce((product, factor) => product * factor);
      const error = weight * (isSo ? -1 : chance / (1 - chance));
      slopes.forEach((slope, t) =>
        tables[t]?.rows[at]?.forEach((value, i) => ((slope[i] as number) += error * (1 - (factors[t] ?? 0)) * value)),
      );
    });
    tables.forEach((table, t) => {
      table.weights = table.weights.map((weight, i) => weight - pace * (slopes[t]?.[i] ?? 0));
    });
  }
  return { onTopic: inOwnUnits(onTopic), replies: inOwnUnits(replies) };
}
