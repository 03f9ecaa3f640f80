import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Models } from '../../src/core/models/types.ts';
import type { Pack } from '../../src/core/packs/pack.ts';
import { packageRoot } from '../../src/node/folders.ts';
import { loadModels } from '../../src/node/models/load.ts';
import { assembleSite } from '../../src/node/site/assemble.ts';
import { makePack } from '../../src/node/site/make-pack.ts';
import type { Files } from '../../src/node/site/shell.ts';

// These need the models and the built app, which page-setup.ts sees to.

export const SAMPLES = join(packageRoot(), 'data');

/** A folder's path, or files' contents by name. */
export type Documents = string | Record<string, string | Uint8Array>;

let models: Promise<Models> | undefined;

export async function packOf(documents: Documents): Promise<Pack> {
  if (typeof documents === 'string') return makePack(documents, { models: await (models ??= loadModels()) });
  const folder = await mkdtemp(join(tmpdir(), 'proviso-docs-'));
  try {
    for (const [name, content] of Object.entries(documents)) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), content);
    }
    return await packOf(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** As `npm start` serves it: no documents, and the samples on offer. */
export async function emptySite(): Promise<Files> {
  return assembleSite({ samples: await packOf(SAMPLES) });
}

/** As `publish` writes it. */
export async function publishedSite(documents: Documents = SAMPLES): Promise<Files> {
  return assembleSite({ pack: await packOf(documents) });
}
