import type { Document } from '../documents/types.ts';
import { ProvisoError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { DIMENSIONS } from '../models/vectors.ts';
import type { Corrections } from '../versions/types.ts';
import { Versions } from '../versions/versions.ts';
import type { Entry } from './entry.ts';
import { buildGlossary, type Glossary } from './glossary.ts';
import { KeywordIndex } from './keyword-index.ts';

export interface Hit {
  entry: Entry;
  /** An index into the document's chunks. */
  chunk: number;
  score: number;
}

/** As `dot`, in four sums that the processor adds side by side: a question runs this once for every chunk. */
function cosineToRow(vector: Float32Array, matrix: Float32Array, row: number): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  for (let i = 0, at = row * DIMENSIONS; i < DIMENSIONS; i += 4, at += 4) {
    a += (vector[i] as number) * (matrix[at] as number);
    b += (vector[i + 1] as number) * (matrix[at + 1] as number);
    c += (vector[i + 2] as number) * (matrix[at + 2] as number);
    d += (vector[i + 3] as number) * (matrix[at + 3] as number);
  }
  return a + b + c + d;
}

/** The searchable documents, in memory. It is filled from storage and is never the truth itself. */
export class Library {
  private readonly entries = new Map<string, Entry>();
  private readonly keywords = new KeywordIndex();
  private cachedGlossary?: Glossary;
  private cachedVersions?: Versions;
  private corrections: Corrections = {};
  private chunkTotal = 0;
  /** While `deferWords` lasts, the documents that the keyword index has yet to take. */
  private backlog?: Set<Document>;

  get chunkCount(): number {
    return this.chunkTotal;
  }

  get documents(): Document[] {
    return [...this.entries.values()].map(({ document }) => document);
  }

  get glossary(): Glossary {
    if (this.backlog) return buildGlossary([]);
    return (this.cachedGlossary ??= buildGlossary(this.documents));
  }

  get versions(): Versions {
    return (this.cachedVersions ??= new Versions(this.documents, this.corrections));
  }

  /** Sets what the publisher and the user say of the documents' grouping and dates. */
  correct(corrections: Corrections): void {
    this.corrections = corrections;
    this.cachedVersions = undefined;
  }

  get(file: string): Entry | undefined {
    return this.entries.get(file);
  }

  /** Throws if the document would take the library past its limit. Call it before embedding. */
  checkRoom({ file, chunks }: Document): void {
    const replaced = this.entries.get(file)?.document.chunks.length ?? 0;
    if (this.chunkTotal - replaced + chunks.length <= LIMITS.libraryChunks) return;
    const limit = LIMITS.libraryChunks.toLocaleString('en');
    throw new ProvisoError(
      'limit',
      `It would take the library past its limit of ${limit} chunks.`,
      'Remove some documents first.',
    );
  }

  /** Adds a document, or replaces the one with the same file name. */
  set(entry: Entry): void {
    const { document } = entry;
    this.checkRoom(document);
    this.delete(document.file);
    this.entries.set(document.file, entry);
    if (this.backlog) this.backlog.add(document);
    else this.keywords.add(document);
    this.chunkTotal += document.chunks.length;
    this.cachedGlossary = this.cachedVersions = undefined;
  }

  delete(file: string): void {
    const document = this.entries.get(file)?.document;
    if (!document) return;
    this.entries.delete(file);
    if (!this.backlog?.delete(document)) this.keywords.remove(document);
    this.chunkTotal -= document.chunks.length;
    this.cachedGlossary = this.cachedVersions = undefined;
  }

  /**
   * Reading every word is most of the work of opening a large library. From here until `catchUp` has
   * finished it is put off, and the library is searched by meaning alone.
   */
  deferWords(): void {
    this.backlog ??= new Set();
  }

  /** Reads the words of about this many chunks more, and gives whether any are left. */
  catchUp(chunks: number): boolean {
    let done = 0;
    for (const document of this.backlog ?? []) {
      if (done >= chunks) return true;
      this.keywords.add(document);
      this.backlog?.delete(document);
      done += document.chunks.length;
    }
    this.backlog = undefined;
    return false;
  }

  searchKeywords(text: string, limit: number, files: readonly string[]): Hit[] {
    // Half an index would favour whichever documents came first.
    if (this.backlog) return [];
    const filter = files.length === this.entries.size ? undefined : files;
    return this.keywords.search(text, limit, filter).flatMap(({ file, chunk, score }) => {
      const entry = this.entries.get(file);
      return entry ? [{ entry, chunk, score }] : [];
    });
  }

  /** From 0 to 1. Until every word has been read, all terms count as middling. */
  rarityOf(term: string): number {
    return this.backlog ? 0.5 : this.keywords.rarityOf(term);
  }

  /** A plain scan of the stored rows: Orama's is the same loop, over a second copy of every vector. */
  searchVectors(vector: Float32Array, limit: number, files: readonly string[]): Hit[] {
    const best: Hit[] = [];
    for (const entry of files.flatMap((file) => this.entries.get(file) ?? [])) {
      for (let chunk = 0; chunk < entry.document.chunks.length; chunk++) {
        const score = cosineToRow(vector, entry.vectors, chunk);
        // A row of zeros is a chunk that is not yet embedded.
        if (score === 0 || score <= (best[limit - 1]?.score ?? -Infinity)) continue;
        best.splice(best.findLastIndex((hit) => hit.score >= score) + 1, 0, { entry, chunk, score });
        best.length = Math.min(best.length, limit);
      }
    }
    return best;
  }
}
