import type { PublisherSettings } from '../../core/library/settings.ts';
import type { Write } from './store.ts';

/** Takes over the settings of a folder or a pack. Its corrections become the user's, under the files' new paths. */
export function settingsWrites(folder: string, { documents, ...settings }: PublisherSettings): Write[] {
  const corrections = Object.entries(documents).map(([file, correction]): Write => {
    const { versionOf, supersedes } = correction;
    const moved = {
      ...(versionOf && { versionOf: folder + versionOf }),
      ...(supersedes && { supersedes: supersedes.map((other) => folder + other) }),
    };
    return ['corrections', folder + file, { ...correction, ...moved }];
  });
  // Only the site itself may say where a writer comes from.
  const saysAnything = settings.title ?? settings.contact ?? settings.sampleQuestions[0];
  return saysAnything
    ? [...corrections, ['settings', 'library', { ...settings, documents: {}, writer: null }]]
    : corrections;
}
