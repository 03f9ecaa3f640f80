import { embeddedText } from '../../core/documents/chunks.ts';
import { throwIfCancelled } from '../../core/errors.ts';
import { cacheOf } from '../../core/library/entry.ts';
import { DIMENSIONS } from '../../core/models/vectors.ts';
import { vectorFinder } from '../../core/packs/indexed-document.ts';
import type { EngineState, ScanProgress } from '../client-types.ts';
import { bytesOf } from '../digest.ts';
import type { Collection } from './collection.ts';
import type { Applied, Edit } from './edits.ts';
import { Queue } from './queue.ts';
import type { ReadDocument } from './reading.ts';
import type { Shelved } from './shelf.ts';

export type Embed = (text: string, signal: AbortSignal) => Promise<Float32Array>;
export type Progress = NonNullable<EngineState['indexing']>;

/**
 * The documents of one addition, from read to stored. Each is searchable by keyword as soon as it is read,
 * and all are embedded side by side, but they are stored in order, each whole or not at all.
 */
export class Batch {
  embeddedChunks = 0;
  private readonly progress: Progress = { file: '', doneChunks: 0, totalChunks: 0 };
  private unstored = 0;
  private readonly openings = new Queue();
  private readonly closings = new Queue();
  private readonly embedding = new Map<string, Promise<Float32Array>>();

  constructor(
    private readonly collection: Collection,
    private readonly embed: Embed,
    private readonly signal: AbortSignal,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  /** Names the file being read, unless one is being embedded. */
  announce(file: string): void {
    this.progress.scan = undefined;
    if (this.progress.doneChunks === this.progress.totalChunks) this.onProgress({ ...this.progress, file });
  }

  countPages(scan: ScanProgress): void {
    this.progress.scan = scan.donePages < scan.totalPages ? scan : undefined;
    this.onProgress({ ...this.progress, file: scan.file });
  }

  /** `edit` is what else must hold and change as the document is stored. */
  store(read: ReadDocument, edit: Edit): Promise<Applied> {
    const { shelf, turns } = this.collection;
    this.unstored++;
    const opened = this.openings.run(() => this.open(read));
    return this.closings.run(async () => {
      try {
        const { shelved, embedded } = await opened;
        await embedded;
        throwIfCancelled(this.signal);
        return await this.collection.save(shelved, await bytesOf(read.original), edit);
      } finally {
        this.unstored--;
        await turns.run(() => shelf.drop('unfinished', read.file));
      }
    });
  }

  private async open(read: ReadDocument): Promise<{ shelved: Shelved; embedded: Promise<unknown> }> {
    const { file, hash, document } = read;
    const { shelf, turns } = this.collection;
    throwIfCancelled(this.signal);
    const findKnown = this.knownVectors(read);
    const vectors = new Float32Array(document.chunks.length * DIMENSIONS);
    const shelved = { hash, entry: { document, vectors } };
    await turns.run(() => shelf.put('unfinished', shelved));
    this.progress.totalChunks += document.chunks.length;
    const embedded = Promise.all(
      document.chunks.map(async (chunk, row) => {
        const text = embeddedText(document, chunk);
        vectors.set(findKnown(text) ?? (await this.embedOnce(text)), row * DIMENSIONS);
        this.countChunk(file);
      }),
    );
    // It is awaited only when its turn comes.
    embedded.catch(() => {});
    return { shelved, embedded };
  }

  private countChunk(file: string): void {
    this.progress.doneChunks++;
    // After a cancellation or a failure, the chunks that were already in a worker still come back.
    if (this.unstored) this.onProgress({ ...this.progress, file });
  }

  private embedOnce(text: string): Promise<Float32Array> {
    let vector = this.embedding.get(text);
    if (!vector) {
      vector = this.embed(text, this.signal).then((result) => {
        this.embeddedChunks++;
        return result;
      });
      this.embedding.set(text, vector);
    }
    return vector;
  }

  /** Embedded text begins with the title, so only documents of the same title can share any. */
  private knownVectors({ document, rows }: ReadDocument): (text: string) => Float32Array | undefined {
    const { stored, evicted, publisher } = this.collection.shelf.layers;
    const alike = [...stored.values(), ...evicted.values(), ...publisher.values()].filter(
      // A publisher's document has no rows at all until that piece of the pack has come.
      ({ entry, lacksVectors }) => !lacksVectors && entry.vectors.length && entry.document.title === document.title,
    );
    const shelved = cacheOf(alike.map(({ entry }) => entry));
    const findPacked = vectorFinder(rows ? [rows] : []);
    return (text) => shelved.get(text) ?? findPacked(text);
  }
}
