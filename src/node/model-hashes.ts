// The models are built on this machine, so their files are hashed as soon as they are there, and again before a site
// passes them on: a visitor's browser would take a damaged model for the right one.
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ProvisoError } from '../core/errors.ts';
import { EMBEDDER, RERANKER } from '../core/models/manifest.ts';
import { modelsFolder } from './folders.ts';
import { sha256 } from './models/download.ts';
import { ensureModels, type SetupProgress } from './models/setup.ts';
import { readFolder } from './site/shell.ts';

const MODEL_IDS = [EMBEDDER.id, RERANKER.id];

const recordOf = (id: string): string => join(modelsFolder(), `${id}.sha256`);

/** In the format of `sha256sum`. */
async function hashesOf(id: string): Promise<string> {
  const files = await readFolder(join(modelsFolder(), id), `${id}/`);
  return [...files].map(([path, bytes]) => `${sha256(bytes)}  ${path}\n`).join('');
}

/** Gets the models if they are missing. */
export async function prepareModels(onProgress?: SetupProgress): Promise<void> {
  const isNew = MODEL_IDS.map((id) => !existsSync(join(modelsFolder(), id)) || !existsSync(recordOf(id)));
  await ensureModels(onProgress);
  for (const id of MODEL_IDS.filter((_, at) => isNew[at])) {
    // The folder may be a read-only copy.
    await writeFile(recordOf(id), await hashesOf(id)).catch(() => {});
  }
}

/** Throws if a model's files are not the ones that were installed. */
export async function checkModels(): Promise<void> {
  for (const id of MODEL_IDS.filter((id) => existsSync(recordOf(id)))) {
    if ((await readFile(recordOf(id), 'utf8')) === (await hashesOf(id))) continue;
    throw new ProvisoError(
      'models',
      `The model in ${join(modelsFolder(), id)} is damaged: its files do not have their hashes.`,
      'Delete that folder and run this again, which installs it afresh.',
    );
  }
}
