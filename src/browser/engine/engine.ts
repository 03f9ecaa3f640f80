import { ask, checkQuestion } from '../../core/answers/ask.ts';
import type { AskOptions } from '../../core/answers/options.ts';
import type { Answer } from '../../core/answers/types.ts';
import { today } from '../../core/english/dates.ts';
import { mayHoldPolicy, type FailedFile } from '../../core/formats/expand.ts';
import { throwIfCancelled, toFailure, type Failure } from '../../core/errors.ts';
import type { Library } from '../../core/library/library.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { Keys } from '../../core/packs/lock.ts';
import { answerRecentChanges } from '../../core/releases/recent-changes.ts';
import type { AddReport, IncomingFile } from '../client-types.ts';
import { groupingOf } from '../library/addition.ts';
import type { Embed, Progress } from '../library/batch.ts';
import { Collection } from '../library/collection.ts';
import { Indexer } from '../library/indexer.ts';
import { recogniseSamples } from '../library/pack-origin.ts';
import type { Reader } from '../library/read-one.ts';
import { Reindexer } from '../library/reindexer.ts';
import type { Store } from '../library/store.ts';
import { listWaiting } from '../library/waiting.ts';
import type { ModelService } from '../models/model-service.ts';
import { nameOnSite } from '../site-names.ts';
import { atMost } from '../site/registration.ts';
import type { SiteFiles } from '../site/site-files.ts';
import { whileIndexing } from './not-yet.ts';
import { OfflineCopy } from './offline-copy.ts';
import { exportPack } from './originals.ts';
import type { Access } from './pack-lock.ts';
import { SitePack } from './site-pack.ts';
import { paced, type EnginePatch, type Notices } from './state.ts';
import { KeywordBacklog } from './keyword-backlog.ts';

export interface EngineParts {
  files: SiteFiles;
  models: ModelService;
  store: Store;
  notices: Notices;
  access?: Access;
  newReader(): Reader;
  tell(patch: EnginePatch): void;
}

/** A tab that has just been reloaded lets go of its files a moment later. One that takes longer is still at work. */
const HAND_OVER_MILLISECONDS = 1500;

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
  private readonly reindexer: Reindexer;
  private readonly progress: Record<'adding' | 'reindexing', Progress | null> = { adding: null, reindexing: null };
  private isOpen = false;
  private isReported = false;
  private appliedCorrections = '{}';

  constructor(readonly parts: EngineParts) {
    const { files, models, store, notices, newReader, tell } = parts;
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
    this.pack = new SitePack(files, this.collection, parts.access);
    this.offlineCopy = new OfflineCopy(files, notices, tell);
    const { collection } = this;
    const embed: Embed = (text, signal) => models.embedInBackground(text, signal);
    const tellProgress = paced(() => void (this.indexing && tell({ indexing: this.indexing })), 100);
    const showProgress = (work: keyof Engine['progress']) => (progress: Progress | null) => {
      if (progress && !this.indexing) tell({ indexing: progress });
      this.progress[work] = progress;
      if (progress) tellProgress();
      else void this.settle();
    };
    this.reindexer = new Reindexer({
      ...{ collection, embed, reader: newReader() },
      published: () => this.pack.documents(),
      onProgress: showProgress('reindexing'),
    });
    this.indexer = new Indexer({
      ...{ collection, embed, reader: newReader() },
      versions: () => this.library.versions,
      prepare: async () => {
        await this.loadPack('vectors');
        await this.reindexer.run();
        const publishedTitle = this.pack.settings ? this.pack.settings.title : files.site.pack?.title;
        return { publishedTitle, samples: await this.pack.samples() };
      },
      lockName: nameOnSite(files.siteUrl, 'indexing'),
      onProgress: showProgress('adding'),
      onClashes: (clashes) => tell({ clashes }),
    });
  }

  private get indexing(): Progress | null {
    return this.progress.adding ?? this.progress.reindexing;
  }

  /** The site's own, or else those of what the user added; with the user's corrections over the publisher's. */
  get settings(): PublisherSettings {
    const settings = this.pack.settings ?? this.collection.settings;
    const documents = { ...settings.documents };
    // What the publisher says of a file's dates is not about the user's file of that name.
    for (const file of Object.keys(documents))
      if (this.collection.hashes.has(file)) documents[file] = groupingOf(documents[file]);
    for (const [file, own] of Object.entries(this.collection.corrections))
      documents[file] = { ...documents[file], ...own };
    return { ...settings, documents };
  }

  /** The user's own. */
  get unread(): FailedFile[] {
    const { unread, outdated } = this.collection;
    const failures = new Map(unread);
    for (const [file, { failure }] of outdated.stored) if (failure) failures.set(file, failure);
    return [...failures].map(([file, failure]) => ({ file, failure }));
  }

  /** The publisher's and the user's that might have held an answer. */
  get unreadFiles(): string[] {
    const published = [...this.pack.unreadFiles, ...this.collection.outdated.publisher.keys()];
    return [...published, ...this.unread.filter(mayHoldPolicy).map(({ file }) => file)];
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
    this.reindexer.forgetFailures();
    await Promise.all([this.sync(), this.loadPack('document')]);
    await this.reindexer.run();
    await this.resume();
    const samples = this.collection.storedSettings.has('library') && (await this.pack.samples());
    if (samples) await recogniseSamples(this.collection, samples).catch(() => {});
    // Nothing may have changed but the day, and with it what is in force.
    this.isReported = false;
    await this.report();
    this.isOpen = true;
    this.parts.tell({ isLibraryOpen: true, storeIdentity: this.collection.identity });
    void this.keywords.prepare();
    if (this.pack.settings) void this.loadPack('vectors');
    if (this.pack.lock !== 'sign-in') void loading.then(() => this.offlineCopy.complete());
  }

  /** Locks or unlocks the publisher's documents, and gives the keys if they opened them. */
  async admit(access: Access): Promise<Keys | undefined> {
    await this.pack.admit(access);
    await this.refresh();
    if (this.pack.failure && !this.pack.lock) throw this.pack.failure;
    return this.pack.keys;
  }

  async ask(question: string, options: AskOptions & { signal: AbortSignal }): Promise<Answer> {
    const { models } = this.parts;
    checkQuestion(question);
    // Syncing first means that a document which another tab has removed is never cited.
    await Promise.all([models.load(), this.sync()]);
    await this.loadPack('vectors');
    await this.reindexer.run();
    return this.collection.turns.run(async () => {
      throwIfCancelled(options.signal);
      const { library, settings, unreadFiles } = this;
      const releases = { versions: library.versions, log: this.pack.changeLog, day: options.asOf ?? today() };
      const changes = !this.pack.failure && answerRecentChanges(question, releases, options);
      if (changes) return changes;
      options.strictness ??= settings.strictness ?? undefined;
      if (this.pack.failure && (this.pack.lacksVectors || !library.chunkCount)) throw this.pack.failure;
      const all = { ...options, contact: settings.contact, help: settings.help, pins: settings.answers, unreadFiles };
      const isIncomplete = this.progress.adding !== null || this.collection.shelf.lacksVectors;
      const answer = await this.keywords.answering(() =>
        models.lend(options.signal, (lent) => ask(library, lent, question, all)),
      );
      return isIncomplete ? whileIndexing(answer) : answer;
    });
  }

  add(files: readonly IncomingFile[], onStored?: () => void): Promise<AddReport> {
    return this.indexer.add(files, onStored).finally(() => this.settle());
  }

  /** Waits for what any tab is adding. `missing` names the files that wait for the models. */
  async export(): Promise<{ pack: Uint8Array; missing: string[] }> {
    await this.resume();
    await this.indexer.whenIdle();
    await Promise.all([this.collection.sync(), this.loadPack('document')]);
    const waiting = await listWaiting(this.parts.store);
    const missing = [...waiting.values()].flat().map(({ file }) => file);
    return { pack: await exportPack(this.collection, this.pack, this.settings), missing };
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
        lock: this.pack.lock,
        changeLog: this.pack.changeLog,
        ...(this.pack.lock && { publisher: { ...collection.settings, writer: false } }),
        ...((this.pack.settings ?? !this.pack.failure) && { publisher: this.pack.settings ?? collection.settings }),
      });
    });
  }

  /** A store that fails must not stop questions about what is already in memory. */
  async sync(): Promise<void> {
    const { notices } = this.parts;
    try {
      await this.collection.sync();
      void this.reindexer.run();
      if (this.collection.identity !== null) notices.set('storage', undefined);
    } catch (error) {
      notices.set('storage', toFailure(error));
    }
  }

  private async loadPack(upTo: 'document' | 'vectors'): Promise<void> {
    const { settings, lock } = this.pack;
    await this.pack.load();
    if (upTo === 'vectors') await this.pack.loadVectors();
    if (this.pack.settings !== settings || this.pack.lock !== lock) this.isReported = false;
    this.parts.notices.set('pack', this.pack.failure && !this.pack.lock ? toFailure(this.pack.failure) : undefined);
  }

  /** After indexing, so that the page never hears that it has ended before it hears what it brought. */
  private async settle(): Promise<void> {
    this.isReported = false;
    await this.report();
    this.parts.tell({ indexing: this.indexing });
    void this.keywords.prepare();
  }

  private async resume(): Promise<void> {
    const { notices, tell } = this.parts;
    const resumptions = await this.indexer.resume().catch(() => []);
    for (const { report } of resumptions) {
      report.then(
        (resumed) => resumed && this.report().then(() => tell({ resumed })),
        (error) => notices.set('storage', toFailure(error)),
      );
    }
    await atMost(HAND_OVER_MILLISECONDS, Promise.all(resumptions.map(({ isFree }) => isFree)));
  }
}
