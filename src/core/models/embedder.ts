import { EMBEDDER, TOKENIZER } from './manifest.ts';
import type { Embedder, Tokenize } from './types.ts';
import { DIMENSIONS, normalise } from './vectors.ts';

/** The window, less its two marks. */
const ROOM = EMBEDDER.window - 2;

/** Runs the model on one sequence and gives each token's state, row by row. */
export type EmbedderPass = (ids: readonly number[]) => Promise<Float32Array>;

/**
 * One text a pass: with int8 weights, a padded batch would make each vector depend on its neighbours.
 * A text longer than the window is read in equal parts and pooled over them all.
 */
export function createEmbedder(tokenize: Tokenize, pass: EmbedderPass): Embedder {
  return {
    async embed(text) {
      const ids = tokenize(text);
      const passes = Math.max(1, Math.ceil(ids.length / ROOM));
      const size = Math.ceil(ids.length / passes);
      const sum = new Float32Array(DIMENSIONS);
      for (let part = 0; part < passes; part++) {
        const states = await pass([
          TOKENIZER.opening,
          ...ids.slice(part * size, (part + 1) * size),
          TOKENIZER.separator,
        ]);
        for (let i = 0; i < states.length; i++) (sum[i % DIMENSIONS] as number) += states[i] as number;
      }
      return normalise(sum);
    },
  };
}
