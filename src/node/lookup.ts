// Searching, listing and linking, which the API and the MCP server both offer beside answers.
import { literalPart } from '../core/answers/plan/plan.ts';
import { toResult, type Citation, type Result } from '../core/answers/result.ts';
import type { Answer } from '../core/answers/types.ts';
import { chunkSource } from '../core/documents/chunks.ts';
import { headingPath } from '../core/documents/heading-path.ts';
import { pageAt } from '../core/documents/pages.ts';
import type { Chunk, Document } from '../core/documents/types.ts';
import { today } from '../core/english/dates.ts';
import type { Cancellation } from '../core/errors.ts';
import type { Hit, Library } from '../core/library/library.ts';
import type { PublisherSettings } from '../core/library/settings.ts';
import { sourceUrlOf } from '../core/library/source-url.ts';
import type { Models } from '../core/models/types.ts';
import { rank } from '../core/ranking/read.ts';
import { search } from '../core/ranking/search.ts';
import type { Standing } from '../core/versions/types.ts';
import type { Versions } from '../core/versions/versions.ts';
import type { ListedPolicy, SearchResult } from './lookup-types.ts';

export interface Catalogue {
  versions: Versions;
  settings: PublisherSettings;
}

export interface SearchOptions {
  limit: number;
  /** YYYY-MM-DD. */
  day: string;
  categories?: readonly string[];
  signal?: Cancellation;
}

function linked<Item extends { file: string }>(item: Item, settings: PublisherSettings): Item & { url?: string } {
  const url = sourceUrlOf(settings, item.file);
  return url ? { ...item, url } : item;
}

/** The answer as programs get it, each citation with the address of the organisation's own page. */
export function linkedResult(answer: Answer, settings: PublisherSettings): Result {
  const result = toResult(answer);
  const all = (citations: Citation[]): Citation[] => citations.map((citation) => linked(citation, settings));
  return {
    ...result,
    citations: all(result.citations),
    closest: all(result.closest),
    conflicts: result.conflicts.map((conflict) => ({ ...conflict, citations: all(conflict.citations) })),
  };
}

export function listedPolicy(
  document: Document,
  { versions, settings }: Catalogue,
): ListedPolicy & { standing: Standing } {
  const { file, title, category, owner, version, effectiveDate } = document;
  const standing = versions.standing(file, today()) as Standing;
  return linked({ file, title, category, owner, version, effectiveDate, standing }, settings);
}

function searchResult({ entry, chunk: index }: Omit<Hit, 'score'>, { versions, settings }: Catalogue): SearchResult {
  const document = versions.get(entry.document.file) as Document;
  const { title, file, version, effectiveDate, clauses } = document;
  const chunk = document.chunks[index] as Chunk;
  const found = {
    policy: title,
    section: headingPath(document, chunk.section),
    ...{ file, version, effectiveDate },
    page: pageAt(document, clauses[chunk.from]?.start ?? 0),
    text: chunkSource(document, chunk),
  };
  return linked(found, settings);
}

/** The best chunks of the versions in force. Without models, it goes by keywords alone. */
export async function searchPolicies(
  { library, models, settings }: { library: Library; models?: Models; settings: PublisherSettings },
  query: string,
  { limit, day, categories = [], signal }: SearchOptions,
): Promise<SearchResult[]> {
  const { versions } = library;
  const files = versions
    .inForce(day)
    .filter(({ category }) => !categories.length || categories.includes(category ?? ''))
    .map(({ file }) => file);
  const resultsOf = (hits: Omit<Hit, 'score'>[]): SearchResult[] =>
    hits.slice(0, limit).map((hit) => searchResult(hit, { versions, settings }));
  if (!files.length) return [];
  if (!models) return resultsOf(library.searchKeywords(query, limit, files));
  const inquiry = literalPart(query);
  const candidates = await search(inquiry, library, models.embedder, { files });
  return resultsOf((await rank(inquiry, candidates, models, { signal })).chunks);
}
