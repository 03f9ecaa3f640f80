import type { Clause, Document } from '../../documents/types.ts';
import { fitsQuestion, rangesIn } from '../../english/ranges.ts';
import { dot, softmax } from '../../models/vectors.ts';
import type { Evidence } from '../../retrieval/rerank.ts';
import calibration from '../calibration.json' with { type: 'json' };
import type { Part } from '../plan/plan.ts';
import { clausesRead, type ClauseRead } from './features.ts';

/** A clause that might be quoted. */
export interface Choice extends ClauseRead {
  /** Its share, from 0 to 1, of the chance of being the clause that answers. */
  share: number;
  /** What that share was multiplied by: under 1 for a clause that only seems to state the rule. */
  penalty: number;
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
  if (group === undefined || !rangesIn(plain).length || fitsQuestion(plain, question)) return choice;
  const fitting = choice.document.clauses.flatMap((clause, index) =>
    clause.group === group && fitsQuestion(clause.plain, question) ? [index] : [],
  );
  return fitting.length === 1 ? { ...choice, index: fitting[0] as number } : choice;
}

/** A clause that is only a link points at a rule and does not state it. */
const POINTER = /^\W*\[[^\]]*\]\([^)]*\)\W*$/;
const POINTER_PENALTY = 0.1;

/** Every clause that was read, most likely answer first. */
export function rankClauses(evidence: readonly Evidence[], part: Part, weights = calibration.clauseWeights): Choice[] {
  const question = part.query.text;
  const penaltyOf = ({ document, index }: ClauseRead): number => {
    const { start, end } = clauseOf({ document, index });
    if (POINTER.test(document.text.slice(start, end))) return POINTER_PENALTY;
    return !/\bexample/i.test(question) && isWorkedExample(document, index) ? EXAMPLE_PENALTY : 1;
  };
  const read = clausesRead(evidence, part).map((clause) => ({ ...clause, penalty: penaltyOf(clause) }));
  const shares = softmax(read.map(({ features, penalty }) => dot(features, weights) + Math.log(penalty)));
  return read
    .map((clause, at): Choice => ({ ...clause, share: shares[at] ?? 0 }))
    .sort((a, b) => b.share - a.share)
    .map((choice) => matchRange(choice, question));
}
