import { open, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { readDocument } from '../../core/formats/read.ts';
import { describeFailure, ProvisoError, toFailure } from '../../core/errors.ts';
import { vectorFinder } from '../../core/packs/indexed-document.ts';
import { isPack } from '../../core/packs/pack-index.ts';
import { checkPackSize, readPack } from '../../core/packs/pack.ts';
import type { Collection } from '../collection.ts';
import { throwPathFault } from '../path-fault.ts';
import type { ReadFile } from '../read-documents.ts';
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

/** Each original is read again, so that what is cited is what the file says, whoever made the pack. */
export async function readPackFile(
  path: string,
  warn: (message: string) => void,
): Promise<Collection & { files: ReadFile[] }> {
  const cannotOpen = (error: NodeJS.ErrnoException): never => throwPathFault(path, error);
  checkPackSize((await stat(path).catch(cannotOpen)).size);
  const pack = readPack(await readFile(path).catch(cannotOpen));
  const files: ReadFile[] = [];
  const unreadFiles = [...pack.unreadFiles];
  for (const { file, original: bytes } of pack.documents) {
    try {
      files.push({ file, bytes, document: await readDocument({ file, bytes }) });
    } catch (error) {
      unreadFiles.push(file);
      warn(`${file} was not read. ${describeFailure(toFailure(error))}`);
    }
  }
  if (!files.length) throw new ProvisoError('unreadable', `No document could be read in ${path}.`, 'Export it again.');
  const documents = files.map(({ document }) => document);
  return { files, documents, unreadFiles, settings: pack.settings, knownVector: vectorFinder(pack.documents) };
}
