import { strToU8 } from 'fflate';
import { ProvisoError } from '../../core/errors.ts';
import { toIndexed } from '../../core/packs/indexed-document.ts';
import { readPack, writePack, type Pack, type PackedDocument } from '../../core/packs/pack.ts';
import { digestOf } from '../digest.ts';
import type { Collection } from '../library/collection.ts';
import type { SitePack } from './site-pack.ts';

export async function originalOf(
  file: string,
  { shelf, store }: Collection,
  pack: SitePack,
): Promise<Uint8Array | undefined> {
  const layer = shelf.find(file)?.layer;
  if (layer === 'publisher') return pack.original(file);
  return layer === 'unfinished' ? (await store.get('waiting', file))?.original : store.get('originals', file);
}

/** Every whole document, the publisher's and the user's, with all corrections. */
export async function exportPack(
  collection: Collection,
  pack: SitePack,
  about: Pick<Pack, 'settings' | 'unreadFiles'>,
): Promise<Uint8Array> {
  const { shelf, store } = collection;
  const published = shelf.layers.publisher.size ? readPack(await pack.bytes()).documents : [];
  const documents = new Map<string, PackedDocument>(published.map((packed) => [packed.file, packed]));
  for (const [file, { entry, hash }] of [...shelf.layers.evicted, ...shelf.layers.stored]) {
    const original = await store.get('originals', file);
    if (original) documents.set(file, { ...toIndexed(entry, hash), original });
    else {
      // The browser has thrown the original away, so its text is all that can be saved.
      const text = strToU8(entry.document.text);
      const name = ['markdown', 'text'].includes(entry.document.format) ? file : `${file}.md`;
      const renamed = { ...entry, document: { ...entry.document, file: name } };
      documents.set(name, { ...toIndexed(renamed, await digestOf(text)), original: text });
    }
  }
  if (!documents.size) throw new ProvisoError('usage', 'There is nothing to export.', 'Add documents first.');
  return writePack({
    createdAt: new Date().toISOString(),
    ...about,
    documents: [...documents.values()],
  });
}
