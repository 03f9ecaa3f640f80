import { today } from '../english/dates.ts';
import type { Document } from '../documents/types.ts';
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
const isLegacy = ({ title }: Document): boolean => /\blegacy\b/i.test(title);

/** Dates decide, and where they do not, the user's word or a mark in the title. Otherwise there is no order. */
export function supersedes(a: Document, b: Document, day: string, corrections: Corrections): boolean {
  const isSaid = (later: Document, earlier: Document): boolean =>
    !!corrections[later.file]?.supersedes?.includes(earlier.file);
  if (beganAfter(a, b, day) || beganAfter(b, a, day)) return beganAfter(a, b, day);
  return isSaid(a, b) || (isLegacy(b) && !isLegacy(a) && !isSaid(b, a));
}

/** A mark of "expired" speaks of now. On a past day the version still applied, if it is known to have ended later. */
function hasExpired(
  { status, effectiveDate, expiryDate }: Document,
  versions: readonly Document[],
  day: string,
): boolean {
  if (expiryDate && expiryDate < day) return true;
  if (status !== 'expired') return false;
  const now = today();
  const ends = versions.map((other) => (other.status === 'draft' ? null : other.effectiveDate));
  const endedLater = !!expiryDate || ends.some((end) => end && day < end && end <= now);
  return !(effectiveDate && day < now && endedLater);
}

/** Where each version of one policy stands on a day. */
export function standingsOf(versions: readonly Document[], day: string, corrections: Corrections): Standing[] {
  const barred = versions.map((version): Standing | undefined => {
    if (version.status === 'draft') return 'draft';
    if ((startsOf(version)[0] ?? day) > day) return 'future';
    return hasExpired(version, versions, day) ? 'expired' : undefined;
  });
  const begun = versions.filter((_, at) => !barred[at]);
  const latest = begun.filter((version) => !begun.some((other) => supersedes(other, version, day, corrections)));
  // Corrections that go round in a circle must not hide the whole policy.
  const answering = new Set(latest.length ? latest : begun);
  return versions.map(
    (version, at) =>
      barred[at] ?? (!answering.has(version) ? 'superseded' : answering.size > 1 ? 'unordered' : 'in-force'),
  );
}
