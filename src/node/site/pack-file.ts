import { open, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ProvisoError } from '../../core/errors.ts';
import { isLocked } from '../../core/packs/lock.ts';
import { isPack } from '../../core/packs/pack-index.ts';
import { checkPackSize } from '../../core/packs/pack.ts';
import { unlocked } from '../passphrase.ts';
import { throwPathFault } from '../path-fault.ts';
import { readSiteFile } from './site-file.ts';

async function isPackFile(path: string): Promise<boolean> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return false;
  const file = await open(path).catch(() => undefined);
  try {
    return isPack(path, (await file?.read(Buffer.alloc(100), 0, 100))?.buffer ?? new Uint8Array());
  } finally {
    await file?.close();
  }
}

/** The pack that a path stands for: the file itself, or the one in a published site. */
export async function packAt(path: string): Promise<string | undefined> {
  const site = await readSiteFile(path);
  if (!site) return (await isPackFile(path)) ? path : undefined;
  if (site.pack) return join(path, site.pack.path);
  throw new ProvisoError('unreadable', `${path} is a site that was not finished.`, 'Publish it again.');
}

export async function readPackBytes(path: string): Promise<Uint8Array> {
  const cannotOpen = (error: NodeJS.ErrnoException): never => throwPathFault(path, error);
  checkPackSize((await stat(path).catch(cannotOpen)).size);
  const bytes = await readFile(path).catch(cannotOpen);
  return isLocked(bytes) ? unlocked(bytes, path) : bytes;
}
