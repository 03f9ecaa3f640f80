import { setImmediate } from 'node:timers/promises';
import { chunkSource } from '../../core/documents/chunks.ts';
import { pageAt } from '../../core/documents/pages.ts';
import type { Chunk, Document } from '../../core/documents/types.ts';
import type { Cancellation } from '../../core/errors.ts';
import { Library, type Hit } from '../../core/library/library.ts';
import { DIMENSIONS } from '../../core/models/vectors.ts';
import { rerank } from '../../core/retrieval/rerank.ts';
import { hybridSearch } from '../../core/retrieval/search.ts';
import type { Versions } from '../../core/versions/versions.ts';
import type { Passage } from './schemas.ts';
import type { Shelf } from './shelf.ts';

function passageOf(document: Document, index: number): Passage {
  const { title, file, version, effectiveDate, sections, clauses } = document;
  const chunk = document.chunks[index] as Chunk;
  return {
    policy: title,
    section: sections[chunk.section]?.headings.join(' > ') ?? '',
    ...{ file, version, effectiveDate },
    page: pageAt(document, clauses[chunk.from]?.start ?? 0),
    text: chunkSource(document, chunk),
  };
}

/** Every document with blank vectors, which is enough for searching by keyword. */
async function keywordLibrary({ documents }: Versions): Promise<Library> {
  const library = new Library();
  for (const document of documents) {
    library.set({ document, vectors: new Float32Array(document.chunks.length * DIMENSIONS) });
    await setImmediate();
  }
  return library;
}

export class PassageSearch {
  private stopgap?: Promise<Library>;

  constructor(private readonly shelf: Shelf) {}

  /** Until the index is ready it searches every policy by keyword, so that none is missed for being late in the queue. */
  async run(
    query: string,
    { limit, day, signal }: { limit: number; day: string; signal?: Cancellation },
  ): Promise<{ passages: Passage[]; note: string | null }> {
    const readiness = await this.shelf.ready(signal);
    const versions = await this.shelf.versions;
    const files = versions.inForce(day).map(({ file }) => file);
    const passagesOf = (hits: Omit<Hit, 'score'>[]): Passage[] =>
      hits.slice(0, limit).map(({ entry, chunk }) => passageOf(versions.get(entry.document.file) as Document, chunk));

    if (!readiness.policies) {
      const library = await (this.stopgap ??= keywordLibrary(versions));
      const hits = files.length ? library.searchKeywords(query, limit, files) : [];
      return { passages: passagesOf(hits), note: `Only keywords were searched. ${readiness.excuse}` };
    }
    this.stopgap = undefined;
    if (!files.length) return { passages: [], note: null };
    const { library, models } = readiness.policies;
    const candidates = await hybridSearch(library, models.embedder, [query], { files });
    const evidence = await rerank(models.reranker, { text: query, context: '' }, candidates, signal);
    // The reranker stops early at a clear winner.
    return { passages: passagesOf([...evidence, ...candidates.slice(evidence.length)]), note: null };
  }
}
