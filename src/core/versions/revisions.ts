import type { Document } from '../documents/types.ts';
import { align } from './alignment.ts';
import type { Statement } from './statements.ts';

/** A statement that says something else in the other version, or that only one version has. */
export interface Revision {
  before: Statement | null;
  after: Statement | null;
}

const NEGATION = /\b(?:not|never|cannot|prohibited|forbidden|excluded|ineligible)\b|n['’]t\b/i;

/** Whether the same words now stand under an opposite lead-in, such as "Not OK:" in place of "OK:". */
export function isReversed(before: Statement, after: Statement): boolean {
  return !!before.parent && !!after.parent && NEGATION.test(before.parent) !== NEGATION.test(after.parent);
}

/** Statements that say the same, and were only divided otherwise, as when one file is a PDF of the other. */
function redivided(before: Statement[], after: Statement[]): Statement[] {
  const joined = (run: Statement[]): string => run.map(({ wording }) => wording.replaceAll(' ', '')).join('');
  return joined(before) === joined(after) ? [...before, ...after] : [];
}

/** The runs of statements between those that are unchanged, by the earlier version's statement that each follows. */
function changedRuns(all: Statement[], anchorOf: (one: Statement) => Statement | undefined): Map<unknown, Statement[]> {
  const runs = new Map<unknown, Statement[]>();
  let anchor: Statement | undefined;
  for (const statement of all) {
    const own = anchorOf(statement);
    if (own) anchor = own;
    else (runs.get(anchor) ?? runs.set(anchor, []).get(anchor))?.push(statement);
  }
  return runs;
}

export interface Comparison {
  /** In the later version's order. */
  revisions: Revision[];
  /** Each of the earlier version's clauses that the later has too, changed or not, by index. */
  counterparts: Map<number, number>;
}

export function compare(earlier: Document, later: Document): Comparison {
  const { before, after, counterparts } = align(earlier, later);
  const isKept = (one: Statement): boolean => {
    const other = counterparts.get(one);
    return other?.wording === one.wording && !isReversed(one, other);
  };
  const oldRuns = changedRuns(before, (one) => (isKept(one) ? one : undefined));
  const newRuns = changedRuns(after, (one) => (isKept(one) ? counterparts.get(one) : undefined));
  const isMoved = (one: Statement): boolean => counterparts.get(one)?.wording === one.wording;
  const same = new Set(
    [...oldRuns].flatMap(([anchor, run]) => (run.some(isMoved) ? [] : redivided(run, newRuns.get(anchor) ?? []))),
  );
  const isRevised = (one: Statement): boolean => !isKept(one) && !same.has(one);

  const placed = after
    .filter(isRevised)
    .map((next): [number, Revision] => [next.start, { before: counterparts.get(next) ?? null, after: next }]);
  let position = -1;
  for (const old of before) {
    const next = counterparts.get(old);
    position = next?.start ?? position;
    if (isRevised(old) && !(next && isRevised(next))) placed.push([position, { before: old, after: null }]);
  }
  return {
    revisions: placed.sort(([a], [b]) => a - b).map(([, revision]) => revision),
    counterparts: new Map(
      before.flatMap((old) => {
        const next = counterparts.get(old)?.clause ?? null;
        return old.clause === null || next === null ? [] : [[old.clause, next] as const];
      }),
    ),
  };
}
