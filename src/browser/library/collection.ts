import { ProvisoError, type Failure } from '../../core/errors.ts';
import { NO_SETTINGS, type PublisherSettings } from '../../core/library/settings.ts';
import { isCurrent, toEntry, toIndexed, type IndexedDocument } from '../../core/packs/indexed-document.ts';
import type { Correction, Corrections } from '../../core/versions/types.ts';
import { Queue } from './queue.ts';
import { Shelf, type Shelved } from './shelf.ts';
import type { Store, Tables, Write } from './store.ts';

export interface CollectionEvents {
  /** Anything in memory changed. */
  onChange(): void;
  /** This tab wrote something that other tabs should read. */
  onWrite(): void;
  onEvicted(hadDocuments: boolean): void;
}

/** All that is needed to put a removed document back. */
export interface Removed {
  indexed: IndexedDocument;
  original: Uint8Array;
  correction?: Correction;
}

/** One transaction each would be slow, and all in one would hold the library in memory twice. */
const DOCUMENTS_A_READ = 200;

/** The user's documents. The store is the truth: the shelf follows it, whichever tab wrote. */
export class Collection {
  readonly shelf: Shelf;
  /** The shelf changes only in its turn, and so never during a question. */
  readonly turns = new Queue();
  /** Stored by another release, or damaged. Their originals must be read again. */
  readonly outdated = new Set<string>();
  corrections: Corrections = {};
  unread = new Map<string, Failure>();
  identity?: string | null;
  private storedSettings = new Map<string, Tables['settings']>();

  constructor(
    readonly store: Store,
    private readonly events: CollectionEvents,
  ) {
    this.shelf = new Shelf(events.onChange);
  }

  get sampleFiles(): string[] {
    const hashes = new Set(this.storedSettings.get('samples')?.hashes);
    return [...this.shelf.layers.stored].filter(([, { hash }]) => hashes.has(hash)).map(([file]) => file);
  }

  /** The samples' fictional name and helpline apply only while they are the whole library. */
  get settings(): PublisherSettings {
    const { stored, unfinished } = this.shelf.layers;
    const samples = this.sampleFiles.length;
    const key = samples && samples === stored.size + unfinished.size ? 'samples' : 'library';
    const { title, contact, help, strictness, sampleQuestions } = { ...NO_SETTINGS, ...this.storedSettings.get(key) };
    return { ...NO_SETTINGS, title, contact, help, strictness, sampleQuestions };
  }

  sync(): Promise<void> {
    return this.turns.run(async () => {
      const { store, shelf } = this;
      await this.noticeEviction();
      const [hashes, corrections, storedSettings, unread] = await Promise.all([
        store.entries('hashes'),
        store.entries('corrections').then(Object.fromEntries),
        store.entries('settings'),
        store.entries('unread'),
      ]);
      for (const file of shelf.layers.stored.keys()) if (!hashes.has(file)) shelf.drop('stored', file);
      for (const file of this.outdated) if (!hashes.has(file)) this.outdated.delete(file);
      const changed = [...hashes].filter(([file, hash]) => shelf.layers.stored.get(file)?.hash !== hash);
      for (let at = 0; at < changed.length; at += DOCUMENTS_A_READ) {
        const files = changed.slice(at, at + DOCUMENTS_A_READ).map(([file]) => file);
        (await store.getEach('documents', files)).forEach((indexed, index) => this.shelve(files[index] ?? '', indexed));
      }
      const before = JSON.stringify([this.corrections, [...this.storedSettings], [...this.unread]]);
      if (before === JSON.stringify([corrections, [...storedSettings], [...unread]])) return;
      Object.assign(this, { corrections, storedSettings, unread });
      this.events.onChange();
    });
  }

  /** Adds or replaces a document in one transaction. */
  save(shelved: Shelved, original: Uint8Array, correction?: Correction): Promise<void> {
    const indexed = toIndexed(shelved.entry, shelved.hash);
    const { file } = indexed;
    return this.turns.run(async () => {
      await this.noticeEviction();
      this.shelf.library.checkRoom(shelved.entry.document);
      await this.write([
        ['hashes', file, indexed.hash],
        ['documents', file, indexed],
        ['originals', file, original],
        ['waiting', file],
        ...(correction ? [['corrections', file, correction] satisfies Write] : []),
      ]);
      if (correction) this.corrections = { ...this.corrections, [file]: correction };
      this.outdated.delete(file);
      this.shelf.put('stored', shelved);
      this.shelf.drop('evicted', file);
    });
  }

  /** Gives nothing for a document that storage no longer had. */
  remove(file: string): Promise<Removed | undefined> {
    return this.turns.run(async () => {
      const { layer } = this.shelf.find(file) ?? {};
      if (layer === 'publisher') {
        throw new ProvisoError('usage', `${file} is the publisher's.`, 'Only your own documents can be removed.');
      }
      if (layer === 'unfinished') {
        throw new ProvisoError('usage', `${file} is still being indexed.`, 'Cancel the indexing, or let it finish.');
      }
      const [indexed, original] = await Promise.all([
        this.store.get('documents', file),
        this.store.get('originals', file),
      ]);
      await this.write((['hashes', 'documents', 'originals', 'corrections'] as const).map((table) => [table, file]));
      const { [file]: correction, ...others } = this.corrections;
      this.corrections = others;
      this.shelf.drop('evicted', file);
      this.shelf.drop('stored', file);
      return indexed && original && { indexed, original, correction };
    });
  }

  async update(writes: readonly Write[]): Promise<void> {
    await this.write(writes);
    await this.sync();
  }

  private async write(writes: readonly Write[]): Promise<void> {
    await this.store.write(writes);
    this.events.onWrite();
  }

  private shelve(file: string, indexed?: IndexedDocument): void {
    try {
      if (!indexed || !isCurrent(indexed)) throw new Error('outdated');
      this.shelf.put('stored', { entry: toEntry(indexed), hash: indexed.hash });
      this.shelf.drop('evicted', file);
      this.outdated.delete(file);
    } catch {
      this.shelf.drop('stored', file);
      this.outdated.add(file);
    }
  }

  /** They are not stored again unasked: it may have been the user who cleared them. */
  private async noticeEviction(): Promise<void> {
    const [before, now] = [this.identity, await this.store.identity()];
    this.identity = now;
    if (before === undefined || before === now) return;
    const { stored, evicted } = this.shelf.layers;
    for (const [file, shelved] of stored) evicted.set(file, shelved);
    stored.clear();
    this.events.onEvicted(evicted.size > 0);
  }
}
