import { dot, sigmoid } from '../src/core/models/vectors.ts';

export interface Sample {
  /** The first is a constant, for the bias. */
  features: number[];
  label: number;
  weight: number;
}

const FIT = { rate: 0.04, momentum: 0.95, steps: 3000 };

/** Logistic regression, by gradient descent with momentum. */
export function fitBinary(samples: readonly Sample[]): number[] {
  const total = samples.reduce((sum, { weight }) => sum + weight, 0);
  let weights = (samples[0]?.features ?? []).map(() => 0);
  let velocity = weights;
  for (let step = 0; step < FIT.steps; step++) {
    velocity = velocity.map((value) => FIT.momentum * value);
    for (const { features, label, weight } of samples) {
      const error = ((sigmoid(dot(features, weights)) - label) * weight) / total;
      features.forEach((feature, index) => ((velocity[index] as number) += error * feature));
    }
    weights = weights.map((value, index) => value - FIT.rate * (velocity[index] ?? 0));
  }
  return weights;
}

export const rounded = (value: number): number => Math.round(value * 1000) / 1000;
