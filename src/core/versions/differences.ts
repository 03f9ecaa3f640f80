import { leadsOf } from '../documents/chunks.ts';
import type { Document } from '../documents/types.ts';
import { makesException } from '../english/exceptions.ts';
import { haveSameFigures } from './figures.ts';
import { compare, type Comparison, type Revision } from './revisions.ts';
import { withoutNumbering, wordingOf } from './statements.ts';
import type { OtherVersion } from './versions.ts';

export interface Difference extends OtherVersion {
  /** The index of its own clause on the matter; null when it has none. */
  clause: number | null;
  figuresChanged: boolean;
}

/** Only the latest versions are compared, so that a pile of undated copies cannot stall an answer. */
const MAX_COMPARED = 20;

const comparisons = new WeakMap<Document, WeakMap<Document, Comparison>>();

function comparisonOf(cited: Document, other: Document): Comparison {
  const known = comparisons.get(cited) ?? new WeakMap<Document, Comparison>();
  const comparison = known.get(other) ?? compare(cited, other);
  comparisons.set(cited, known.set(other, comparison));
  return comparison;
}

/** A clause with its lead-ins, since "Claims over $25 need:" changes what each of its items means. */
function inContext({ clauses }: Document, clause: number): string {
  return [...leadsOf(clauses, clause), clause].map((at) => withoutNumbering(clauses[at]?.plain ?? '')).join(' ');
}

function isFollowedByException({ clauses }: Document, clause: number): boolean {
  const next = clauses[clause + 1];
  return !!next && next.section === clauses[clause]?.section && makesException(next.plain);
}

function differenceIn(other: OtherVersion, cited: Document, clause: number): Difference[] {
  const { revisions, counterparts } = comparisonOf(cited, other.document);
  const revisionOf = (index: number): Revision | undefined => revisions.find(({ before }) => before?.clause === index);
  const own = revisionOf(clause);
  const counterpart = (own ? own.after?.clause : counterparts.get(clause)) ?? null;
  if (counterpart === null) return own ? [{ ...other, clause: null, figuresChanged: false }] : [];

  const figuresChanged = [...leadsOf(cited.clauses, clause), clause].some((index) => {
    const { before, after } = revisionOf(index) ?? {};
    return before && after && !haveSameFigures(before.content, after.content);
  });
  if (own || figuresChanged) return [{ ...other, clause: counterpart, figuresChanged }];

  // The same words say something else when only one version goes on to make an exception to them.
  const [ours, theirs] = [isFollowedByException(cited, clause), isFollowedByException(other.document, counterpart)];
  const isRevised = theirs
    ? revisions.some(({ after }) => after?.clause === counterpart + 1)
    : ours && !!revisionOf(clause + 1);
  return isRevised ? [{ ...other, clause: counterpart + Number(theirs), figuresChanged }] : [];
}

/** What a reader of one clause should know of the policy's other versions. Each other wording is given once. */
export function differences(cited: Document, clause: number, others: readonly OtherVersion[]): Difference[] {
  const all = others.slice(-MAX_COMPARED).flatMap((other) => differenceIn(other, cited, clause));
  const keys = all.map(({ relation, document, clause: own }) =>
    own === null ? relation : `${relation} ${wordingOf(inContext(document, own))}`,
  );
  return all.filter((_, at) => keys.indexOf(keys[at] ?? '') === at);
}
