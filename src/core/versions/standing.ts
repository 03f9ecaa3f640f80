import { today } from '../english/dates.ts';
import type { Document } from '../documents/types.ts';
import { groupBy } from './group-by.ts';
import type { Corrections, Standing } from './types.ts';

/** The days on which a version may have taken effect, earliest first: none, one, or each reading of 03/04/2025. */
export function startsOf({ effectiveDate, possibleEffectiveDates }: Document): string[] {
  return effectiveDate ? [effectiveDate] : possibleEffectiveDates;
}

/** Whether, on every reading of their dates, `a` began after `b` and no later than `day`. */
function beganAfter(a: Document, b: Document, day: string): boolean {
  const [own, other] = [startsOf(a), startsOf(b).at(-1)];
  return !!other && own.length > 0 && own.every((start) => other < start && start <= day);
}

/** Alone, the word may be a subject, as in "Legacy Systems Policy". Beside the same title without it, it is a mark. */
export const isLegacy = ({ title }: Document): boolean => /\blegacy\b/i.test(title);

/** Dates decide, and where they do not, the user's word or a mark in the title. Otherwise there is no order. */
export function supersedes(a: Document, b: Document, day: string, corrections: Corrections): boolean {
  const isSaid = (later: Document, earlier: Document): boolean =>
    !!corrections[later.file]?.supersedes?.includes(earlier.file);
  if (beganAfter(a, b, day) || beganAfter(b, a, day)) return beganAfter(a, b, day);
  return isSaid(a, b) || (isLegacy(b) && !isLegacy(a) && !isSaid(b, a));
}

/**
 * A mark of "expired" speaks of now. On a past day the version still applied, if it is known to have ended later.
 * An expiry date with two readings counts once both have passed.
 */
function hasExpired(version: Document, day: string, now: string, isReplacedLater: boolean): boolean {
  const lastDay = version.expiryDate ?? version.possibleExpiryDates?.at(-1);
  if (lastDay && lastDay < day) return true;
  return version.status === 'expired' && !(version.effectiveDate && day < now && (lastDay || isReplacedLater));
}

/** Where each version of one policy stands on a day. A version that ends does not bring back the one before it. */
export function standingsOf(versions: readonly Document[], day: string, corrections: Corrections): Standing[] {
  const now = today();
  const issued = versions.filter(({ status }) => status !== 'draft');
  const isReplacedLater = issued.some(({ effectiveDate: start }) => start && day < start && start <= now);
  const isFuture = (version: Document): boolean => (startsOf(version)[0] ?? day) > day;
  // A version that was withdrawn ahead of its first day replaced nothing.
  const neverBegan = (version: Document): boolean => {
    const start = startsOf(version)[0] ?? '';
    return (version.expiryDate ?? start) < start || (version.status === 'expired' && start > now);
  };
  const begun = issued.filter((version) => !isFuture(version) && !neverBegan(version));

  // Only these can supersede a version, so there is no need to try every pair.
  const surelyBegun = begun.filter(
    (version) => startsOf(version).length && startsOf(version).every((start) => start <= day),
  );
  const newest = surelyBegun.sort((a, b) => (startsOf(a)[0] ?? '').localeCompare(startsOf(b)[0] ?? '')).slice(-1);
  const saidToFollow = groupBy(begun, ({ file }) => corrections[file]?.supersedes ?? []);
  const unmarked = begun.filter((version) => !isLegacy(version));
  const isSuperseded = (version: Document): boolean =>
    [newest, saidToFollow.get(version.file) ?? [], isLegacy(version) ? unmarked : []].some((later) =>
      later.some((other) => other !== version && supersedes(other, version, day, corrections)),
    );
  const latest = begun.filter((version) => !isSuperseded(version));

  const isExpired = (version: Document): boolean =>
    neverBegan(version) || hasExpired(version, day, now, isReplacedLater);
  // Corrections that go round in a circle must not hide the whole policy.
  const answering = new Set((latest.length ? latest : begun).filter((version) => !isExpired(version)));
  return versions.map((version) => {
    if (version.status === 'draft') return 'draft';
    if (answering.has(version)) return answering.size > 1 ? 'unordered' : 'in-force';
    if (isFuture(version) && !neverBegan(version)) return 'future';
    return isExpired(version) ? 'expired' : 'superseded';
  });
}
