import { toIndexed } from '../../core/packs/indexed-document.ts';
import type { Pack } from '../../core/packs/pack.ts';
import { hostedModels } from '../../core/writing/hosting.ts';
import { readWithOriginals } from '../collection.ts';
import { sha256 } from '../models/download.ts';
import { openCollection, type OpenOptions } from '../open.ts';

/** Reads and embeds a folder, a file or another pack. */
export async function makePack(path: string, options: OpenOptions = {}): Promise<Pack> {
  const collection = await readWithOriginals(path, options.onWarning ?? (() => {}));
  // Better that the publisher hears of a faulty setting than that staff do.
  hostedModels(collection.settings.writer);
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
