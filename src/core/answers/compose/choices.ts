import type { Clause, Document } from '../../documents/types.ts';
import { holdsAny, numbersIn, rangesIn } from '../../language/ranges.ts';
import { termsOf } from '../../language/words.ts';
import { softmax } from '../../models/vectors.ts';
import type { Evidence } from '../../retrieval/rerank.ts';

/** A clause that might be quoted. */
export interface Choice {
  document: Document;
  /** An index into the document's clauses. */
  index: number;
  /** Its share, from 0 to 1, of the chance of being the clause that answers. */
  share: number;
  /** The logit of the chunk that it was read in. */
  logit: number;
}

export const clauseOf = ({ document, index }: Pick<Choice, 'document' | 'index'>): Clause =>
  document.clauses[index] as Clause;

const EXAMPLE = /^\W*(?:for (?:example|instance)|(?:an? |worked )?example\b|e\.g\.|to illustrate|suppose|say you)/i;
/** A worked example echoes the question's wording, but its numbers are someone else's. */
const EXAMPLE_PENALTY = 0.03;

export function isWorkedExample(document: Document, index: number): boolean {
  const { plain, block, section, lead } = clauseOf({ document, index });
  if (!/\d/.test(plain)) return false;
  let first = index;
  while (document.clauses[first - 1]?.block === block) first--;
  const openers = [...document.clauses.slice(first, index + 1), document.clauses[lead ?? -1]].map(
    (clause) => clause?.plain,
  );
  return [...openers, document.sections[section]?.headings.at(-1)].some((text) => EXAMPLE.test(text ?? ''));
}

/** Moves a choice to the row or item whose range holds the question's number, if its own does not. */
function matchRange(choice: Choice, question: string): Choice {
  const { group, plain } = clauseOf(choice);
  const quantities =
    question.match(
      /[$€£] ?\d[\d,.]*k?|[\w,.]+(?=[ -](\w+))[ -](?:years?|months?|weeks?|days?|hours?|miles?|km|dollars|euros|pounds)\b/gi,
    ) ?? [];
  const fits = (text: string): boolean =>
    quantities.some((quantity) => {
      const isMoney = /[$€£]|dollars|euros|pounds/i.test(quantity);
      const sameUnit = isMoney
        ? /[$€£]|USD|EUR|GBP/.test(text)
        : termsOf(text).includes(termsOf(quantity).at(-1) ?? '');
      return sameUnit && rangesIn(text).some((range) => holdsAny(range, numbersIn(quantity)));
    });
  if (group === undefined || !quantities.length || !rangesIn(plain).length || fits(plain)) return choice;
  const fitting = choice.document.clauses.flatMap((clause, index) =>
    clause.group === group && fits(clause.plain) ? [index] : [],
  );
  return fitting.length === 1 ? { ...choice, index: fitting[0] as number } : choice;
}

/** Every clause that was read, most likely answer first. */
export function rankClauses(evidence: readonly Evidence[], question: string): Choice[] {
  const chunkShares = softmax(evidence.map(({ rank }) => rank));
  const avoidsExamples = !/\bexample/i.test(question);
  const choices = evidence.flatMap(({ entry: { document }, clauses, clauseLogits, logit }, at) =>
    softmax(clauseLogits).map((clauseShare, position): Choice => {
      const index = clauses[position] as number;
      const penalty = avoidsExamples && isWorkedExample(document, index) ? EXAMPLE_PENALTY : 1;
      return { document, index, logit, share: (chunkShares[at] ?? 0) * clauseShare * penalty };
    }),
  );
  return choices.sort((a, b) => b.share - a.share).map((choice) => matchRange(choice, question));
}
