import { embeddedText } from '../documents/chunks.ts';
import type { Document } from '../documents/types.ts';
import { throwIfCancelled, type Cancellation } from '../errors.ts';
import type { Embedder } from '../models/types.ts';
import { DIMENSIONS, rowOf } from '../models/vectors.ts';

/** A document ready to be searched. */
export interface Entry {
  document: Document;
  /** One row for each chunk. */
  vectors: Float32Array;
}

/** Vectors that are already known, by the text that they stand for. */
export interface VectorCache {
  get(text: string): Float32Array | undefined;
  set(text: string, vector: Float32Array): void;
}

export interface EmbedOptions {
  cache?: VectorCache;
  signal?: Cancellation;
  /** Awaited after each chunk, so a worker can let other messages in. */
  onChunk?: (wasEmbedded: boolean) => void | Promise<void>;
}

export async function embedDocument(
  document: Document,
  embedder: Embedder,
  options: EmbedOptions = {},
): Promise<Entry> {
  const vectors = new Float32Array(document.chunks.length * DIMENSIONS);
  for (const [row, chunk] of document.chunks.entries()) {
    throwIfCancelled(options.signal);
    const text = embeddedText(document, chunk);
    const known = options.cache?.get(text);
    const vector = known ?? (await embedder.embed(text));
    if (!known) options.cache?.set(text, vector);
    vectors.set(vector, row * DIMENSIONS);
    await options.onChunk?.(!known);
  }
  return { document, vectors };
}

/** A cache of what these entries hold, so that a changed file embeds only its changed chunks. */
export function cacheOf(entries: readonly Entry[]): VectorCache {
  return new Map(
    entries.flatMap(({ document, vectors }) =>
      document.chunks.map((chunk, row): [string, Float32Array] => [embeddedText(document, chunk), rowOf(vectors, row)]),
    ),
  );
}
