import type { ReadSettings } from './reading.ts';
import type { Write } from './store.ts';

/** Takes over the settings of a folder or a pack. Its corrections become the user's, under the files' new paths. */
export function settingsWrites({ folder, settings: { documents, ...settings }, sampleHashes }: ReadSettings): Write[] {
  const corrections = Object.entries(documents).map(([file, correction]): Write => {
    const { versionOf, supersedes } = correction;
    const moved = {
      ...(versionOf && { versionOf: folder + versionOf }),
      ...(supersedes && { supersedes: supersedes.map((other) => folder + other) }),
    };
    return ['corrections', folder + file, { ...correction, ...moved }];
  });
  // Only the site itself may say where a writer comes from.
  const kept = { ...settings, documents: {}, writer: null };
  if (sampleHashes) return [...corrections, ['settings', 'samples', { ...kept, hashes: sampleHashes }]];
  const saysAnything =
    settings.title ?? settings.contact ?? settings.help ?? settings.strictness ?? settings.sampleQuestions[0];
  return saysAnything ? [...corrections, ['settings', 'library', kept]] : corrections;
}
