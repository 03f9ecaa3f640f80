// Whether a pin still holds, and what took its clause's place if it does not.
import { clauseOf, type ClauseAt } from '../documents/clause-at.ts';
import type { Document } from '../documents/types.ts';
import { termsOf } from '../english/words.ts';
import type { Versions } from '../versions/versions.ts';
import { leaderOf, sectionOf, spotsOf, textOf, type Spot } from './locate.ts';
import type { Pin } from './pin.ts';

/** A clause that shares less of its terms with the quote than this is another rule. */
const SUCCESSOR_OVERLAP = 0.25;

export interface BrokenPin extends Pin {
  problem: string;
  /** The clause that is most like the quote, if any is. */
  successor: { file: string; section: string; quote: string } | null;
}

export interface Pinning {
  pins: readonly Pin[];
  versions: Versions;
}

/** The versions of the policy that a pin names, however its path was typed. */
function versionsNamed({ file }: Pin, versions: Versions): readonly Document[] {
  const path = file.replaceAll('\\', '/').replace(/^\.?\//, '');
  return (
    [path, path.normalize(), path.normalize('NFD')].map((one) => versions.versionsOf(one)).find((all) => all.length) ??
    []
  );
}

/** A pin follows its clause into any version that has it word for word, and into no other. */
export function spotOf(pin: Pin, versions: Versions, mayAnswer: (document: Document) => boolean): Spot | undefined {
  return versionsNamed(pin, versions)
    .filter(mayAnswer)
    .map((document) => spotsOf(pin, document))
    .findLast(({ length }) => length === 1)?.[0];
}

function successorOf({ quote, section }: Pin, documents: readonly Document[]): ClauseAt | undefined {
  const quoted = new Set(termsOf(quote));
  let best: { at?: ClauseAt; likeness: number } = { likeness: SUCCESSOR_OVERLAP };
  for (const document of documents) {
    document.clauses.forEach(({ plain }, index) => {
      const at = { document, index };
      const terms = new Set(termsOf(plain));
      const shared = [...terms].filter((term) => quoted.has(term)).length;
      // Mostly by the quote's own terms, since it may be only part of its clause.
      const overlap = shared / (quoted.size + (terms.size - shared) / 4 || 1);
      const likeness = section === undefined || sectionOf(at) === section ? overlap : overlap / 2;
      if (likeness > best.likeness) best = { at, likeness };
    });
  }
  return best.at;
}

function breakOf(pin: Pin, { versions }: Pinning, day: string, earlier?: Pinning): BrokenPin | undefined {
  const broken = (problem: string, at?: ClauseAt): BrokenPin => ({
    ...pin,
    problem,
    successor: at ? { file: at.document.file, section: sectionOf(at), quote: clauseOf(at).plain } : null,
  });
  const named = versionsNamed(pin, versions);
  const isInForce = ({ file }: Document): boolean => versions.isInForce(file, day);
  const isToCome = ({ file }: Document): boolean => versions.standing(file, day) === 'future';
  const spot = spotOf(pin, versions, isInForce) ?? spotOf(pin, versions, isToCome);
  if (spot) {
    // The quoted words may stay while the rest of their clause turns them round.
    const wasPinned =
      !spot.isWhole && earlier?.pins.some(({ file, quote }) => file === pin.file && quote === pin.quote);
    const before =
      wasPinned && earlier && spotOf(pin, earlier.versions, ({ file }) => earlier.versions.isInForce(file, day));
    return before && textOf(before) !== textOf(spot) ? broken('Its clause has changed.', leaderOf(spot)) : undefined;
  }
  const current = named.filter((document) => isInForce(document) || isToCome(document));
  if (current.some((document) => spotsOf(pin, document).length > 1))
    return broken('Its quote stands in several places. Quote the whole clause, or name its "section".');
  const elsewhere = (): ClauseAt | undefined => successorOf(pin, versions.inForce(day));
  if (!current.length)
    return broken(
      named.length ? 'Its policy is no longer in force.' : 'Its file is not among the policies.',
      elsewhere(),
    );
  return broken('Its clause has changed or gone.', successorOf(pin, current) ?? elsewhere());
}

/** The pins that no longer hold. `earlier` is the release before, which shows what a partial quote used to stand in. */
export function brokenPins(now: Pinning, day: string, earlier?: Pinning): BrokenPin[] {
  return now.pins.flatMap((pin) => breakOf(pin, now, day, earlier) ?? []);
}

/** Sorts pins into those that hold and those that do not. */
export function sortPins(
  pins: readonly Pin[],
  versions: () => Versions,
  day: string,
): { held: Pin[]; broken: BrokenPin[] } {
  const now = pins.length ? { pins, versions: versions() } : undefined;
  const breaks = pins.map((pin) => now && breakOf(pin, now, day));
  return { held: pins.filter((_, at) => !breaks[at]), broken: breaks.flatMap((broken) => broken ?? []) };
}

export function describeBrokenPin({ questions, file, quote, problem, successor }: BrokenPin): string {
  const place = successor && [successor.file, successor.section].filter(Boolean).join(', ');
  return [
    `The answer pinned to "${questions[0]}" no longer holds. ${problem}`,
    `  Pinned (${file}): ${quote}`,
    ...(successor ? [`  In its place (${place}): ${successor.quote}`] : []),
  ].join('\n');
}
