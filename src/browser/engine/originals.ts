import { strToU8 } from 'fflate';
import { ProvisoError } from '../../core/errors.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { IndexedDocument } from '../../core/packs/indexed-document.ts';
import { writePack, type PackedDocument } from '../../core/packs/pack.ts';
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

/** No release takes this for its own work, so each reads the original. */
const NOT_INDEXED: Omit<IndexedDocument, 'file' | 'hash'> = {
  parser: 0,
  embedder: '',
  document: '',
  vectors: new Uint8Array(),
};

/** As they are stored, and not as they are shelved: those that wait to be read or embedded again belong too. */
async function ownDocuments({ shelf, store, hashes }: Collection): Promise<PackedDocument[]> {
  const documents: PackedDocument[] = [];
  for (const { document } of [...shelf.layers.evicted.values()].map(({ entry }) => entry)) {
    // The browser has thrown the original away, so its text is all that can be saved.
    const original = strToU8(document.text);
    const file = ['markdown', 'text'].includes(document.format) ? document.file : `${document.file}.md`;
    documents.push({ ...NOT_INDEXED, file, original, hash: await digestOf(original) });
  }
  for (const file of [...hashes.keys()]) {
    const [hash, indexed, original] = await store.change(({ get }) =>
      Promise.all([get('hashes', file), get('documents', file), get('originals', file)]),
    );
    if (hash && original) documents.push({ ...(indexed ?? NOT_INDEXED), file, hash, original });
  }
  return documents;
}

/** Every document, the publisher's and the user's, with all corrections, and a note of which are the publisher's. */
export async function exportPack(
  collection: Collection,
  pack: SitePack,
  settings: PublisherSettings,
): Promise<Uint8Array> {
  const own = new Map((await ownDocuments(collection)).map((packed) => [packed.file, packed]));
  const theirs = (await pack.documents()).filter(({ file }) => !own.has(file));
  if (!own.size && !theirs.length)
    throw new ProvisoError('usage', 'There is nothing to export.', 'Add documents first.');
  const files = theirs.map(({ file }) => file);
  const ownCorrections = Object.fromEntries(
    Object.entries(collection.corrections).filter(([file]) => files.includes(file)),
  );
  const exported = new Set([...own.keys(), ...files]);
  const documents = Object.fromEntries(Object.entries(settings.documents).filter(([file]) => exported.has(file)));
  return writePack({
    createdAt: new Date().toISOString(),
    settings: { ...settings, documents },
    unreadFiles: [...collection.unread.keys()],
    documents: [...theirs, ...own.values()],
    ...(pack.settings && { published: { files, ownCorrections } }),
  });
}
