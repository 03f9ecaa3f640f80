import { setImmediate, setTimeout } from 'node:timers/promises';
import { describeFailure, throwIfCancelled, toFailure, type Cancellation } from '../../core/errors.ts';
import { Library } from '../../core/library/library.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { Models } from '../../core/models/types.ts';
import { DIMENSIONS } from '../../core/models/vectors.ts';
import { Versions } from '../../core/versions/versions.ts';
import type { Collection, Warn } from '../collection.ts';
import { openCollection, type OpenOptions, type Policies } from '../open.ts';

/** Hosts give up on a call after a minute, and the answer itself needs some of that. */
const PATIENCE_MILLISECONDS = 40_000;
/** A task's pace says little until it has run this long. */
const WARM_UP_MILLISECONDS = 3_000;
const POLL_MILLISECONDS = 50;

export type Readiness = { policies: Policies } | { policies?: undefined; excuse: string };

export interface IndexingOptions {
  getModels(onProgress: OpenOptions['onProgress']): Promise<Models>;
  onWarning: Warn;
  /** In milliseconds. */
  patience?: number;
}

/** One state of the policies behind a server: readable at once, and indexed in the background. */
export class Indexing {
  readonly versions: Versions;
  readonly settings: PublisherSettings;
  private policies?: Policies;
  private stopgap?: Promise<Library>;
  private failure?: string;
  private progress = { task: 'Starting', done: 0, total: 0, since: performance.now() };
  private readonly stopper = new AbortController();

  constructor(
    private readonly collection: Collection,
    private readonly options: IndexingOptions,
  ) {
    this.settings = collection.settings;
    this.versions = new Versions(collection.documents, this.settings.documents);
    void this.index();
  }

  stop(): void {
    this.stopper.abort();
  }

  /** Every document with blank vectors, so that a search by keyword misses none for being late in the queue. */
  keywordLibrary(): Promise<Library> {
    return (this.stopgap ??= (async () => {
      const library = new Library();
      for (const document of this.collection.documents) {
        library.set({ document, vectors: new Float32Array(document.chunks.length * DIMENSIONS) });
        await setImmediate();
      }
      library.correct(this.settings.documents);
      return library;
    })());
  }

  /** The indexed policies, or why they cannot be had yet. It waits only while the wait is likely to pay. */
  async ready(signal?: Cancellation): Promise<Readiness> {
    const deadline = performance.now() + (this.options.patience ?? PATIENCE_MILLISECONDS);
    // The connection that the models' download lacked may be there now.
    if (this.failure) void this.index();
    while (!this.policies && !this.failure && performance.now() + this.timeLeft() < deadline) {
      throwIfCancelled(signal);
      await setTimeout(POLL_MILLISECONDS);
    }
    return this.policies ? { policies: this.policies } : { excuse: this.failure ?? this.describeProgress() };
  }

  private async index(): Promise<void> {
    this.failure = undefined;
    const onProgress = (task: string, done: number, total: number): void => {
      this.progress = {
        task,
        done,
        total,
        since: task === this.progress.task ? this.progress.since : performance.now(),
      };
    };
    const { getModels, onWarning } = this.options;
    const { signal } = this.stopper;
    try {
      const models = await getModels(onProgress);
      this.policies = await openCollection(this.collection, { models, onProgress, onWarning, signal });
      this.stopgap = undefined;
    } catch (error) {
      if (signal.aborted) return void (this.failure = 'The policies have just changed. Try again.');
      this.failure = describeFailure(toFailure(error));
      onWarning(this.failure);
    }
  }

  /** In milliseconds, for the present task; zero when unknown. */
  private timeLeft(): number {
    const { done, total, since } = this.progress;
    const elapsed = performance.now() - since;
    return done && elapsed > WARM_UP_MILLISECONDS ? (elapsed / done) * (total - done) : 0;
  }

  private describeProgress(): string {
    const { task, done, total } = this.progress;
    const seconds = Math.ceil(this.timeLeft() / 1000);
    const state = total ? ` (${task}: ${done} of ${total})` : '';
    return `The policies are still being indexed${state}. Try again ${seconds ? `in about ${seconds} seconds` : 'shortly'}.`;
  }
}
