import { introduces } from '../documents/clauses.ts';
import { joinHeadings } from '../documents/heading-path.ts';
import { citedExcerpts } from '../answers/text.ts';
import type { Answer, Excerpt, Line } from '../answers/types.ts';

/** A quote as the prompt lists it, under the number that the reader sees beside it. */
export interface NumberedExcerpt {
  number: number;
  excerpt: Excerpt;
}

/** Items of equal rank together: the first of each list, then the second of each. */
function inTurn<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const depth = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: depth }, (_, rank) => lists.flatMap((list) => list.slice(rank, rank + 1))).flat();
}

/** A small model that is given the runners-up picks one of them, or mixes them in. Each labelled case is kept. */
function leading(excerpts: readonly Excerpt[]): Excerpt[] {
  const kept = excerpts.filter(({ label, lines }) => label || lines.some(({ role }) => role === 'answer'));
  return kept.length ? kept : excerpts.slice(0, 1);
}

export function allQuotes(answer: Answer): NumberedExcerpt[] {
  return citedExcerpts(answer).map((excerpt, at) => ({ number: at + 1, excerpt }));
}

/** The quotes that a model writes from, best first. */
export function numberExcerpts(answer: Answer): NumberedExcerpt[] {
  const quoted = allQuotes(answer);
  const byPart = answer.parts.map(({ excerpts }, at) =>
    answer.evidence?.[at]?.shape === 'list' ? excerpts : leading(excerpts),
  );
  return inTurn(byPart).flatMap((wanted) => quoted.find(({ excerpt }) => excerpt === wanted) ?? []);
}

export function headingOf({ source: { title, section }, label }: Excerpt): string {
  return joinHeadings([title, section, label && !section.includes(label) ? label : ''].filter(Boolean));
}

/** The lines that a model reads. Each row repeats its column names, so a header says nothing more. */
export function bodyOf({ lines }: Excerpt): Line[] {
  return lines.filter(({ kind }, at) => kind !== 'heading' && !(kind === 'header' && lines[at + 1]?.cells));
}

/** A writer is spared the sentences that only surround a quote, since a small one would as soon repeat those. */
export function essentialsOf(excerpt: Excerpt): Line[] {
  const isSurrounding = ({ role, kind, plain }: Line): boolean =>
    role === 'context' && kind === 'sentence' && !introduces({ plain, kind });
  return bodyOf(excerpt).filter((line) => !isSurrounding(line));
}
