import { toIndexed } from '../../core/packs/indexed-document.ts';
import type { Pack } from '../../core/packs/pack.ts';
import type { Collection } from '../collection.ts';
import { sha256 } from '../models/download.ts';
import { openCollection, type OpenOptions } from '../open.ts';
import { readFiles, type ReadFile } from '../read-documents.ts';
import { readSettings } from '../source-files.ts';
import { isPackFile, readPackFile } from './pack-file.ts';

async function readWithOriginals(
  path: string,
  warn: (message: string) => void,
): Promise<Collection & { files: ReadFile[] }> {
  if (await isPackFile(path)) return readPackFile(path, warn);
  const settings = await readSettings(path);
  const files: ReadFile[] = [];
  const unreadFiles: string[] = [];
  for await (const result of readFiles(path, warn)) {
    if ('document' in result) files.push(result);
    else unreadFiles.push(result.file);
  }
  return { files, settings, unreadFiles, documents: files.map(({ document }) => document) };
}

/** Reads and embeds a folder, a file or another pack. */
export async function makePack(path: string, options: OpenOptions = {}): Promise<Pack> {
  const collection = await readWithOriginals(path, options.onWarning ?? (() => {}));
  const { library, settings } = await openCollection(collection, options);
  const documents = collection.files.flatMap(({ file, bytes }) => {
    const entry = library.get(file);
    return entry ? [{ ...toIndexed(entry, sha256(bytes)), original: bytes }] : [];
  });
  const leftOut = collection.files.map(({ file }) => file).filter((file) => !library.get(file));
  return {
    createdAt: new Date().toISOString(),
    settings,
    unreadFiles: [...collection.unreadFiles, ...leftOut],
    documents,
  };
}
