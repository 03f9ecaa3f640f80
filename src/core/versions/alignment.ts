import type { Document } from '../documents/types.ts';
import { termsOf } from '../english/words.ts';
import { replaceFigures } from './figures.ts';
import { groupBy } from './group-by.ts';
import { statementsOf, wordingOf, type Statement } from './statements.ts';

/** Which statements of two versions are each other's counterparts. */
export interface Alignment {
  before: Statement[];
  after: Statement[];
  /** In both directions. */
  counterparts: Map<Statement, Statement>;
}

/** Rewritten statements are paired when the share of their terms in common, with any bonuses, reaches this. */
const MIN_LIKENESS = 0.5;
/** For standing under the same headings, and again for following a pair. */
const SETTING_BONUS = 0.12;
/** A term in more statements than this tells little, and following it would make long documents quadratic. */
const MAX_POSTINGS = 200;

const kindOf = ({ clause }: Statement): string => (clause === null ? 'heading' : 'clause');

function unpaired({ before, after, counterparts }: Alignment): [Statement[], Statement[]] {
  const isFree = (statement: Statement): boolean => !counterparts.has(statement);
  return [before.filter(isFree), after.filter(isFree)];
}

function pair({ counterparts }: Alignment, old: Statement, next?: Statement): void {
  if (next && !counterparts.has(old) && !counterparts.has(next)) counterparts.set(old, next).set(next, old);
}

function pairByKey(alignment: Alignment, keyOf: (statement: Statement) => string, onlyUnique = false): void {
  const [before, after] = unpaired(alignment);
  const later = groupBy(after, (statement) => [keyOf(statement)]);
  for (const [key, olds] of groupBy(before, (statement) => [keyOf(statement)])) {
    const nexts = later.get(key) ?? [];
    if (!onlyUnique || (olds.length === 1 && nexts.length === 1)) {
      olds.forEach((old, at) => pair(alignment, old, nexts[at]));
    }
  }
}

function pairByLikeness(alignment: Alignment): void {
  const [before, after] = unpaired(alignment);
  const terms = new Map([...before, ...after].map((one) => [one, new Set(termsOf(one.content))]));
  const previous = new Map(
    [alignment.before, alignment.after].flatMap((all) => all.map((one, at) => [one, all[at - 1]] as const)),
  );
  const postings = groupBy(after, (statement) => terms.get(statement) ?? []);
  const scored = before.flatMap((old) => {
    const shared = new Map<Statement, number>();
    for (const term of terms.get(old) ?? []) {
      const holders = postings.get(term) ?? [];
      if (holders.length <= MAX_POSTINGS) for (const next of holders) shared.set(next, (shared.get(next) ?? 0) + 1);
    }
    const neighbour = alignment.counterparts.get(previous.get(old) ?? old);
    return [...shared].flatMap(([next, count]) => {
      const bonuses = Number(old.setting === next.setting) + Number(!!neighbour && neighbour === previous.get(next));
      const score =
        (2 * count) / ((terms.get(old)?.size ?? 0) + (terms.get(next)?.size ?? 0)) + bonuses * SETTING_BONUS;
      return score >= MIN_LIKENESS && kindOf(old) === kindOf(next) ? [{ old, next, score }] : [];
    });
  });
  for (const { old, next } of scored.sort((a, b) => b.score - a.score)) pair(alignment, old, next);
}

export function align(before: Document, after: Document): Alignment {
  const alignment: Alignment = { before: statementsOf(before), after: statementsOf(after), counterparts: new Map() };
  pairByKey(alignment, ({ setting, wording }) => `${setting}|${wording}`);
  // Before looking elsewhere: one section's new figure may well be another section's old one.
  pairByKey(alignment, ({ setting, content }) => `${setting}|${wordingOf(replaceFigures(content, () => '0'))}`, true);
  pairByKey(alignment, (statement) => `${kindOf(statement)}|${statement.wording}`);
  pairByLikeness(alignment);
  return alignment;
}
