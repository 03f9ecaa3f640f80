import { join } from 'node:path';
import type { Pack } from '../../core/packs/pack.ts';
import { packageRoot } from '../folders.ts';
import type { OpenOptions } from '../open.ts';
import { assembleSite } from './assemble.ts';
import { makePack } from './make-pack.ts';
import { ensureShell, type Files } from './shell.ts';

/** Nobody is shown the samples' date, and a new one at each start would look like an update. */
const SAMPLES_DATE = new Date(0).toISOString();

/** The site for the documents at `docs` or, with none, the empty app that offers the samples. */
export async function buildSite(
  docs: string | undefined,
  options: OpenOptions = {},
): Promise<{ files: Files; pack: Pack }> {
  const pack = await makePack(docs ?? join(packageRoot(), 'data'), options);
  ensureShell();
  const files = await assembleSite(docs === undefined ? { samples: { ...pack, createdAt: SAMPLES_DATE } } : { pack });
  return { files, pack };
}
