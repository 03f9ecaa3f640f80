import { joinHeadings } from '../documents/heading-path.ts';
import { citedExcerpts } from '../answers/text.ts';
import type { Answer, Excerpt, Line, PartEvidence } from '../answers/types.ts';

/** An excerpt as the prompt lists it. A quote has the number that the reader sees beside it. */
export interface NumberedExcerpt {
  number: number;
  excerpt: Excerpt;
  isQuoted: boolean;
}

/** Items of equal rank together: the first of each list, then the second of each. */
function inTurn<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const depth = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: depth }, (_, rank) => lists.flatMap((list) => list.slice(rank, rank + 1))).flat();
}

const holds = (excerpt: Excerpt, file: string, { start }: Line): boolean =>
  excerpt.source.file === file && excerpt.lines.some((line) => line.start === start);

/**
 * The evidence for some parts of an answer, best first: their quotes, and then each chunk that says more.
 * Such a chunk stays whole, since a rule cut off from its neighbours could be misread.
 */
export function numberExcerpts(
  answer: Answer,
  positions: readonly number[],
  evidence: readonly PartEvidence[],
): NumberedExcerpt[] {
  const cited = citedExcerpts(answer);
  const asked = (parts: readonly { excerpts: Excerpt[] }[]): Excerpt[] =>
    inTurn(positions.map((position) => parts[position]?.excerpts ?? []));
  const passages = asked(answer.parts).map((excerpt) => ({
    number: cited.indexOf(excerpt) + 1,
    excerpt,
    isQuoted: true,
  }));
  let number = cited.length;
  for (const excerpt of asked(evidence)) {
    const isKnown = (line: Line): boolean => passages.some((known) => holds(known.excerpt, excerpt.source.file, line));
    if (excerpt.lines.some((line) => line.role !== 'context' && !isKnown(line)))
      passages.push({ number: ++number, excerpt, isQuoted: false });
  }
  return passages;
}

/** The quote that was taken from a chunk, if one was. */
export function quoteWithin(chunk: NumberedExcerpt, passages: readonly NumberedExcerpt[]): NumberedExcerpt | undefined {
  const overlaps = ({ source, lines }: Excerpt): boolean =>
    lines.some((line) => line.role !== 'context' && holds(chunk.excerpt, source.file, line));
  return chunk.isQuoted ? chunk : passages.find(({ isQuoted, excerpt }) => isQuoted && overlaps(excerpt));
}

export function headingOf({ source: { title, section }, label }: Excerpt): string {
  return joinHeadings([title, section, label && !section.includes(label) ? label : ''].filter(Boolean));
}

/** The lines that a model reads. Each row repeats its column names, so a header says nothing more. */
export function bodyOf({ lines }: Excerpt): Line[] {
  return lines.filter(({ kind }, at) => kind !== 'heading' && !(kind === 'header' && lines[at + 1]?.cells));
}
