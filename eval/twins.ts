import { chunkClauses } from '../src/core/documents/chunks.ts';
import type { Document } from '../src/core/documents/types.ts';
import { holdsPhrase } from './phrases.ts';

/** A document as if some of its clauses had never been written. */
export function withoutClauses(document: Document, removed: ReadonlySet<number>): Document {
  const kept = [...document.clauses.keys()].filter((index) => !removed.has(index));
  const clauses = document.clauses
    .filter((_, index) => !removed.has(index))
    .map((clause) => ({
      ...clause,
      lead: kept.includes(clause.lead ?? -1) ? kept.indexOf(clause.lead ?? -1) : undefined,
    }));
  return { ...document, clauses, chunks: chunkClauses(clauses) };
}

/** The clauses in which a quote stands, whether in one or across two. */
export function clausesHolding({ text, clauses }: Document, quote: string): number[] {
  const holds = (from: number, to: number): boolean =>
    holdsPhrase(text.slice(clauses[from]?.start, clauses[to]?.end), quote);
  const within = [...clauses.keys()].filter((index) => holds(index, index));
  return within.length
    ? within
    : [...clauses.keys()].slice(1).flatMap((index) => (holds(index - 1, index) ? [index - 1, index] : []));
}
