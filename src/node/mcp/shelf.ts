import { setTimeout } from 'node:timers/promises';
import { describeFailure, throwIfCancelled, toFailure, type Cancellation } from '../../core/errors.ts';
import { Versions } from '../../core/versions/versions.ts';
import type { Collection } from '../collection.ts';
import { openCollection, type OpenOptions, type Policies } from '../open.ts';

/** Hosts give up on a call after a minute, and the answer itself needs some of that. */
const PATIENCE_MILLISECONDS = 40_000;
/** A task's pace says little until it has run this long. */
const WARM_UP_MILLISECONDS = 3_000;
const POLL_MILLISECONDS = 50;

export type Readiness = { policies: Policies } | { policies?: undefined; excuse: string };

/** The policies behind a server: readable at once, and indexed in the background. */
export class Shelf {
  readonly versions: Promise<Versions>;
  private policies?: Policies;
  private failure?: string;
  private progress = { task: 'Starting', done: 0, total: 0, since: performance.now() };

  constructor(
    private readonly collection: Promise<Collection>,
    private readonly options: Omit<OpenOptions, 'onProgress'> = {},
    private readonly patience = PATIENCE_MILLISECONDS,
  ) {
    this.versions = collection.then(({ documents, settings }) => new Versions(documents, settings.documents));
    // Whoever supplied the collection reports that it cannot be read.
    this.versions.then(() => this.index()).catch(() => {});
  }

  /** The indexed policies, or why they cannot be had yet. It waits only while the wait is likely to pay. */
  async ready(signal?: Cancellation): Promise<Readiness> {
    const deadline = performance.now() + this.patience;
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
    try {
      this.policies = await openCollection(await this.collection, { ...this.options, onProgress });
    } catch (error) {
      this.failure = describeFailure(toFailure(error));
      this.options.onWarning?.(this.failure);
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
