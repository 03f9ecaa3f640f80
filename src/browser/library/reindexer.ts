import { embeddedText } from '../../core/documents/chunks.ts';
import { toFailure } from '../../core/errors.ts';
import { DIMENSIONS, rowOf } from '../../core/models/vectors.ts';
import { isCurrent, toIndexed, vectorFinder, type IndexedDocument } from '../../core/packs/indexed-document.ts';
import type { PackedDocument } from '../../core/packs/pack.ts';
import { blobOf } from '../digest.ts';
import type { Embed, Progress } from './batch.ts';
import type { Collection, KeptLayer } from './collection.ts';
import { applyEdits } from './edits.ts';
import { readOne, type Reader } from './read-one.ts';
import type { Shelved } from './shelf.ts';

export interface ReindexerParts {
  collection: Collection;
  reader: Reader;
  embed: Embed;
  /** The documents of the site's pack, with their originals. */
  published(): Promise<PackedDocument[]>;
  onProgress(progress: Progress | null): void;
}

const LAYERS: KeptLayer[] = ['publisher', 'stored'];
/** The user did not ask for this work, and has nothing to gain by stopping it. */
const UNSTOPPED = new AbortController().signal;

/**
 * Brings up to date what another release indexed. All originals are read first, so that every document answers by
 * keyword while the embedding goes on. It changes no original, name or correction.
 */
export class Reindexer {
  private reading?: Promise<void>;
  private embedding?: Promise<void>;

  constructor(private readonly parts: ReindexerParts) {}

  /** Resolves once all that can be read is on the shelf. The embedding carries on after that. */
  async run(): Promise<void> {
    if (this.unread().length) this.reading ??= this.readAll().finally(() => (this.reading = undefined));
    const { reading } = this;
    await reading;
    if (this.unembedded().length) this.embedding ??= this.embedAll();
    else if (reading && !this.embedding) this.parts.onProgress(null);
  }

  /** Has the next run try again the originals that could not be read. */
  forgetFailures(): void {
    for (const layer of LAYERS)
      for (const outdated of this.parts.collection.outdated[layer].values()) delete outdated.failure;
  }

  private unread(): [KeptLayer, string][] {
    const { outdated } = this.parts.collection;
    return LAYERS.flatMap((layer) =>
      [...outdated[layer]].filter(([, { failure }]) => !failure).map(([file]): [KeptLayer, string] => [layer, file]),
    );
  }

  private unembedded(): [KeptLayer, Shelved][] {
    const { layers } = this.parts.collection.shelf;
    return LAYERS.flatMap((layer) =>
      [...layers[layer].values()]
        .filter(({ lacksVectors }) => lacksVectors)
        .map((shelved): [KeptLayer, Shelved] => [layer, shelved]),
    );
  }

  private async readAll(): Promise<void> {
    const { collection, reader, published, onProgress } = this.parts;
    let pack: Promise<PackedDocument[]> | undefined;
    const kept = async (layer: KeptLayer, file: string): Promise<[Uint8Array?, IndexedDocument?]> => {
      if (layer === 'stored')
        return collection.store.change(({ get }) => Promise.all([get('originals', file), get('documents', file)]));
      const packed = (await (pack ??= published())).find((document) => document.file === file);
      return [packed?.original, packed];
    };
    for (let unread = this.unread(); unread.length; unread = this.unread()) {
      for (const [layer, file] of unread) {
        const outdated = collection.outdated[layer].get(file);
        if (!outdated) continue;
        onProgress({ file, doneChunks: 0, totalChunks: 0, isReindexing: true });
        try {
          const [original = new Uint8Array(), indexed] = await kept(layer, file);
          const { document, hash } = await readOne(reader, file, blobOf(original), UNSTOPPED);
          const findKnown = vectorFinder(indexed ? [indexed] : []);
          const vectors = new Float32Array(document.chunks.length * DIMENSIONS);
          document.chunks.forEach((chunk, row) =>
            vectors.set(findKnown(embeddedText(document, chunk)) ?? [], row * DIMENSIONS),
          );
          await collection.turns.run(() => {
            if (collection.outdated[layer].get(file) !== outdated) return;
            collection.shelf.put(layer, { entry: { document, vectors }, hash, lacksVectors: true });
            collection.outdated[layer].delete(file);
          });
        } catch (error) {
          outdated.failure = toFailure(error);
        }
      }
    }
    reader.rest();
  }

  private async embedAll(): Promise<void> {
    const { onProgress } = this.parts;
    const chunksOf = ({ entry }: Shelved): number => entry.document.chunks.length;
    const progress = { file: '', doneChunks: 0, totalChunks: 0, isReindexing: true };
    try {
      for (let queue = this.unembedded(); queue.length; queue = this.unembedded()) {
        progress.totalChunks += queue.reduce((sum, [, shelved]) => sum + chunksOf(shelved), 0);
        for (const [layer, shelved] of queue) {
          const done = progress.doneChunks + chunksOf(shelved);
          progress.file = shelved.entry.document.file;
          onProgress({ ...progress });
          await this.embed(layer, shelved, () => onProgress({ ...progress, doneChunks: ++progress.doneChunks }));
          progress.doneChunks = done;
        }
      }
    } catch {
      // The models report their own failure, and the next run carries on from here.
    }
    this.embedding = undefined;
    onProgress(null);
  }

  private async embed(layer: KeptLayer, shelved: Shelved, onChunk: () => void): Promise<void> {
    const { collection, embed } = this.parts;
    const { entry, hash } = shelved;
    const { document, vectors } = entry;
    const { file } = document;
    const stored = layer === 'stored' ? await collection.store.get('documents', file) : undefined;
    if (collection.shelf.layers[layer].get(file) !== shelved) return;
    // Another tab may have got there first.
    const findKnown = vectorFinder(stored && isCurrent(stored) ? [stored] : []);
    const results = await Promise.allSettled(
      document.chunks.map(async (chunk, row) => {
        const text = embeddedText(document, chunk);
        if (!rowOf(vectors, row).some(Boolean))
          vectors.set(findKnown(text) ?? (await embed(text, UNSTOPPED)), row * DIMENSIONS);
        onChunk();
      }),
    );
    for (const result of results) if (result.status === 'rejected') throw result.reason;
    delete shelved.lacksVectors;
    if (layer !== 'stored') return;
    // If it cannot be stored it still answers, and is embedded again at the next start.
    await applyEdits(collection.store, [
      { subject: file, expects: [['hashes', file, hash]], writes: [['documents', file, toIndexed(entry, hash)]] },
    ]).catch(() => {});
  }
}
