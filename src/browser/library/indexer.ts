import type { Exclusion } from '../../core/ingest/exclusions.ts';
import { isSettingsFile } from '../../core/library/settings.ts';
import type { Correction } from '../../core/versions/types.ts';
import type { Versions } from '../../core/versions/versions.ts';
import type { AddReport, IncomingFile } from '../client-types.ts';
import { blobOf } from '../digest.ts';
import { withLock } from '../locks.ts';
import { Batch, type Embed, type Progress } from './batch.ts';
import type { Collection } from './collection.ts';
import { Queue } from './queue.ts';
import type { Reader } from './reader.ts';
import { unreadWrites } from './unread-writes.ts';

export interface IndexerParts {
  collection: Collection;
  reader: Reader;
  embed: Embed;
  versions(): Versions;
  /** Shared by the tabs that are adding files. Whoever can have it alone knows that waiting files were abandoned. */
  lockName: string;
  onProgress(progress: Progress | null): void;
}

export type Source = IncomingFile & { correction?: Correction; isSamples?: boolean };

/** Adds files to the collection, one batch at a time. */
export class Indexer {
  private readonly batches = new Queue();
  private stopper = new AbortController();
  private unfinished = 0;

  constructor(private readonly parts: IndexerParts) {}

  add(files: readonly Source[]): Promise<AddReport> {
    const { signal } = this.stopper;
    const { lockName, onProgress, reader } = this.parts;
    if (!this.unfinished++) onProgress({ file: files[0]?.file ?? '', doneChunks: 0, totalChunks: 0 });
    return this.batches
      .run(() => withLock(lockName, { mode: 'shared' }, () => this.index(files, signal)))
      .finally(() => {
        if (--this.unfinished) return;
        reader.rest();
        onProgress(null);
      });
  }

  cancel(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
  }

  /** What a closed tab left waiting, and what an earlier release stored. Pass them to `add`. */
  async leftovers(): Promise<Source[]> {
    if (this.unfinished) return [];
    const { store, outdated } = this.parts.collection;
    const waiting = await withLock(this.parts.lockName, { ifAvailable: true }, async (isAlone) =>
      isAlone ? [...(await store.entries('waiting'))] : [],
    );
    const sources = new Map<string, Source>();
    for (const file of outdated) {
      const original = await store.get('originals', file);
      if (original) sources.set(file, { file, content: blobOf(original) });
    }
    for (const [file, { original, correction }] of waiting)
      sources.set(file, { file, correction, content: blobOf(original) });
    return [...sources.values()];
  }

  /** What a new version would be called, for the document at `path` or for each that came from the archive there. */
  private successorsUnder(path: string): [file: string, next: { file: string; correction: Correction }][] {
    const versions = this.parts.versions();
    const namesakes = versions.documents.filter(({ file }) => `${file}/`.startsWith(`${path}/`));
    return namesakes.map(({ file }) => [file, versions.asNewVersion(file)]);
  }

  private async index(files: readonly Source[], signal: AbortSignal): Promise<AddReport> {
    const { collection, reader, embed, onProgress } = this.parts;
    const batch = new Batch(collection, embed, signal, onProgress);
    await collection.sync();
    const hashes = new Map([...collection.shelf.layers.stored].map(([file, { hash }]) => [file, hash]));
    const exclusions: Exclusion[] = [];
    const settingsFirst = [...files].sort((a, b) => +isSettingsFile(b.file) - +isSettingsFile(a.file));
    for (const source of settingsFirst) {
      if (signal.aborted) break;
      const { file, content, isSamples } = source;
      const successors = source.isNewVersion ? this.successorsUnder(file) : [];
      const newNames = new Map(successors.map(([name, next]) => [name, next.file]));
      batch.announce(file);
      await reader
        .read({ file, content, isSamples, hashes, newNames, exclusions }, signal, (outcome) => {
          if (outcome.type === 'settings' && isSettingsFile(file))
            exclusions.push({ folder: outcome.folder, patterns: outcome.settings.exclude });
          if (outcome.type !== 'document') return batch.take(outcome);
          hashes.set(outcome.file, outcome.hash);
          const [, successor = source] = successors.find(([, next]) => next.file === outcome.file) ?? [];
          batch.take(outcome, successor.correction);
        })
        .catch((error: unknown) => batch.fail(file, error));
    }
    const report = await batch.finish();
    // Leftovers that were cancelled, or proved unreadable or already stored, must not come back at every start.
    const kept = new Set(report.failed.filter(({ failure }) => failure.code === 'models').map(({ file }) => file));
    const settled = files.filter(({ file }) => !kept.has(file));
    await collection.store.write(settled.map(({ file }) => ['waiting', file])).catch(() => {});
    const given = files.map(({ file }) => file);
    const unread = unreadWrites(collection.unread.keys(), given, report);
    if (unread.length) await collection.update(unread).catch(() => {});
    return report;
  }
}
