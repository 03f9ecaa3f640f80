import { EMBEDDER } from './manifest.ts';

export const DIMENSIONS = EMBEDDER.dimensions;

/** The dot product of `vector` with row `row` of `matrix`: their cosine, since both have unit length. */
export function dot(vector: ArrayLike<number>, matrix: ArrayLike<number>, row = 0): number {
  const offset = row * vector.length;
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += (vector[i] as number) * (matrix[offset + i] as number);
  return sum;
}

export function normalise(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export function rowOf(matrix: Float32Array, row: number): Float32Array {
  return matrix.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS);
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

export function softmax(logits: readonly number[]): number[] {
  const top = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp(logit - top));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}
