import { embeddedText } from '../../core/documents/chunks.ts';
import { throwIfCancelled, toFailure } from '../../core/errors.ts';
import { cacheOf } from '../../core/library/entry.ts';
import { DIMENSIONS } from '../../core/models/vectors.ts';
import { vectorFinder } from '../../core/packs/indexed-document.ts';
import type { Correction } from '../../core/versions/types.ts';
import type { AddReport, EngineState } from '../client-types.ts';
import { bytesOf } from '../digest.ts';
import type { Collection } from './collection.ts';
import { Queue } from './queue.ts';
import type { Outcome, ReadDocument, ReadSettings } from './reading.ts';
import { settingsWrites } from './settings-writes.ts';
import type { Shelved } from './shelf.ts';

export type Embed = (text: string, signal: AbortSignal) => Promise<Float32Array>;
export type Progress = NonNullable<EngineState['indexing']>;

/**
 * The files of one addition, from read to stored. Each is searchable by keyword as soon as it is read,
 * and all are embedded side by side, but they are stored in order, each whole or not at all.
 */
export class Batch {
  readonly report: AddReport = { added: [], unchanged: [], failed: [], embeddedChunks: 0, wasCancelled: false };
  private readonly progress: Progress = { file: '', doneChunks: 0, totalChunks: 0 };
  private isFinished = false;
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
    if (this.progress.doneChunks === this.progress.totalChunks) this.onProgress({ ...this.progress, file });
  }

  take(outcome: Outcome, correction?: Correction): void {
    if (outcome.type === 'unchanged') this.report.unchanged.push(outcome.file);
    else if (outcome.type === 'failed') this.report.failed.push({ file: outcome.file, failure: outcome.failure });
    else if (outcome.type === 'settings') void this.closings.run(() => this.adopt(outcome));
    else {
      const opened = this.openings.run(() => this.open(outcome, correction));
      void this.closings.run(() => this.close(outcome, opened, correction));
    }
  }

  async finish(): Promise<AddReport> {
    await this.closings.run(() => (this.isFinished = true));
    return { ...this.report, wasCancelled: this.signal.aborted };
  }

  fail(file: string, error: unknown): void {
    const failure = toFailure(error);
    if (failure.code !== 'cancelled') this.report.failed.push({ file, failure });
  }

  private async adopt(read: ReadSettings): Promise<void> {
    if (this.signal.aborted) return;
    await this.collection.update(settingsWrites(read)).catch((error) => this.fail(`${read.folder}proviso.json`, error));
  }

  private async open(
    read: ReadDocument,
    correction?: Correction,
  ): Promise<{ shelved: Shelved; embedded: Promise<unknown> }> {
    const { file, hash, document, original } = read;
    const { store, shelf, turns } = this.collection;
    throwIfCancelled(this.signal);
    shelf.library.checkRoom(document);
    await store.write([['waiting', file, { original: await bytesOf(original), correction }]]);
    const findKnown = await this.knownVectors(read);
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

  private async close(read: ReadDocument, opened: ReturnType<Batch['open']>, correction?: Correction): Promise<void> {
    const { file } = read;
    const { store, shelf, turns } = this.collection;
    try {
      const { shelved, embedded } = await opened;
      await embedded;
      throwIfCancelled(this.signal);
      await this.collection.save(shelved, await bytesOf(read.original), correction);
      this.report.added.push(file);
    } catch (error) {
      this.fail(file, error);
      // A file that only lacked the models stays waiting, and is finished when they are there.
      if (toFailure(error).code !== 'models') await store.write([['waiting', file]]).catch(() => {});
    }
    await turns.run(() => shelf.drop('unfinished', file));
  }

  private countChunk(file: string): void {
    this.progress.doneChunks++;
    // After a cancellation or a failure, the chunks that were already in a worker still come back.
    if (!this.isFinished) this.onProgress({ ...this.progress, file });
  }

  private embedOnce(text: string): Promise<Float32Array> {
    let vector = this.embedding.get(text);
    if (!vector) {
      vector = this.embed(text, this.signal).then((result) => {
        this.report.embeddedChunks++;
        return result;
      });
      this.embedding.set(text, vector);
    }
    return vector;
  }

  /** Embedded text begins with the title, so only documents of the same title can share any. */
  private async knownVectors({
    file,
    document,
    rows,
  }: ReadDocument): Promise<(text: string) => Float32Array | undefined> {
    const { store, shelf, outdated } = this.collection;
    const { stored, evicted, publisher } = shelf.layers;
    const whole = [...stored.values(), ...evicted.values(), ...publisher.values()].map(({ entry }) => entry);
    const shelved = cacheOf(whole.filter((entry) => entry.document.title === document.title));
    const earlier = outdated.has(file) ? await store.get('documents', file) : undefined;
    const findPacked = vectorFinder([rows, earlier].flatMap((source) => source ?? []));
    return (text) => shelved.get(text) ?? findPacked(text);
  }
}
