import { chunkSource } from '../documents/chunks.ts';
import { headingPath } from '../documents/heading-path.ts';
import { chunkOf, isSameChunk } from '../ranking/search.ts';
import type { Candidate, Evidence } from '../ranking/types.ts';
import type { RetrievedPassage } from './types.ts';

const MAX_PASSAGES = 8;

function passageOf(candidate: Candidate | Evidence): RetrievedPassage {
  const { document } = candidate.entry;
  const chunk = chunkOf(candidate);
  return {
    file: document.file,
    title: document.title,
    section: headingPath(document, chunk.section),
    text: chunkSource(document, chunk),
    span: { start: document.clauses[chunk.from]?.start ?? 0, end: document.clauses[chunk.to - 1]?.end ?? 0 },
    similarity: candidate.similarity,
    logit: 'logit' in candidate ? candidate.logit : null,
  };
}

/** The best chunks, taken from each part's in turn. */
export function passagesOf(rankings: readonly (readonly Candidate[])[]): RetrievedPassage[] {
  const inTurn = Array.from({ length: MAX_PASSAGES }, (_, rank) =>
    rankings.flatMap((ranking) => ranking[rank] ?? []),
  ).flat();
  const distinct = inTurn.filter((a, at) => inTurn.findIndex((b) => isSameChunk(a, b)) === at);
  return distinct.slice(0, MAX_PASSAGES).map(passageOf);
}
