import { open, readFile, stat } from 'node:fs/promises';
import { readDocument } from '../../core/documents/read.ts';
import { describeFailure, ProvisoError, toFailure } from '../../core/errors.ts';
import { vectorFinder } from '../../core/packs/indexed-document.ts';
import { isPack } from '../../core/packs/pack-index.ts';
import { checkPackSize, readPack } from '../../core/packs/pack.ts';
import type { Collection } from '../collection.ts';
import type { ReadFile } from '../read-documents.ts';

export async function isPackFile(path: string): Promise<boolean> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return false;
  const file = await open(path).catch(() => undefined);
  try {
    return isPack(path, (await file?.read(Buffer.alloc(100), 0, 100))?.buffer ?? new Uint8Array());
  } finally {
    await file?.close();
  }
}

/** Each original is read again, so that what is cited is what the file says, whoever made the pack. */
export async function readPackFile(
  path: string,
  warn: (message: string) => void,
): Promise<Collection & { files: ReadFile[] }> {
  checkPackSize((await stat(path)).size);
  const pack = readPack(await readFile(path));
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
