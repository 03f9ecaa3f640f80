// From a pin to its clause, and back.
import { clauseOf, type ClauseAt } from '../documents/clause-at.ts';
import { headingPath } from '../documents/heading-path.ts';
import type { Clause, Document } from '../documents/types.ts';
import type { Pin } from './pin.ts';

/** Where a pin's quote stands. */
export interface Spot {
  document: Document;
  /** Indexes into its clauses: one, unless the quote runs on into the next. */
  clauses: number[];
  /** False when the quote is only some words of them. */
  isWhole: boolean;
}

/** One pinned question, with its clause. */
export interface Pinned {
  question: string;
  spot: Spot;
  by: 'publisher' | 'user';
}

/** Case, spacing and the shape of a quotation mark or dash change with the editor, and not with the rule. */
const folded = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’“”"]/g, "'")
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s+/g, ' ')
    .trim();

/** A document's clauses as one text, with where each begins. */
interface Run {
  text: string;
  starts: number[];
}

function runOf(texts: string[]): Run {
  let length = 0;
  const starts = texts.map((text) => (length += text.length + 1) - text.length - 1);
  return { text: texts.join(' '), starts };
}

// Keyed by the clauses, which a corrected copy of a document shares.
const runs = new WeakMap<Clause[], Run[]>();

/** As a reader sees it, and as a citation's `quote` has it, with its markup. */
function runsOf({ clauses, text }: Document): Run[] {
  const known = runs.get(clauses) ?? [
    runOf(clauses.map(({ plain }) => folded(plain))),
    runOf(clauses.map(({ start, end }) => folded(text.slice(start, end)))),
  ];
  runs.set(clauses, known);
  return known;
}

/** "5 days" does not stand in "25 days" or "2.5 days", nor "$5" in "$5,000". */
function cutsWord(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at, at + 2)];
  return /[\p{L}\p{N}]\0[\p{L}\p{N}]|\d[.,]\0\d|\d\0[.,]\d/u.test(`${before}\0${after}`);
}

function spotsInRun(document: Document, { text, starts }: Run, quote: string): Spot[] {
  const spots: Spot[] = [];
  for (let from = text.indexOf(quote); from >= 0; from = text.indexOf(quote, from + 1)) {
    const to = from + quote.length;
    if (cutsWord(text, from) || cutsWord(text, to)) continue;
    const [first, last] = [starts.findLastIndex((at) => at <= from), starts.findLastIndex((at) => at < to)];
    if (spots.at(-1)?.clauses[0] === first) continue;
    const clauses = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    spots.push({
      document,
      clauses,
      isWhole: starts[first] === from && (starts[last + 1] ?? text.length + 1) === to + 1,
    });
  }
  return spots;
}

export const leaderOf = ({ document, clauses: [index = 0] }: Spot): ClauseAt => ({ document, index });
export const sectionOf = (at: ClauseAt): string => headingPath(at.document, clauseOf(at).section);

/** Each place in a document that a pin may mean. It holds only if there is just one. */
export function spotsOf({ quote, section }: Pick<Pin, 'quote' | 'section'>, document: Document): Spot[] {
  const isInSection = (spot: Spot): boolean =>
    section === undefined || folded(sectionOf(leaderOf(spot))) === folded(section);
  const spots =
    runsOf(document)
      .map((run) => spotsInRun(document, run, folded(quote)).filter(isInSection))
      .find(({ length }) => length) ?? [];
  const whole = spots.filter(({ isWhole }) => isWhole);
  return whole.length ? whole : spots;
}

export const textOf = ({ document, clauses }: Spot): string =>
  clauses.map((index) => document.clauses[index]?.plain).join(' ');

/** A pin of a whole clause. It is undefined if the clause stands twice in its section, where no pin can tell which is meant. */
export function pinOf(at: ClauseAt, questions: string[]): Pin | undefined {
  const pin = { questions, file: at.document.file, quote: clauseOf(at).plain };
  return [pin, { ...pin, section: sectionOf(at) }].find((one) => spotsOf(one, at.document).length === 1);
}
