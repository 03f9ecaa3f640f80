import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Site } from '../../core/packs/site.ts';

/** Marks a folder as a published site, and tells the next `publish` which files are its to remove. */
export const SITE_FILE = 'proviso-site.json';

/** Nothing for a folder that is no site. An interrupted `publish` leaves only `files`, and a damaged file nothing. */
export async function readSiteFile(folder: string): Promise<Partial<Site> | undefined> {
  const json = await readFile(join(folder, SITE_FILE), 'utf8').catch(() => undefined);
  try {
    return json === undefined ? undefined : { ...(JSON.parse(json) as Partial<Site>) };
  } catch {
    return {};
  }
}
