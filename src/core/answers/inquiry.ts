import { chunkSource } from '../documents/chunks.ts';
import type { Library } from '../library/library.ts';
import type { Embedder } from '../models/types.ts';
import { dot } from '../models/vectors.ts';
import { boostCategories, likelyCategories } from '../retrieval/categories.ts';
import { chunkOf, type Evidence } from '../retrieval/rerank.ts';
import { hybridSearch, type Candidate } from '../retrieval/search.ts';
import type { Stage } from './options.ts';
import type { Part } from './plan/plan.ts';
import type { RetrievedPassage } from './types.ts';

/** One part of a question, and what has been learned about it so far. */
export interface Inquiry {
  part: Part;
  categories: string[];
  candidates: Candidate[];
  evidence: Evidence[];
  confidence: number;
  isAnswered: boolean;
}

const MAX_PASSAGES = 8;

export function openInquiry(part: Part): Inquiry {
  return { part, categories: [], candidates: [], evidence: [], confidence: 0, isAnswered: false };
}

/** The chunks of the places that a part names. Openings come first, since they tend to hold the gist. */
async function chunksOfPlaces({ places, query }: Part, library: Library, embedder: Embedder): Promise<Candidate[]> {
  const vector = await embedder.embed(query.text);
  const candidates = places.flatMap(({ document, sections }) => {
    const entry = library.get(document.file);
    const chunks = document.chunks.flatMap(({ section }, chunk) => (sections.includes(section) ? [chunk] : []));
    return entry
      ? chunks.map((chunk, order) => ({
          entry,
          chunk,
          fused: 1 / (10 + order),
          similarity: dot(vector, entry.vectors, chunk),
        }))
      : [];
  });
  return candidates.sort((a, b) => b.fused - a.fused || b.similarity - a.similarity);
}

export async function retrieve(
  part: Part,
  library: Library,
  embedder: Embedder,
  { files, without }: { files: readonly string[]; without: readonly Stage[] },
): Promise<Pick<Inquiry, 'candidates' | 'categories'>> {
  const candidates = part.places.length
    ? await chunksOfPlaces(part, library, embedder)
    : await hybridSearch(library, embedder, part.wordings, { files, useKeywords: !without.includes('keywords') });
  const categories = likelyCategories(candidates);
  return {
    categories,
    candidates: without.includes('categories') ? candidates : boostCategories(candidates, categories),
  };
}

function passageOf(candidate: Candidate | Evidence): RetrievedPassage {
  const { document } = candidate.entry;
  const chunk = chunkOf(candidate);
  return {
    file: document.file,
    title: document.title,
    section: document.sections[chunk.section]?.headings.join(' > ') ?? '',
    text: chunkSource(document, chunk),
    span: { start: document.clauses[chunk.from]?.start ?? 0, end: document.clauses[chunk.to - 1]?.end ?? 0 },
    similarity: candidate.similarity,
    logit: 'logit' in candidate ? candidate.logit : null,
  };
}

/** The best passages, taken from each part in turn. */
export function passagesOf(inquiries: readonly Inquiry[]): RetrievedPassage[] {
  const rankings = inquiries.map(({ evidence, candidates }) => (evidence.length ? evidence : candidates));
  const inTurn = Array.from({ length: MAX_PASSAGES }, (_, rank) =>
    rankings.flatMap((ranking) => ranking[rank] ?? []),
  ).flat();
  const distinct = inTurn.filter((a, at) => inTurn.findIndex((b) => a.entry === b.entry && a.chunk === b.chunk) === at);
  return distinct.slice(0, MAX_PASSAGES).map(passageOf);
}
