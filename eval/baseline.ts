import type { Document } from '../src/core/documents/types.ts';
import type { Embedder } from '../src/core/models/types.ts';
import { dot } from '../src/core/models/vectors.ts';
import type { Response } from './judge.ts';

const CHUNK_CHARACTERS = 800;
const OVERLAP_CHARACTERS = 150;
const TOP = 6;

/** What a tutorial would build: fixed overlapping chunks of every file, vector search, and the first hit as the answer. */
export async function naiveBaseline(
  documents: readonly Document[],
  embedder: Embedder,
): Promise<(question: string) => Promise<Response>> {
  const chunks: { file: string; text: string; vector: Float32Array }[] = [];
  for (const { file, text: whole } of documents) {
    for (let start = 0; start < whole.length; start += CHUNK_CHARACTERS - OVERLAP_CHARACTERS) {
      const text = whole.slice(start, start + CHUNK_CHARACTERS);
      chunks.push({ file, text, vector: await embedder.embed(text) });
    }
  }
  return async (question) => {
    const vector = await embedder.embed(question);
    const scored = chunks.map((chunk) => ({ ...chunk, similarity: dot(vector, chunk.vector) }));
    const passages = scored.sort((a, b) => b.similarity - a.similarity).slice(0, TOP);
    const citations = passages.slice(0, 1).map(({ file, text }) => ({ file, quote: text }));
    return { status: 'answered', answer: citations[0]?.quote ?? '', citations, closest: [], passages };
  };
}
