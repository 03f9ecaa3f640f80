// A tab's library with no browser: IndexedDB is faked, files are read in this thread, and the embedder counts.
import 'fake-indexeddb/auto';
import type { AddReport } from '../../src/browser/client-types.ts';
import { Collection } from '../../src/browser/library/collection.ts';
import { Database } from '../../src/browser/library/database.ts';
import { Indexer, type IndexerParts } from '../../src/browser/library/indexer.ts';
import { readIncoming } from '../../src/browser/library/reading.ts';
import { DIMENSIONS, normalise } from '../../src/core/models/vectors.ts';

export function fakeVector(text: string): Float32Array {
  const seed = [...text].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 100_003, 1);
  return normalise(Float32Array.from({ length: DIMENSIONS }, (_, at) => Math.sin(seed * (at + 1))));
}

export interface FakeTab {
  collection: Collection;
  indexer: Indexer;
  /** Each text that reached the embedder. */
  embedded: string[];
  add(files: Record<string, string | Uint8Array>, options?: { isNewVersion: boolean }): Promise<AddReport>;
  texts(): Record<string, string>;
}

export async function openFakeTab(name: string, parts: Partial<IndexerParts> = {}): Promise<FakeTab> {
  const collection = new Collection(new Database(name), { onChange() {}, onWrite() {}, onEvicted() {} });
  const { library } = collection.shelf;
  const embedded: string[] = [];
  const indexer = new Indexer({
    collection,
    reader: {
      async read(request, _, onOutcome) {
        for await (const outcome of readIncoming(request)) onOutcome(outcome);
      },
      rest() {},
    },
    embed: async (text) => (embedded.push(text), fakeVector(text)),
    versions: () => library.versions,
    lockName: name,
    onProgress() {},
    ...parts,
  });
  await collection.sync();
  await indexer.add(await indexer.leftovers());
  return {
    collection,
    indexer,
    embedded,
    add: (files, options) =>
      indexer.add(
        Object.entries(files).map(([file, content]) => ({
          file,
          content: new Blob([Buffer.from(content)]),
          ...options,
        })),
      ),
    texts: () => Object.fromEntries(library.documents.map(({ file, text }) => [file, text])),
  };
}
