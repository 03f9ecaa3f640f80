import { join } from 'node:path';
import { packageRoot } from '../folders.ts';
import { checkModels } from '../model-hashes.ts';
import type { Release } from '../release/release.ts';
import { assembleSite } from './assemble.ts';
import { makePack, packRelease, type PackOptions } from './make-pack.ts';
import { ensureShell, type Files } from './shell.ts';

/** Nobody is shown the samples' date, and a new one at each start would look like an update. */
const SAMPLES_DATE = new Date(0).toISOString();

/** The site for a release or, with none, the empty app that offers the samples. */
export async function buildSite(
  release: Release | undefined,
  { passphrase, ...options }: PackOptions & { passphrase?: string } = {},
): Promise<Files> {
  await checkModels();
  const pack = await (release ? packRelease(release, options) : makePack(join(packageRoot(), 'data'), options));
  ensureShell();
  return assembleSite(release ? { pack, passphrase } : { samples: { ...pack, createdAt: SAMPLES_DATE } });
}
