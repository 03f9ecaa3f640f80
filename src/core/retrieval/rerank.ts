import { chunkText } from '../documents/chunks.ts';
import type { Chunk } from '../documents/types.ts';
import { throwIfCancelled, type Cancellation } from '../errors.ts';
import type { Query, Reading, Reranker } from '../models/types.ts';
import type { Candidate } from './search.ts';

/** A candidate that the reranker has read. */
export interface Evidence extends Candidate, Reading {
  /** The document's clause that each of `clauseLogits` belongs to. */
  clauses: number[];
  /** What evidence is ordered by: the reranker's logit, tempered by the search's opinion. */
  rank: number;
}

/** Reading stops after a round in which a chunk passes that round's logit. */
const ROUNDS = [
  { upTo: 4, settledAt: 3 },
  { upTo: 8, settledAt: 2 },
  { upTo: 12, settledAt: 1 },
  { upTo: 20, settledAt: -Infinity },
];
const SEARCH_WEIGHT = 0.7;

export function chunkOf({ entry, chunk }: Candidate): Chunk {
  return entry.document.chunks[chunk] as Chunk;
}

export async function rerank(
  reranker: Reranker,
  query: Query,
  candidates: readonly Candidate[],
  signal?: Cancellation,
): Promise<Evidence[]> {
  const evidence: Evidence[] = [];
  const bestFused = Math.max(...candidates.map(({ fused }) => fused));
  const read = async (candidate: Candidate): Promise<Evidence> => {
    const { indexes, ...passage } = chunkText(candidate.entry.document, chunkOf(candidate));
    const reading = await reranker.read(query, passage);
    const rank = reading.logit + SEARCH_WEIGHT * Math.log(candidate.fused / bestFused);
    return { ...candidate, ...reading, clauses: indexes, rank };
  };
  for (const { upTo, settledAt } of ROUNDS) {
    throwIfCancelled(signal);
    // A round is asked for all at once, so that the page can read it on every core.
    evidence.push(...(await Promise.all(candidates.slice(evidence.length, upTo).map(read))));
    if (evidence.some(({ logit }) => logit >= settledAt)) break;
  }
  return evidence.sort((a, b) => b.rank - a.rank);
}
