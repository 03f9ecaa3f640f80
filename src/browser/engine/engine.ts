import { ask, checkQuestion } from '../../core/answers/ask.ts';
import type { AskOptions } from '../../core/answers/options.ts';
import type { Answer } from '../../core/answers/types.ts';
import { today } from '../../core/english/dates.ts';
import { mayHoldPolicy, type FailedFile } from '../../core/formats/expand.ts';
import { describeFailure, throwIfCancelled, toFailure, type Failure } from '../../core/errors.ts';
import type { Library } from '../../core/library/library.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { AddReport, IncomingFile } from '../client-types.ts';
import type { Progress } from '../library/batch.ts';
import { Collection } from '../library/collection.ts';
import { Indexer, type Source } from '../library/indexer.ts';
import { WorkerReader } from '../library/reader.ts';
import type { Store } from '../library/store.ts';
import type { ModelService } from '../models/model-service.ts';
import { nameOnSite } from '../site-names.ts';
import type { SiteFiles } from '../site/site-files.ts';
import { OfflineCopy } from './offline-copy.ts';
import { SitePack } from './site-pack.ts';
import { paced, type EnginePatch, type Notices } from './state.ts';
import { KeywordBacklog } from './keyword-backlog.ts';

export interface EngineParts {
  files: SiteFiles;
  models: ModelService;
  store: Store;
  notices: Notices;
  tell(patch: EnginePatch): void;
}

const EVICTED: Failure = {
  code: 'storage',
  message: "The browser has cleared this site's storage. Your documents still answer, but only until this tab closes.",
  remedy: 'Add them again, or export the library now.',
};

/** One tab's library and models, and the questions put to them. */
export class Engine {
  readonly collection: Collection;
  readonly pack: SitePack;
  readonly indexer: Indexer;
  private readonly offlineCopy: OfflineCopy;
  private readonly keywords: KeywordBacklog;
  private progress: Progress | null = null;
  private isOpen = false;
  private isReported = false;
  private appliedCorrections = '{}';

  constructor(readonly parts: EngineParts) {
    const { files, models, store, notices, tell } = parts;
    const otherTabs = new BroadcastChannel(nameOnSite(files.siteUrl, 'changes'));
    otherTabs.onmessage = paced(() => this.sync(), 50);
    const reportSoon = paced(() => (this.isOpen ? this.report() : undefined), 200);
    this.collection = new Collection(store, {
      onChange: () => {
        this.isReported = false;
        reportSoon();
      },
      onWrite: () => otherTabs.postMessage(null),
      onEvicted: (hadDocuments) => notices.set('evicted', hadDocuments ? EVICTED : undefined),
    });
    this.keywords = new KeywordBacklog(this.collection, tell);
    this.pack = new SitePack(files, this.collection);
    this.offlineCopy = new OfflineCopy(files, notices, tell);
    const tellProgress = paced(() => void (this.progress && tell({ indexing: this.progress })), 100);
    this.indexer = new Indexer({
      collection: this.collection,
      reader: new WorkerReader(),
      embed: (text, signal) => models.embedInBackground(text, signal),
      versions: () => this.library.versions,
      lockName: nameOnSite(files.siteUrl, 'indexing'),
      onProgress: (progress) => {
        if (!this.progress) tell({ indexing: progress });
        this.progress = progress;
        tellProgress();
      },
    });
  }

  /** The site's own, or else those of what the user added; with the user's corrections over the publisher's. */
  get settings(): PublisherSettings {
    const settings = this.pack.settings ?? this.collection.settings;
    const documents = { ...settings.documents };
    for (const [file, own] of Object.entries(this.collection.corrections))
      documents[file] = { ...documents[file], ...own };
    return { ...settings, documents };
  }

  /** The user's own. */
  get unread(): FailedFile[] {
    return [...this.collection.unread].map(([file, failure]) => ({ file, failure }));
  }

  /** The publisher's and the user's that might have held an answer. */
  get unreadFiles(): string[] {
    return [...this.pack.unreadFiles, ...this.unread.filter(mayHoldPolicy).map(({ file }) => file)];
  }

  get library(): Library {
    const { library } = this.collection.shelf;
    const { documents } = this.settings;
    const corrections = JSON.stringify(documents);
    if (corrections !== this.appliedCorrections) library.correct(documents);
    this.appliedCorrections = corrections;
    return library;
  }

  /** Brings up whatever is not up: at the start, after a failure, and when the tab comes back into view. */
  async refresh(): Promise<void> {
    const loading = this.parts.models.load();
    await Promise.all([this.sync(), this.loadPack()]);
    const leftovers = await this.indexer.leftovers().catch(() => []);
    if (leftovers.length) void this.finishLeftovers(leftovers);
    // Nothing may have changed but the day, and with it what is in force.
    this.isReported = false;
    await this.report();
    this.isOpen = true;
    this.parts.tell({ isLibraryOpen: true, storeIdentity: this.collection.identity });
    void this.keywords.prepare();
    void loading.then(() => this.offlineCopy.complete());
  }

  async ask(question: string, options: AskOptions & { signal: AbortSignal }): Promise<Answer> {
    const { models } = this.parts;
    checkQuestion(question);
    // Syncing first means that a document which another tab has removed is never cited.
    await Promise.all([models.load(), this.loadPack(), this.sync()]);
    return this.collection.turns.run(() => {
      throwIfCancelled(options.signal);
      const { library, settings, unreadFiles } = this;
      if (this.pack.failure && !library.chunkCount) throw this.pack.failure;
      const all = { ...options, contact: settings.contact, unreadFiles };
      return this.keywords.answering(() => models.lend(options.signal, (lent) => ask(library, lent, question, all)));
    });
  }

  async add(files: readonly Source[]): Promise<AddReport> {
    try {
      return await this.indexer.add(files);
    } finally {
      await this.report();
      if (!this.progress) this.parts.tell({ indexing: null });
      void this.keywords.prepare();
    }
  }

  /** Tells the page what the library now holds. */
  report(): Promise<void> {
    const { collection, parts } = this;
    return collection.turns.run(() => {
      if (this.isReported) return;
      this.isReported = true;
      if (!collection.shelf.layers.evicted.size) parts.notices.set('evicted', undefined);
      parts.tell({
        documents: collection.shelf.summaries(),
        policies: this.library.versions.policies(today()),
        corrections: collection.corrections,
        unread: this.unread,
        sampleFiles: collection.sampleFiles,
        ...(!this.pack.failure && { publisher: this.pack.settings ?? collection.settings }),
      });
    });
  }

  /** A store that fails must not stop questions about what is already in memory. */
  private async sync(): Promise<void> {
    const { notices } = this.parts;
    try {
      await this.collection.sync();
      if (this.collection.identity !== null) notices.set('storage', undefined);
    } catch (error) {
      notices.set('storage', toFailure(error));
    }
  }

  private async loadPack(): Promise<void> {
    const { settings } = this.pack;
    await this.pack.load();
    if (this.pack.settings !== settings) this.isReported = false;
    this.parts.notices.set('pack', this.pack.failure && toFailure(this.pack.failure));
  }

  private async finishLeftovers(leftovers: readonly IncomingFile[]): Promise<void> {
    const { failed } = await this.add(leftovers).catch((error) => ({
      failed: [{ file: '', failure: toFailure(error) }],
    }));
    const message = failed
      .map(({ file, failure }) => `${file} could not be indexed. ${describeFailure(failure)}`)
      .join(' ');
    this.parts.notices.set('leftovers', message ? { code: 'unreadable', message, remedy: '' } : undefined);
  }
}
