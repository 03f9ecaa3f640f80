import { today } from '../../core/english/dates.ts';
import { ProvisoError } from '../../core/errors.ts';
import { SETTINGS_FILE } from '../../core/library/settings.ts';
import { brokenPins, describeBrokenPin, type BrokenPin, type Pinning } from '../../core/pins/standing.ts';
import { Versions } from '../../core/versions/versions.ts';
import type { Warn } from '../collection.ts';
import type { Release } from './release.ts';

const pinningOf = ({ documents, settings }: Release): Pinning => ({
  pins: settings.answers,
  versions: new Versions(documents, settings.documents),
});

/** Those that reading the release has warned of, and those that only the release before shows to have changed. */
export function brokenPinsOf(release: Release, earlier: Release | undefined, warn: Warn): BrokenPin[] {
  const isCompared = earlier && release.settings.answers.length;
  const changed = isCompared ? brokenPins(pinningOf(release), today(), pinningOf(earlier)) : [];
  for (const broken of changed) warn(describeBrokenPin(broken));
  return [...release.brokenPins, ...changed];
}

export function pinsFault({ length }: readonly BrokenPin[]): ProvisoError {
  return new ProvisoError(
    'unreadable',
    length === 1 ? 'A pinned answer no longer holds.' : `${length} pinned answers no longer hold.`,
    `Under "answers" in ${SETTINGS_FILE}, give the "file" and the whole "quote" of the clause that now answers, or remove the pin.`,
  );
}
