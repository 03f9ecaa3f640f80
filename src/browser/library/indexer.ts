import { isSettingsFile } from '../../core/library/settings.ts';
import type { Versions } from '../../core/versions/versions.ts';
import type { AddReport, Clash, Decision, IncomingFile } from '../client-types.ts';
import { withLock } from '../locks.ts';
import { randomId } from '../site-names.ts';
import { Addition } from './addition.ts';
import { Batch, type Embed, type Progress } from './batch.ts';
import type { Collection } from './collection.ts';
import { recogniseSamples, type SiteContents } from './pack-origin.ts';
import { Queue } from './queue.ts';
import { readOne, type Reader } from './read-one.ts';
import { Unpacking } from './unpacking.ts';
import { unreadWrites } from './unread-writes.ts';
import { dropWaiting, listWaiting, storeWaiting, type GivenFile } from './waiting.ts';

export interface IndexerParts {
  collection: Collection;
  reader: Reader;
  embed: Embed;
  versions(): Versions;
  /** Resolves once every document that the library has is on the shelf. */
  prepare(): Promise<SiteContents>;
  /** With an addition's name after it, held by the tab that works on that addition. */
  lockName: string;
  onProgress(progress: Progress | null): void;
  /** `decide` must follow. Null once it has. */
  onClashes(clashes: Clash[] | null): void;
}

export interface Resumption {
  /** Resolves when the tab that began the addition has finished it or gone. */
  isFree: Promise<unknown>;
  /** Nothing if that tab finished it. */
  report: Promise<AddReport | undefined>;
}

/** Adds files to the collection, one addition at a time. */
export class Indexer {
  private readonly arrivals = new Queue();
  private readonly additions = new Queue();
  /** Those that this tab works on or waits for. */
  private readonly watched = new Map<string, Promise<unknown>>();
  private stopper = new AbortController();
  private unfinished = 0;
  private answer?: (decision: Decision) => void;

  constructor(private readonly parts: IndexerParts) {}

  /** `onStored` tells that a reload would no longer lose the files. */
  add(files: readonly IncomingFile[], onStored?: () => void): Promise<AddReport> {
    const { signal } = this.stopper;
    const id = randomId();
    return this.showing(files, () =>
      this.holding(id, async () => {
        const given = await this.arrivals.run(() => storeWaiting(this.parts.collection.store, id, files));
        onStored?.();
        return this.additions.run(() => this.index(id, given, signal));
      }),
    );
  }

  /** Takes up what a reloaded or closed tab left waiting, and what only lacked the models. */
  async resume(): Promise<Resumption[]> {
    const { store } = this.parts.collection;
    const ids = [...(await listWaiting(store)).keys()].filter((id) => !this.watched.has(id));
    return ids.map((id) => {
      let onFree: (value?: unknown) => void;
      const isFree = new Promise((resolve) => (onFree = resolve));
      const report = this.holding(id, async () => {
        const given = (await listWaiting(store).finally(onFree)).get(id);
        const { signal } = this.stopper;
        return given && this.showing(given, () => this.additions.run(() => this.index(id, given, signal)));
      });
      return { isFree, report };
    });
  }

  async whenIdle(): Promise<void> {
    while (this.watched.size) await Promise.allSettled(this.watched.values());
  }

  decide(decision: Decision): void {
    this.answer?.(decision);
  }

  cancel(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
    this.decide({ choice: 'skip' });
  }

  private holding<Value>(id: string, task: () => Promise<Value>): Promise<Value> {
    const work = withLock(this.parts.lockName + id, {}, task).finally(() => this.watched.delete(id));
    this.watched.set(id, work);
    return work;
  }

  private showing(files: readonly IncomingFile[], task: () => Promise<AddReport>): Promise<AddReport> {
    const { onProgress, reader } = this.parts;
    if (!this.unfinished++) onProgress({ file: files[0]?.file ?? '', doneChunks: 0, totalChunks: 0 });
    return task().finally(() => {
      if (--this.unfinished) return;
      reader.rest();
      onProgress(null);
    });
  }

  private ask(clashes: Clash[]): Promise<Decision> {
    return new Promise<Decision>((resolve) => {
      this.answer = resolve;
      this.parts.onClashes(clashes);
    }).finally(() => this.parts.onClashes(null));
  }

  private async index(id: string, files: readonly GivenFile[], signal: AbortSignal): Promise<AddReport> {
    const { collection, reader, embed, versions, prepare, onProgress } = this.parts;
    await collection.sync();
    const site = await prepare();
    if (site.samples) await recogniseSamples(collection, site.samples).catch(() => {});
    const batch = new Batch(collection, embed, signal, onProgress);
    const addition = new Addition({
      ...{ collection, batch, signal, versions },
      readAs: async (file, read) =>
        file === read.file ? read : { ...(await readOne(reader, file, read.original, signal)), rows: read.rows },
      ask: (clashes) => this.ask(clashes),
    });
    const unpacking = new Unpacking(collection, addition, site);
    const { exclusions } = unpacking;
    const published = [...collection.shelf.layers.publisher].map(([file, { hash }]) => [file, hash] as const);
    const hashes = new Map([...published, ...collection.hashes]);
    for (const given of files.toSorted((a, b) => +isSettingsFile(b.file) - +isSettingsFile(a.file))) {
      if (signal.aborted) break;
      const { file, content } = given;
      batch.announce(file);
      const isWhole = await reader
        .read(
          { file, content, hashes, exclusions },
          signal,
          (outcome) => unpacking.take(given, outcome),
          (scan) => batch.countPages(scan),
        )
        .then(
          () => true,
          (error: unknown) => addition.fail(file, error) ?? false,
        );
      unpacking.close(given, isWhole);
    }
    if (!signal.aborted) await unpacking.finish();
    const report = await addition.finish();

    // An addition that only lacked the models stays waiting, and is finished when they are there.
    if (!report.failed.some(({ failure }) => failure.code === 'models')) await dropWaiting(collection.store, id, files);
    const given = files.map(({ file }) => file);
    const writes = unreadWrites(collection.unread.keys(), given, report);
    if (writes.length) await collection.apply([{ subject: '', expects: [], writes }]).catch(() => {});
    return report;
  }
}
