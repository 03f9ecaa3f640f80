import type { Embedder } from '../../models/types.ts';
import { dot } from '../../models/vectors.ts';

const MAX_REMEMBERED_WORDS = 5000;

const remembered = new WeakMap<Embedder, Map<string, Float32Array>>();

async function vectorOf(word: string, embedder: Embedder): Promise<Float32Array> {
  const vectors = remembered.get(embedder) ?? new Map<string, Float32Array>();
  remembered.set(embedder, vectors);
  const vector = vectors.get(word) ?? (await embedder.embed(word));
  if (vectors.size < MAX_REMEMBERED_WORDS) vectors.set(word, vector);
  return vector;
}

export async function nearestWord(
  word: string,
  others: readonly string[],
  embedder: Embedder,
): Promise<{ other: string; cosine: number }> {
  const vector = await vectorOf(word, embedder);
  let best = { other: word, cosine: 0 };
  for (const other of others) {
    const cosine = dot(vector, await vectorOf(other, embedder));
    if (cosine > best.cosine) best = { other, cosine };
  }
  return best;
}
