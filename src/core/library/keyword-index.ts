import { components, create, insert, remove, type Orama } from '@orama/orama';
import type { radix } from '@orama/orama/trees';
import { chunkText } from '../documents/chunks.ts';
import type { Document } from '../documents/types.ts';
import { termsOf } from '../english/words.ts';
import { inverseFrequency } from './inverse-frequency.ts';

type RadixNode = radix.RadixNode;

const SCHEMA = { heading: 'string', body: 'string' } as const;
const FIELD_WEIGHTS = [
  ['heading', 0.3],
  ['body', 1],
] as const;
const BM25 = { k: 1.2, b: 0.4, d: 0.5 };

export interface KeywordHit {
  file: string;
  chunk: number;
  score: number;
}

const tokenize = (text: string): string[] => [...new Set(termsOf(text))];

/** Orama's own `find` takes the term as a prefix, and its time grows with the square of the matches. */
function chunksWith(term: string, root: RadixNode): ReadonlySet<number> {
  let node: RadixNode | undefined = root;
  while (node && node.w.length < term.length) node = node.c.get(term.charAt(node.w.length));
  return node?.w === term ? node.d : new Set();
}

const idOf = (file: string, chunk: number): string => `${chunk}:${file}`;

/** Orama's BM25+. It counts a term once, so its frequency follows from the field's length. */
function termScore(length: number, averageLength: number): number {
  const { k, b, d } = BM25;
  return (d + (k + 1) / length) / (1 / length + k * (1 - b + (b * length) / averageLength));
}

/**
 * BM25 over chunks. Orama keeps the terms' tree and the fields' lengths, and with no plugins or hooks its calls
 * all finish synchronously. Its own scoring gives the same scores, but from a table for every chunk, which takes
 * most of the time and memory of filling it, and then sorts every match.
 */
export class KeywordIndex {
  private readonly orama: Orama<typeof SCHEMA> = create({
    schema: SCHEMA,
    sort: { enabled: false },
    components: {
      tokenizer: { language: 'english', normalizationCache: new Map(), tokenize },
      index: { ...components.index.createIndex(), insertTokenScoreParameters() {}, removeTokenScoreParameters() {} },
    },
  });
  private chunkCount = 0;

  add(document: Document): void {
    const { file, documentId } = document;
    document.chunks.forEach((chunk, index) => {
      const { heading, clauses } = chunkText(document, chunk);
      // Headings stand in the body too, so that one field can match a subject and its detail together.
      const body = `${heading} ${documentId ?? ''} ${clauses.join(' ')}`;
      void insert(this.orama, { id: idOf(file, index), heading, body });
    });
    this.chunkCount += document.chunks.length;
  }

  remove({ file, chunks }: Document): void {
    chunks.forEach((_, index) => void remove(this.orama, idOf(file, index)));
    this.chunkCount -= chunks.length;
  }

  search(text: string, limit: number, files?: readonly string[]): KeywordHit[] {
    const ids = this.orama.internalDocumentIDStore.internalIdToId;
    const allowed = files && new Set(files);
    const best: KeywordHit[] = [];
    this.scores(tokenize(text), ids.length).forEach((score, internalId) => {
      if (score <= (best[limit - 1]?.score ?? 0)) return;
      const id = ids[internalId - 1] ?? '';
      const file = id.slice(id.indexOf(':') + 1);
      if (allowed && !allowed.has(file)) return;
      best.splice(best.findLastIndex((hit) => hit.score >= score) + 1, 0, { file, chunk: Number.parseInt(id), score });
      best.length = Math.min(best.length, limit);
    });
    return best;
  }

  /** From next to 0 for a term that every chunk holds, to 1 for one that none does. */
  rarityOf(term: string): number {
    const tree = this.orama.data.index.indexes.body;
    const holders = tree?.type === 'Radix' ? chunksWith(term, tree.node).size : 0;
    return inverseFrequency(holders, this.chunkCount) / inverseFrequency(0, this.chunkCount);
  }

  /** By Orama's internal ID, which counts from 1. */
  private scores(terms: readonly string[], lastId: number): Float64Array {
    const { indexes, fieldLengths, avgFieldLength } = this.orama.data.index;
    const scores = new Float64Array(lastId + 1);
    for (const [field, weight] of FIELD_WEIGHTS) {
      const [tree, lengths = {}, average = 1] = [indexes[field], fieldLengths[field], avgFieldLength[field]];
      if (tree?.type !== 'Radix') continue;
      for (const term of terms) {
        const matches = chunksWith(term, tree.node);
        const rarity = inverseFrequency(matches.size, this.chunkCount);
        for (const id of matches) (scores[id] as number) += weight * rarity * termScore(lengths[id] ?? 1, average);
      }
    }
    return scores;
  }
}
