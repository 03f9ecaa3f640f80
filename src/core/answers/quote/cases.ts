// Policies often say the same thing once for each case: domestic and international, or country by country.
import { clauseOf, pathOf, type ClauseAt } from '../../documents/clause-at.ts';
import { termsOf } from '../../english/words.ts';
import { labelOf } from '../../ranking/redirect.ts';

/** The share of terms that two clauses have in common when they are one rule with different figures. */
const PARALLEL_OVERLAP = 0.3;

const wordsOnly = (text: string): string[] => termsOf(text).filter((term) => !/^\d/.test(term));

function overlap(a: string, b: string): number {
  const [first, second] = [new Set(wordsOnly(a)), new Set(wordsOnly(b))];
  const shared = [...first].filter((term) => second.has(term)).length;
  return shared / (first.size + second.size - shared || 1);
}

/** The two headings at which the paths of two clauses part, if they do so at one level only. */
function fork(a: ClauseAt, b: ClauseAt): [string, string] | undefined {
  const [first, second] = [pathOf(a), pathOf(b)];
  const differs = (heading: string, level: number): boolean =>
    wordsOnly(heading).join() !== wordsOnly(second[level] ?? '').join();
  if (first.length !== second.length || first.filter(differs).length !== 1) return undefined;
  const level = first.findIndex(differs);
  return [first[level] ?? '', second[level] ?? ''];
}

/** The names of two clauses' cases, if they state the same kind of rule under sibling headings. */
export function casesOf(a: ClauseAt, b: ClauseAt): [string, string] | undefined {
  const headings = fork(a, b);
  if (!headings) return undefined;
  const [first, second] = [clauseOf(a).plain, clauseOf(b).plain];
  return overlap(first, second) >= PARALLEL_OVERLAP ? headings : undefined;
}

/** What tells a clause's case from another's: a row's first cell, an item's label, or else its headings. */
function caseTerms(choice: ClauseAt, other: ClauseAt): string[] {
  const { group } = clauseOf(choice);
  const isSibling = group !== undefined && choice.document === other.document && group === clauseOf(other).group;
  if (isSibling) return termsOf(labelOf(choice));
  return wordsOnly(fork(choice, other)?.[0] ?? '');
}

/** Whether the question names the leader's plan, country or role, and `other` is about another one. */
export function isAnotherCase(other: ClauseAt, leader: ClauseAt, question: string): boolean {
  const asked = new Set(termsOf(question));
  const [ours, theirs] = [caseTerms(leader, other), caseTerms(other, leader)];
  const isNamed = (terms: string[], others: string[]): boolean =>
    terms.some((term) => asked.has(term) && !others.includes(term));
  return isNamed(ours, theirs) && !isNamed(theirs, ours);
}
