import { today } from '../../core/english/dates.ts';
import type { LoggedRelease } from '../../core/packs/change-log.ts';
import { logChanges } from '../../core/releases/log-changes.ts';
import { Versions } from '../../core/versions/versions.ts';
import type { Release } from './release.ts';

export function versionsOf({ documents, settings }: Release): Versions {
  return new Versions(documents, settings.documents);
}

/** The earlier release's log, with what this one changes at its head. */
export function changeLogOf(release: Release, earlier: Release, at: string): LoggedRelease[] {
  const withheld = new Set(release.leftOut.map(({ file }) => file));
  return logChanges({ versions: versionsOf(earlier), log: earlier.changeLog ?? [] }, versionsOf(release), {
    at,
    day: today(),
    withheld,
  });
}
