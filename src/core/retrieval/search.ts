import type { Entry } from '../library/entry.ts';
import type { Hit, Library } from '../library/library.ts';
import type { Embedder } from '../models/types.ts';
import { dot } from '../models/vectors.ts';

export interface Candidate {
  entry: Entry;
  /** An index into the document's chunks. */
  chunk: number;
  /** Reciprocal-rank fusion of the searches. It orders candidates and means nothing by itself. */
  fused: number;
  /** Cosine to the nearest wording of the question. */
  similarity: number;
}

export interface SearchOptions {
  /** The files that may answer. */
  files: readonly string[];
  useKeywords?: boolean;
}

const HITS_PER_SEARCH = 60;
/** The usual 60 lets two middling ranks outweigh one search's first hit; paraphrases need that hit. */
const RANK_DAMPING = 10;
/** People seldom use the policy's words, so a rank by meaning counts for more than one by keyword. */
const MEANING_WEIGHT = 1.5;

function fuse(rankings: { hits: Hit[]; weight: number }[]): Omit<Candidate, 'similarity'>[] {
  const fused = new Map<string, Omit<Candidate, 'similarity'>>();
  for (const { hits, weight } of rankings) {
    hits.forEach(({ entry, chunk }, rank) => {
      const key = `${chunk}:${entry.document.file}`;
      fused.set(key, { entry, chunk, fused: (fused.get(key)?.fused ?? 0) + weight / (RANK_DAMPING + rank) });
    });
  }
  return [...fused.values()].sort((a, b) => b.fused - a.fused);
}

/** Searches by keyword and by meaning for each wording of one question, and fuses the results by rank. */
export async function hybridSearch(
  library: Library,
  embedder: Embedder,
  wordings: readonly string[],
  { files, useKeywords = true }: SearchOptions,
): Promise<Candidate[]> {
  const vectors: Float32Array[] = [];
  for (const wording of wordings) vectors.push(await embedder.embed(wording));
  const byMeaning = vectors.map((vector) => library.searchVectors(vector, HITS_PER_SEARCH, files));
  const byKeyword = useKeywords ? wordings.map((text) => library.searchKeywords(text, HITS_PER_SEARCH, files)) : [];
  return fuse([
    ...byMeaning.map((hits) => ({ hits, weight: MEANING_WEIGHT })),
    ...byKeyword.map((hits) => ({ hits, weight: 1 })),
  ]).map((candidate) => ({
    ...candidate,
    similarity: Math.max(...vectors.map((vector) => dot(vector, candidate.entry.vectors, candidate.chunk))),
  }));
}
