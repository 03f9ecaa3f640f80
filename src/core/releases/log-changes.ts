// Nothing tells a rule that was dropped from a secret that was taken back. So the log holds only words that the
// release still has, and the figures that they replaced; whatever was removed is counted and never quoted or named.
import { joinHeadings } from '../documents/heading-path.ts';
import type { Document } from '../documents/types.ts';
import type { LoggedClause, LoggedPolicy, LoggedRelease } from '../packs/change-log.ts';
import type { Change, ChangedClause } from '../versions/types.ts';
import type { Versions } from '../versions/versions.ts';
import { compareReleases } from './compare-releases.ts';

const MAX_RELEASES = 24;
/** More digits than this may be someone's telephone or account number. */
const MAX_FIGURE_DIGITS = 6;

export interface EarlierRelease {
  versions: Versions;
  log: readonly LoggedRelease[];
}

const figuresOf = ({ pieces }: ChangedClause): string[] =>
  pieces.flatMap(({ text, change }) => (change === 'figure' ? [text] : []));

function hasOnlyOtherFigures(before: ChangedClause, after: ChangedClause): boolean {
  const figures = figuresOf(before);
  return (
    before.pieces.every(({ change }) => change !== 'words') &&
    figures.length > 0 &&
    figures.length === figuresOf(after).length &&
    figures.join('').replace(/\D/g, '').length <= MAX_FIGURE_DIGITS * Math.min(figures.length, 2) &&
    !/\d(?:[ ()-]*\d){6}/.test(before.text)
  );
}

export function loggedPolicy(after: Document, changes: readonly Change[], mayQuoteBefore = true): LoggedPolicy {
  const plainAt = new Map(after.clauses.map(({ start, plain }) => [start, plain]));
  const clauses = changes.flatMap(({ section, before, after: now }): LoggedClause[] => {
    if (!now) return [];
    const isQuoted = before && mayQuoteBefore && hasOnlyOtherFigures(before, now);
    return [{ section, text: plainAt.get(now.start) ?? now.text, ...(isQuoted && { was: before.text }) }];
  });
  return { file: after.file, change: 'changed', clauses, removedClauses: changes.length - clauses.length };
}

/** An earlier entry, less whatever has since been removed, superseded or withheld. */
function stillTrue(policy: LoggedPolicy, versions: Versions, day: string): LoggedPolicy[] {
  const { earlierFile, ...rest } = policy;
  const document = versions.get(policy.file);
  const standing = versions.standing(policy.file, day);
  if (!document || standing === 'superseded' || (standing === 'expired') !== (policy.change === 'withdrawn')) return [];
  const present = new Set(document.clauses.map(({ plain }) => plain));
  const sections = new Set(document.sections.map(({ headings }) => joinHeadings(headings)));
  const isEarlierGone = earlierFile !== undefined && !versions.get(earlierFile);
  const clauses = policy.clauses
    .filter(({ text }) => present.has(text))
    .map(({ section, text, was }) => ({
      section: sections.has(section) ? section : '',
      text,
      ...(was && !isEarlierGone && { was }),
    }));
  if (policy.change === 'changed' && !clauses.length && !policy.removedClauses) return [];
  return [{ ...(isEarlierGone ? rest : policy), clauses }];
}

/** The log of a release made `at` a time. `withheld` are the files that the publisher keeps out of it. */
export function logChanges(
  earlier: EarlierRelease,
  versions: Versions,
  { at, day, withheld }: { at: string; day: string; withheld: ReadonlySet<string> },
): LoggedRelease[] {
  const files = compareReleases(earlier.versions, versions, day);
  const policies = files.flatMap(({ kind, before, after, changes }): LoggedPolicy[] => {
    if (!after || kind === 'renamed' || kind === 'removed' || (kind === 'added' && before)) return [];
    if (kind !== 'changed' || !before) return [{ file: after.file, change: kind, clauses: [], removedClauses: 0 }];
    const isOtherVersion = before.file !== after.file && versions.get(before.file);
    return [
      {
        ...loggedPolicy(after, changes, !withheld.has(before.file)),
        ...(isOtherVersion && { earlierFile: before.file }),
      },
    ];
  });
  const wasInForce = new Set(earlier.versions.inForce(day));
  const removedPolicies = files.filter(
    ({ kind, before }) => kind === 'removed' && before && wasInForce.has(before),
  ).length;
  return [{ at, policies, removedPolicies }, ...earlier.log]
    .map((release) => ({
      ...release,
      policies: release.policies.flatMap((policy) => stillTrue(policy, versions, day)),
    }))
    .filter((release) => release.policies.length || release.removedPolicies)
    .slice(0, MAX_RELEASES);
}
