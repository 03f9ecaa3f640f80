import { create, insert, remove, search, type Orama, type Results } from '@orama/orama';
import { chunkText } from '../documents/chunks.ts';
import type { Document } from '../documents/types.ts';
import { termsOf } from '../language/words.ts';

const SCHEMA = { file: 'enum', heading: 'string', body: 'string' } as const;

export interface KeywordHit {
  file: string;
  chunk: number;
  score: number;
}

/** Orama takes every query word as a prefix; a closing mark makes each match only itself. */
function tokenize(text: string): string[] {
  return [...new Set(termsOf(text))].map((term) => `${term}$`);
}

const idOf = (file: string, chunk: number): string => `${chunk}:${file}`;

/** BM25 over chunks. With no plugins or hooks, Orama's calls all finish synchronously. */
export class KeywordIndex {
  private readonly orama: Orama<typeof SCHEMA> = create({
    schema: SCHEMA,
    sort: { enabled: false },
    components: { tokenizer: { language: 'english', normalizationCache: new Map(), tokenize } },
  });

  add(document: Document): void {
    const { file, documentId } = document;
    document.chunks.forEach((chunk, index) => {
      const { heading, clauses } = chunkText(document, chunk);
      // Headings stand in the body too, so that one field can match a subject and its detail together.
      const body = `${heading} ${documentId ?? ''} ${clauses.join(' ')}`;
      void insert(this.orama, { id: idOf(file, index), file, heading, body });
    });
  }

  remove({ file, chunks }: Document): void {
    chunks.forEach((_, index) => void remove(this.orama, idOf(file, index)));
  }

  search(text: string, limit: number, files?: readonly string[]): KeywordHit[] {
    if (!termsOf(text).length || files?.length === 0) return [];
    const { hits } = search(this.orama, {
      term: text,
      properties: ['heading', 'body'],
      boost: { heading: 0.3 },
      relevance: { k: 1.2, b: 0.4, d: 0.5 },
      limit,
      ...(files && { where: { file: { in: [...files] } } }),
    }) as Results<{ file: string }>;
    return hits.map(({ id, score, document }) => ({ file: document.file, chunk: Number.parseInt(id), score }));
  }
}
