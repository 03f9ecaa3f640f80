import type { Document } from '../documents/types.ts';
import { areEqual, valueIn } from '../english/units.ts';
import { wordsOf } from '../english/words.ts';
import { groupBy } from '../versions/group-by.ts';
import { policyTitle } from '../versions/identity.ts';
import { mayBeForDifferentReaders } from '../versions/readers.ts';
import type { Versions } from '../versions/versions.ts';
import { areDifferentCases } from './cases.ts';
import { citationOf } from './faults.ts';
import { rulesOf, subjectTerms, type RuleAmount, type Rule } from './rules.ts';
import type { Finding } from './types.ts';

/** Of the shorter rule's terms, the share that the longer or its headings must have. */
const MIN_COVERED = 0.75;
/** And of the longer rule's, since it may go into detail. */
const MIN_COVERED_IN_RETURN = 0.3;
/** With this many terms in common, and none of the shorter's missing, the longer may say whatever else it likes. */
const AMPLE_TERMS = 4;
/** How many of the collection's rules may be expected to have all the shared terms by chance. */
const MAX_BY_CHANCE = 0.1;
/** Among fewer rules than this, every term would seem common. */
const MIN_RULES = 100;
/** Minutes against months are two rules, however alike their words. */
const MAX_RATIO = 12;
/** A term in more rules than this finds no candidates, which keeps a large library from being quadratic. */
const MAX_POSTINGS = 100;

export const knows = ({ terms, contextTerms }: Rule, term: string): boolean =>
  terms.has(term) || contextTerms.has(term);
const covered = (rule: Rule, by: Rule): number =>
  [...rule.terms].filter((term) => knows(by, term)).length / rule.terms.size;

/** The share of each rule's terms that the other knows, the smaller first. */
export function coverage(a: Rule, b: Rule): [least: number, most: number] {
  const shares = [covered(a, b), covered(b, a)];
  return [Math.min(...shares), Math.max(...shares)];
}

/** For each word before the first term that both have, whether it is a term that the other knows nothing of. */
function ownOpening(rule: Rule, other: Rule): boolean[] {
  const terms = wordsOf(rule.wording).map((word) => subjectTerms(word)[0]);
  const opening = terms.slice(
    0,
    Math.max(
      0,
      terms.findIndex((term) => term && other.terms.has(term)),
    ),
  );
  return opening.map((term) => !!term && !knows(other, term));
}

/** As with "visitor badges" against "badges", or "meals are repaid" against "taxis are repaid". */
export function haveOtherSubjects(a: Rule, b: Rule): boolean {
  const openings = [ownOpening(a, b), ownOpening(b, a)];
  return openings.some((opening) => opening.at(-1)) || openings.every((opening) => opening.includes(true));
}

function isSameRule(a: Rule, b: Rule, postings: Map<string, Rule[]>, total: number): boolean {
  const shared = [...a.terms].filter((term) => b.terms.has(term));
  if (shared.length < 2) return false;
  const [least, most] = coverage(a, b);
  const isContained = most === 1 && shared.length >= AMPLE_TERMS;
  if (!isContained && (most < MIN_COVERED || least < MIN_COVERED_IN_RETURN)) return false;
  // The two rules themselves are no evidence that a term is common.
  const byChance = shared.reduce((count, term) => (count * ((postings.get(term)?.length ?? 0) - 2)) / total, total);
  // Look-alikes for several companies or sites are meant to differ.
  const areLookAlikes = (): boolean =>
    policyTitle(a.document) === policyTitle(b.document) && mayBeForDifferentReaders(a.document, b.document);
  return byChance <= MAX_BY_CHANCE && !haveOtherSubjects(a, b) && !areLookAlikes() && !areDifferentCases(a, b);
}

const isStatedIn = ({ quantities }: Rule, quantity: RuleAmount): boolean =>
  quantities.some((one) => one.dimension === quantity.dimension && areEqual(one, quantity));
export const repeats = (rule: Rule, twin: Rule): boolean =>
  rule.quantities.every((quantity) => isStatedIn(twin, quantity));

/** The quantity that each gives in place of the other's. With more than one, they are bands of a scale or other rules. */
export function clash(a: Rule, b: Rule): [RuleAmount, RuleAmount] | undefined {
  const unmatched = (own: Rule, other: Rule): RuleAmount[] =>
    own.quantities.filter(
      (quantity) =>
        other.quantities.some(({ dimension }) => dimension === quantity.dimension) && !isStatedIn(other, quantity),
    );
  const [[first, ...moreOfA], [second, ...moreOfB]] = [unmatched(a, b), unmatched(b, a)];
  if (!first || !second || moreOfA.length || moreOfB.length) return undefined;
  const [x, y = 0] = [first.value, valueIn(first.unit, second)];
  return Math.max(x, y) <= MAX_RATIO * Math.min(x, y) ? [first, second] : undefined;
}

/** For each rule, the rules of other policies that say the same, whatever their figures. */
function twinsAmong(rules: readonly Rule[], versions: Versions): Map<Rule, Rule[]> {
  const policies = new Map(versions.groups.flatMap((group) => group.map((document) => [document, group])));
  const postings = groupBy(rules, ({ terms }) => terms);
  return new Map(
    rules.map((rule) => {
      const lists = [...rule.terms].map((term) => postings.get(term) ?? []);
      const candidates = [...new Set(lists.filter(({ length }) => length <= MAX_POSTINGS).flat())];
      const elsewhere = candidates.filter(({ document }) => policies.get(document) !== policies.get(rule.document));
      return [rule, elsewhere.filter((other) => isSameRule(rule, other, postings, Math.max(rules.length, MIN_RULES)))];
    }),
  );
}

function findingOf(figures: Map<Rule, RuleAmount>): Finding {
  const stated = new Set([...figures].map(([{ document }, { written }]) => `${written} in "${document.title}"`));
  return {
    kind: 'conflicting-figures',
    message: `One rule seems to have different figures: ${[...stated].join(', ')}.`,
    citations: [...figures.keys()].map(({ document, clause }) => citationOf(document, clause)),
  };
}

export function conflictingFigures(documents: readonly Document[], versions: Versions): Finding[] {
  const twins = twinsAmong(documents.flatMap(rulesOf), versions);
  // A policy that gives several figures for a rule has cases of it, and the other may be quoting one of them.
  const agreesSomewhere = (rule: Rule, { document }: Rule): boolean =>
    !!twins.get(rule)?.some((twin) => twin.document === document && repeats(rule, twin));
  const disputes = new Map<Rule, Map<Rule, RuleAmount>>();
  for (const [rule, others] of twins) {
    for (const other of others) {
      const [own, theirs] = clash(rule, other) ?? [];
      if (!own || !theirs || agreesSomewhere(rule, other) || agreesSomewhere(other, rule)) continue;
      const joined = new Map([...(disputes.get(rule) ?? [[rule, own]]), ...(disputes.get(other) ?? [[other, theirs]])]);
      for (const member of joined.keys()) disputes.set(member, joined);
    }
  }
  return [...new Set(disputes.values())].map(findingOf);
}
