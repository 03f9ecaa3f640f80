import type { Document } from '../../core/documents/types.ts';
import type { Failure } from '../../core/errors.ts';
import { PARSER_VERSION } from '../../core/formats/parser-version.ts';
import { NO_SETTINGS, type PublisherSettings } from '../../core/library/settings.ts';
import { DIMENSIONS } from '../../core/models/vectors.ts';
import { isCurrent, toEntry, toIndexed, type IndexedDocument } from '../../core/packs/indexed-document.ts';
import type { Corrections } from '../../core/versions/types.ts';
import { applyEdits, type Applied, type Edit } from './edits.ts';
import { Queue } from './queue.ts';
import { Shelf, type Shelved } from './shelf.ts';
import type { Store, Tables } from './store.ts';

export interface CollectionEvents {
  /** Anything in memory changed. */
  onChange(): void;
  /** This tab wrote something that other tabs should read. */
  onWrite(): void;
  onEvicted(hadDocuments: boolean): void;
}

/** The layers whose documents come from storage or a pack, and so may be an earlier release's. */
export type KeptLayer = 'stored' | 'publisher';

/** One transaction each would be slow, and all in one would hold the library in memory twice. */
const DOCUMENTS_A_READ = 200;

/** The part of a folder's or a pack's settings that a library takes over. Only a site may choose a writer. */
export function adoptable(settings?: Partial<PublisherSettings>): PublisherSettings {
  const { title, contact, help, strictness, sampleQuestions, answers } = { ...NO_SETTINGS, ...settings };
  return { ...NO_SETTINGS, title, contact, help, strictness, sampleQuestions, answers };
}

/** The user's documents. The store is the truth: the shelf follows it, whichever tab wrote. */
export class Collection {
  readonly shelf: Shelf;
  /** The shelf changes only in its turn, and so never during a question. */
  readonly turns = new Queue();
  /** Of every stored document, shelved or not. */
  hashes = new Map<string, string>();
  /** Cut by another release's parser, or damaged. They stay off the shelf until their originals are read again. */
  readonly outdated: Record<KeptLayer, Map<string, { hash: string; failure?: Failure }>> = {
    stored: new Map(),
    publisher: new Map(),
  };
  corrections: Corrections = {};
  unread = new Map<string, Failure>();
  storedSettings = new Map<string, Tables['settings']>();
  identity?: string | null;

  constructor(
    readonly store: Store,
    private readonly events: CollectionEvents,
  ) {
    this.shelf = new Shelf(events.onChange);
  }

  get sampleFiles(): string[] {
    const samples = new Set(this.storedSettings.get('samples')?.hashes);
    return [...this.hashes].filter(([, hash]) => samples.has(hash)).map(([file]) => file);
  }

  /** The samples' fictional name and helpline apply only while they are the whole library. */
  get settings(): PublisherSettings {
    const samples = this.sampleFiles.length;
    const key = samples && samples === this.hashes.size + this.shelf.layers.unfinished.size ? 'samples' : 'library';
    return adoptable(this.storedSettings.get(key));
  }

  /** Of the document that goes by this name: the user's, or else the publisher's. */
  hashOf(file: string): string | undefined {
    return this.hashes.get(file) ?? this.shelf.layers.publisher.get(file)?.hash;
  }

  sync(): Promise<void> {
    return this.turns.run(() => this.follow());
  }

  apply(edits: readonly Edit[]): Promise<Applied> {
    return this.turns.run(async () => {
      const applied = await applyEdits(this.store, edits);
      this.events.onWrite();
      // The change is made, so its undo must reach the user even if the store now fails.
      await this.follow().catch(() => {});
      return applied;
    });
  }

  /** As `apply` for an edit that also stores a document, but without reading the whole store again. */
  save(shelved: Shelved, original: Uint8Array, { writes, ...edit }: Edit): Promise<Applied> {
    const indexed = toIndexed(shelved.entry, shelved.hash);
    const { file, hash } = indexed;
    return this.turns.run(async () => {
      await this.noticeEviction();
      this.shelf.library.checkRoom(shelved.entry.document);
      const applied = await applyEdits(this.store, [
        {
          ...edit,
          writes: [['hashes', file, hash], ['documents', file, indexed], ['originals', file, original], ...writes],
        },
      ]);
      if (applied.refused.length) return applied;
      this.events.onWrite();
      if (writes.some(([table]) => table === 'corrections')) await this.followSmallTables().catch(() => {});
      this.hashes.set(file, hash);
      this.outdated.stored.delete(file);
      this.shelf.put('stored', shelved);
      this.shelf.drop('evicted', file);
      return applied;
    });
  }

  /** Call it in a turn. Another embedder's vectors are never shelved: no cosine with them means anything. */
  shelve(layer: KeptLayer, file: string, hash: string, indexed?: IndexedDocument): void {
    try {
      if (indexed?.parser !== PARSER_VERSION) throw new Error('outdated');
      if (isCurrent(indexed)) this.shelf.put(layer, { entry: toEntry(indexed), hash: indexed.hash });
      else {
        const document = JSON.parse(indexed.document) as Document;
        const vectors = new Float32Array(document.chunks.length * DIMENSIONS);
        this.shelf.put(layer, { entry: { document, vectors }, hash: indexed.hash, lacksVectors: true });
      }
      this.outdated[layer].delete(file);
    } catch {
      this.shelf.drop(layer, file);
      this.outdated[layer].set(file, { hash });
    }
  }

  private async follow(): Promise<void> {
    const { store, shelf } = this;
    await this.noticeEviction();
    const hashes = (this.hashes = await store.entries('hashes'));
    const [{ stored }, outdated] = [shelf.layers, this.outdated.stored];
    for (const file of stored.keys()) if (!hashes.has(file)) shelf.drop('stored', file);
    for (const file of outdated.keys()) if (!hashes.has(file) && outdated.delete(file)) this.events.onChange();
    const changed = [...hashes].filter(([file, hash]) => (stored.get(file) ?? outdated.get(file))?.hash !== hash);
    const batchAt = (at: number): [string, string][] => changed.slice(at, at + DOCUMENTS_A_READ);
    const read = async (some: [string, string][]): Promise<(IndexedDocument | undefined)[]> =>
      some.length
        ? store.getEach(
            'documents',
            some.map(([file]) => file),
          )
        : [];
    let reading = read(batchAt(0));
    for (let at = 0; at < changed.length; at += DOCUMENTS_A_READ) {
      const documents = await reading;
      // The browser fetches the next ones while these are unpacked.
      reading = read(batchAt(at + DOCUMENTS_A_READ));
      batchAt(at).forEach(([file, hash], index) => {
        this.shelve('stored', file, hash, documents[index]);
        shelf.drop('evicted', file);
      });
    }
    await this.followSmallTables();
  }

  private async followSmallTables(): Promise<void> {
    const [corrections, storedSettings, unread] = await Promise.all([
      this.store.entries('corrections').then(Object.fromEntries),
      this.store.entries('settings'),
      this.store.entries('unread'),
    ]);
    const before = JSON.stringify([this.corrections, [...this.storedSettings], [...this.unread]]);
    if (before === JSON.stringify([corrections, [...storedSettings], [...unread]])) return;
    Object.assign(this, { corrections, storedSettings, unread });
    this.events.onChange();
  }

  /** They are not stored again unasked: it may have been the user who cleared them. */
  private async noticeEviction(): Promise<void> {
    const [before, now] = [this.identity, await this.store.identity()];
    this.identity = now;
    if (before === undefined || before === now) return;
    const { stored, evicted } = this.shelf.layers;
    for (const [file, shelved] of stored) evicted.set(file, shelved);
    stored.clear();
    this.hashes.clear();
    this.events.onEvicted(evicted.size > 0);
  }
}
