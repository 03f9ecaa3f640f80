import { dot, softmax } from '../src/core/models/vectors.ts';

export interface Sample {
  features: ArrayLike<number>;
  label: number;
  weight: number;
}

export interface ClassRow {
  bias: number;
  weights: number[];
}

export function chancesOf(rows: readonly ClassRow[], features: ArrayLike<number>): number[] {
  return softmax(rows.map(({ bias, weights }) => bias + dot(features, weights)));
}

/** Multinomial logistic regression, by gradient descent with momentum. `decay` is the L2 penalty. */
export function fitLogistic(
  samples: readonly Sample[],
  classes: number,
  { rate, decay, steps }: { rate: number; decay: number; steps: number },
): ClassRow[] {
  const width = samples[0]?.features.length ?? 0;
  const zeros = (): ClassRow[] =>
    Array.from({ length: classes }, () => ({ bias: 0, weights: Array<number>(width).fill(0) }));
  const [rows, velocities] = [zeros(), zeros()];
  const total = samples.reduce((sum, { weight }) => sum + weight, 0);
  const MOMENTUM = 0.95;
  for (let step = 0; step < steps; step++) {
    for (const { features, label, weight } of samples) {
      chancesOf(rows, features).forEach((chance, index) => {
        const velocity = velocities[index] as ClassRow;
        const error = ((chance - Number(index === label)) * weight) / total;
        velocity.bias += error;
        for (let i = 0; i < width; i++) (velocity.weights[i] as number) += error * (features[i] as number);
      });
    }
    rows.forEach((row, index) => {
      const velocity = velocities[index] as ClassRow;
      row.bias -= rate * velocity.bias;
      velocity.bias *= MOMENTUM;
      velocity.weights = velocity.weights.map((value, i) => value + decay * (row.weights[i] as number));
      row.weights = row.weights.map((value, i) => value - rate * (velocity.weights[i] as number));
      velocity.weights = velocity.weights.map((value) => value * MOMENTUM);
    });
  }
  return rows;
}

export const rounded = (value: number): number => Math.round(value * 1000) / 1000;
