// One clause of one document, and how the models read it when it is taken out of its chunk.
import { leadsOf, type ChunkText } from './chunks.ts';
import { joinHeadings } from './heading-path.ts';
import type { Clause, Document } from './types.ts';

export interface ClauseAt {
  document: Document;
  /** An index into the document's clauses. */
  index: number;
}

export const clauseOf = ({ document, index }: ClauseAt): Clause => document.clauses[index] as Clause;

export const isSameClause = (a: ClauseAt, b: ClauseAt): boolean => a.document === b.document && a.index === b.index;

export function chunkIndexOf({ chunks }: Document, index: number): number {
  return chunks.findIndex(({ to }) => index < to);
}

/** The sentences of a clause's paragraph or item, itself among them. */
export function paragraphOf({ clauses }: Document, index: number): number[] {
  const { block } = clauses[index] as Clause;
  let [from, to] = [index, index + 1];
  while (clauses[from - 1]?.block === block) from--;
  while (clauses[to]?.block === block) to++;
  return Array.from({ length: to - from }, (_, offset) => from + offset);
}

/** The document's title, and then the headings above the clause. */
export function pathOf(at: ClauseAt): string[] {
  return [at.document.title, ...(at.document.sections[clauseOf(at).section]?.headings ?? [])];
}

/** Whether `general` is in a section of which `specific` is in a subsection. */
export function standsAbove(general: ClauseAt, specific: ClauseAt): boolean {
  const [outer, inner] = [pathOf(general), pathOf(specific)];
  return (
    general.document === specific.document &&
    outer.length < inner.length &&
    outer.every((heading, level) => heading === inner[level])
  );
}

/** The clause under its nearest lead-in. Rows name their own columns, so they need no header. */
export function clauseText(at: ClauseAt): ChunkText {
  const { clauses } = at.document;
  const leads = leadsOf(clauses, at.index).filter((lead) => clauses[lead]?.kind !== 'header');
  const indexes = [...leads.slice(-1), at.index];
  return { heading: joinHeadings(pathOf(at)), clauses: indexes.map((index) => clauses[index]?.plain ?? ''), indexes };
}

export function embeddedClause(at: ClauseAt): string {
  return `${pathOf(at).at(-1)}. ${clauseText(at).clauses.join(' ')}`;
}
