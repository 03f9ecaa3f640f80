// An export from a published site holds the publisher's documents too. Back on that site, they must not become the user's.
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { Collection } from './collection.ts';
import type { ReadSettings } from './reading.ts';
import type { Write } from './store.ts';

/** The samples that a site offers. */
export interface Samples {
  settings: PublisherSettings;
  hashes: string[];
}

/** What the site itself holds. */
export interface SiteContents {
  /** The title of its published library. It is undefined on a site that has none. */
  publishedTitle?: string | null;
  samples?: Samples;
}

/** A site's address may change and so may every document, so this goes by whatever the two still share. */
export function isFromThisSite(
  { settings: { title }, pack }: ReadSettings,
  { publishedTitle }: SiteContents,
  { shelf }: Collection,
): boolean {
  if (!pack || publishedTitle === undefined) return false;
  const { publisher } = shelf.layers;
  const sharesName = (pack.published?.files ?? [...pack.hashes.keys()]).some((file) => publisher.has(file));
  if (pack.published) return title === publishedTitle || sharesName;
  const sharesFile = [...pack.hashes].some(([file, hash]) => publisher.get(file)?.hash === hash);
  return sharesFile || (title === publishedTitle && (title !== null || sharesName));
}

/** However they came, by an export or in a folder, they are fictional and must not pass for a library's own. */
export function areSampleSettings({ title, contact }: PublisherSettings, samples?: Samples): boolean {
  return samples !== undefined && title === samples.settings.title && contact === samples.settings.contact;
}

/** Notes which documents are samples, and drops their settings where an earlier release took them for the library's. */
export async function recogniseSamples(collection: Collection, samples: Samples): Promise<void> {
  const [library, known] = ['library', 'samples'].map((key) => collection.storedSettings.get(key));
  const hashes = [...new Set([...(known?.hashes ?? []), ...samples.hashes])];
  const isMistaken = library && areSampleSettings(library, samples);
  if (!isMistaken && hashes.length === known?.hashes?.length) return;
  const writes: Write[] = [['settings', 'samples', { ...samples.settings, hashes }]];
  if (isMistaken) writes.push(['settings', 'library']);
  await collection.apply([{ subject: 'samples', expects: [], writes }]);
}
