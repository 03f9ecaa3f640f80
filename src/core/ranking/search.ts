import { embeddedText } from '../documents/chunks.ts';
import type { Chunk } from '../documents/types.ts';
import { termsOf } from '../english/words.ts';
import type { Entry } from '../library/entry.ts';
import type { Hit, Library } from '../library/library.ts';
import type { Embedder } from '../models/types.ts';
import { dot, rowOf } from '../models/vectors.ts';
import { askedIn, chunkFeatures } from './features.ts';
import { scored, WEIGHTS, type Weights } from './score.ts';
import type { Candidate, Inquiry, Match } from './types.ts';

export interface SearchOptions {
  /** The files that may answer. */
  files: readonly string[];
  useKeywords?: boolean;
  weights?: Weights;
}

type ChunkAt = Pick<Hit, 'entry' | 'chunk'>;

const HITS = { byMeaning: 40, byKeyword: 20, named: 40 };
/** While a library is being embedded, this many of the keyword hits that have no vector yet get one on the spot. */
const MAX_EMBEDDED_NOW = 8;

export const chunkOf = ({ entry, chunk }: ChunkAt): Chunk => entry.document.chunks[chunk] as Chunk;
export const isSameChunk = (a: ChunkAt, b: ChunkAt): boolean => a.entry === b.entry && a.chunk === b.chunk;

function chunksOfPlaces({ places }: Inquiry, library: Library): ChunkAt[] {
  return places.flatMap(({ document, sections }) => {
    const entry = library.get(document.file);
    if (!entry) return [];
    return document.chunks.flatMap(({ section }, chunk) => (sections.includes(section) ? [{ entry, chunk }] : []));
  });
}

/** The chunks that may answer, by meaning, by keyword and by name, likeliest first. */
export async function search(
  inquiry: Inquiry,
  library: Library,
  embedder: Embedder,
  { files, useKeywords = true, weights = WEIGHTS }: SearchOptions,
): Promise<Candidate[]> {
  const vectors: Float32Array[] = [];
  for (const wording of inquiry.wordings) vectors.push(await embedder.embed(wording));
  const byMeaning = vectors.map((vector) => library.searchVectors(vector, HITS.byMeaning, files));
  const byKeyword = useKeywords
    ? inquiry.wordings.map((text) => library.searchKeywords(text, 3 * HITS.byKeyword, files))
    : [];
  const named = chunksOfPlaces(inquiry, library).slice(0, HITS.named);
  const all = inquiry.places.some(({ isAddress }) => isAddress)
    ? named
    : [...byKeyword.flatMap((hits) => hits.slice(0, HITS.byKeyword)), ...named, ...byMeaning.flat()];

  const rarities = new Map(termsOf(inquiry.query.text).map((term) => [term, library.rarityOf(term)]));
  const cosinesByEntry = new Map<Entry, number[]>();
  const matches: Match[] = [];
  let embeddedNow = 0;
  for (const at of all) {
    const { entry, chunk } = at;
    if (matches.some((match) => isSameChunk(match, at))) continue;
    const stored = rowOf(entry.vectors, chunk);
    const isEmbeddedNow = !stored.some(Boolean) && embeddedNow++ < MAX_EMBEDDED_NOW;
    const own = isEmbeddedNow ? await embedder.embed(embeddedText(entry.document, chunkOf(at))) : stored;
    const cosines = vectors.map((vector) => dot(vector, own));
    const cosinesOfDocument =
      cosinesByEntry.get(entry) ?? entry.document.chunks.map((_, row) => dot(vectors[0] ?? [], entry.vectors, row));
    cosinesByEntry.set(entry, cosinesOfDocument);
    if (isEmbeddedNow) cosinesOfDocument[chunk] = cosines[0] ?? 0;
    const keywordShares = byKeyword.map(
      (hits) => (hits.find((hit) => isSameChunk(hit, at))?.score ?? 0) / (hits[0]?.score ?? 1),
    );
    const placeByMeaning = byMeaning[0]?.filter(({ score }) => score > (cosines[0] ?? 0) + 1e-6).length ?? 0;
    const keywords = Math.max(0, ...keywordShares);
    matches.push({ entry, chunk, cosines, cosinesOfDocument, placeByMeaning, keywords, rarities });
  }
  const asked = askedIn(inquiry);
  return scored(
    matches.map((match) => ({
      ...match,
      similarity: Math.max(...match.cosines),
      features: chunkFeatures(match, asked),
    })),
    weights.found,
  );
}
