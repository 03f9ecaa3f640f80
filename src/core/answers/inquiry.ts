import { chunkSource } from '../documents/chunks.ts';
import type { Cancellation } from '../errors.ts';
import type { Library } from '../library/library.ts';
import type { Embedder, Models } from '../models/types.ts';
import { dot } from '../models/vectors.ts';
import { boostCategories, likelyCategories } from '../retrieval/categories.ts';
import { chunkOf, rerank, type Evidence } from '../retrieval/rerank.ts';
import { hybridSearch, type Candidate } from '../retrieval/search.ts';
import { rankClauses, type Choice } from './compose/choices.ts';
import { rankFinalists, readFinalists, unread } from './compose/finalists.ts';
import { confidenceOf, isSureEnough } from './grade.ts';
import type { Stage } from './options.ts';
import type { Part } from './plan/plan.ts';
import type { RetrievedPassage } from './types.ts';

/** One part of a question, and what has been learned about it so far. */
export interface Inquiry {
  part: Part;
  categories: string[];
  candidates: Candidate[];
  evidence: Evidence[];
  /** Every clause of the evidence, likeliest answer first. */
  choices: Choice[];
  confidence: number;
  isAnswered: boolean;
}

export interface Scope {
  /** The files that may answer. */
  files: readonly string[];
  without: readonly Stage[];
  signal?: Cancellation;
}

const MAX_PASSAGES = 8;

export function openInquiry(part: Part): Inquiry {
  return { part, categories: [], candidates: [], evidence: [], choices: [], confidence: 0, isAnswered: false };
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
  { files, without }: Scope,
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

type Weighed = Pick<Inquiry, 'evidence' | 'choices' | 'confidence'>;

async function read(part: Part, found: readonly Candidate[], models: Models, scope: Scope): Promise<Weighed> {
  const { without, signal } = scope;
  const chosen = without.includes('reranking') ? found.slice(0, 1) : found;
  const evidence = await rerank(models.reranker, part.query, chosen, signal);
  const ranked = rankClauses(evidence, part);
  const finalists = without.includes('rereading')
    ? ranked.slice(0, 1).map(unread)
    : rankFinalists(await readFinalists(ranked, part, models));
  const choices = [...finalists, ...ranked.slice(finalists.length)];
  return {
    evidence: [...new Set([...choices.map((choice) => choice.evidence), ...evidence])],
    choices,
    confidence: confidenceOf(finalists, ranked),
  };
}

/** A fallback is a second chance, and gets less time. */
const FALLBACK_DEPTH = 8;
/** Half of what the most lenient strictness asks for. */
const NO_LEAD = 0.11;

/** Reads what the search found for a part, and then for its fallback if that gave no sure answer. */
export async function weigh(
  { part, candidates }: Pick<Inquiry, 'part' | 'candidates'>,
  library: Library,
  models: Models,
  scope: Scope,
): Promise<Weighed> {
  const first = await read(part, candidates, models, scope);
  if (!part.fallback || isSureEnough(first.confidence, 'strict')) return first;
  const again = await retrieve(part.fallback, library, models.embedder, scope);
  const second = await read(part.fallback, again.candidates.slice(0, FALLBACK_DEPTH), models, scope);
  // When the earlier question leads nowhere, its subject must not supply the closest clauses either.
  return second.confidence > first.confidence || first.confidence < NO_LEAD ? second : first;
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

const isSameChunk = (a: Candidate, b: Candidate): boolean => a.entry === b.entry && a.chunk === b.chunk;

/** The best passages, taken from each part in turn: those that were read, then the rest. */
export function passagesOf(inquiries: readonly Inquiry[]): RetrievedPassage[] {
  const rankings = inquiries.map(({ evidence, candidates }) => [
    ...evidence,
    ...candidates.filter((a) => !evidence.some((b) => isSameChunk(a, b))),
  ]);
  const inTurn = Array.from({ length: MAX_PASSAGES }, (_, rank) =>
    rankings.flatMap((ranking) => ranking[rank] ?? []),
  ).flat();
  const distinct = inTurn.filter((a, at) => inTurn.findIndex((b) => isSameChunk(a, b)) === at);
  return distinct.slice(0, MAX_PASSAGES).map(passageOf);
}
