import { ProvisoError, toFailure } from '../../core/errors.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { LoggedRelease } from '../../core/packs/change-log.ts';
import { readRows } from '../../core/packs/indexed-document.ts';
import type { Keys } from '../../core/packs/lock.ts';
import type { Part } from '../../core/packs/pack-index.ts';
import {
  readCheckedPack,
  readCheckedParts,
  readOriginal,
  unreadOf,
  type PackedDocument,
} from '../../core/packs/pack.ts';
import { bytesOf } from '../digest.ts';
import { adoptable, type Collection } from '../library/collection.ts';
import type { Samples } from '../library/pack-origin.ts';
import type { SiteFiles } from '../site/site-files.ts';
import { PackLock, type Access, type Lock } from './pack-lock.ts';

/**
 * The publisher's documents. They are read from the site's pack at each start and never copied into the
 * user's store, so an update replaces them whole, and tabs on different versions cannot disturb each other.
 */
export class SitePack {
  settings?: PublisherSettings;
  unreadFiles: string[] = [];
  changeLog: LoggedRelease[] = [];
  failure?: ProvisoError;
  /** The documents are on the shelf, and can be read and searched by keyword, but not asked. */
  lacksVectors = false;
  /** As of the last try to open it. */
  lock: Lock | null = null;
  private readonly packLock: PackLock;
  private knownSamples?: Samples;
  private loading?: Promise<void>;
  private loadingVectors?: Promise<void>;

  constructor(
    private readonly files: SiteFiles,
    private readonly collection: Collection,
    access?: Access,
  ) {
    this.packLock = new PackLock(!!files.site.pack?.isLocked, access);
  }

  /** Those that opened it. */
  get keys(): Keys | undefined {
    return this.settings && this.packLock.access.keys;
  }

  /** Takes the documents away if the device may no longer have them. `load` then tries them again. */
  async admit(access: Access): Promise<void> {
    await Promise.all([this.loading, this.loadingVectors]);
    // Another tab may have unlocked a newer release, with a passphrase that is not this one's.
    this.packLock.access = { ...access, keys: access.keys && (this.keys ?? access.keys) };
    if (!this.packLock.lock) return;
    const { turns, shelf, outdated } = this.collection;
    await turns.run(() => {
      for (const file of [...shelf.layers.publisher.keys()]) shelf.drop('publisher', file);
      outdated.publisher.clear();
      this.settings = undefined;
      this.lacksVectors = false;
      this.changeLog = [];
    });
  }

  /** Shelves the text. It never rejects, but sets `failure`. */
  load(): Promise<void> {
    const { pack } = this.files.site;
    if (!pack || this.settings) return Promise.resolve();
    return (this.loading ??= this.shelve().finally(() => (this.loading = undefined)));
  }

  /** Call `load` first. It never rejects, but sets `failure`. */
  loadVectors(): Promise<void> {
    if (!this.lacksVectors) return Promise.resolve();
    return (this.loadingVectors ??= this.addVectors().finally(() => (this.loadingVectors = undefined)));
  }

  async original(file: string): Promise<Uint8Array | undefined> {
    return readOriginal(await this.bytes('original'), file);
  }

  /** With their originals. */
  async documents(): Promise<PackedDocument[]> {
    if (!this.settings) return [];
    const { documents } = readCheckedPack(await this.bytes('document'));
    const vectors = readCheckedParts(await this.bytes('vectors'), 'vectors');
    const originals = readCheckedParts(await this.bytes('original'), 'original');
    return documents.map((indexed) => ({
      ...indexed,
      vectors: vectors.get(indexed.file) ?? new Uint8Array(),
      original: originals.get(indexed.file) ?? new Uint8Array(),
    }));
  }

  /** Nothing on a site that offers none, or while they cannot be had. */
  async samples(): Promise<Samples | undefined> {
    const { samples } = this.files.site;
    if (!samples || this.knownSamples) return this.knownSamples;
    try {
      const { settings, documents } = readCheckedPack(await bytesOf(await this.files.load(samples.path)));
      return (this.knownSamples = { settings: adoptable(settings), hashes: documents.map(({ hash }) => hash) });
    } catch {
      return undefined;
    }
  }

  private pathOf(part: Part): string {
    const { pack } = this.files.site;
    return pack?.pieces?.[part] ?? pack?.path ?? '';
  }

  /** Of the pack, or of the piece that has this part. */
  private async bytes(part: Part): Promise<Uint8Array> {
    return this.packLock.open(() => this.files.load(this.pathOf(part)).then(bytesOf));
  }

  private shelve(): Promise<void> {
    const { collection } = this;
    return this.attempt('document', async (bytes) => {
      const { settings, documents, ...about } = readCheckedPack(bytes);
      await collection.turns.run(() => {
        for (const indexed of documents) collection.shelve('publisher', indexed.file, indexed.hash, indexed);
      });
      this.settings = settings;
      this.lacksVectors = !!this.files.site.pack?.pieces;
      this.unreadFiles = unreadOf(about);
      this.changeLog = about.changeLog ?? [];
    });
  }

  /** `publish` makes the pieces and the app together, so the vectors are always this embedder's. */
  private addVectors(): Promise<void> {
    const { turns, shelf } = this.collection;
    return this.attempt('vectors', (bytes) =>
      turns.run(() => {
        const rows = readCheckedParts(bytes, 'vectors');
        for (const [file, { entry }] of shelf.layers.publisher)
          entry.vectors = readRows(rows.get(file) ?? new Uint8Array());
        this.lacksVectors = false;
      }),
    );
  }

  private async attempt(part: Part, take: (bytes: Uint8Array) => Promise<void>): Promise<void> {
    try {
      if (this.failure && !this.lock) await this.files.discardDamaged([this.pathOf(part)]);
      await take(await this.bytes(part));
      this.failure = undefined;
    } catch (error) {
      const { code, message, remedy } = toFailure(error);
      const trouble = `The published documents are missing${this.lacksVectors ? ' their index' : ''}.`;
      this.failure = this.packLock.failure ?? new ProvisoError(code, `${trouble} ${message}`, remedy);
      if (this.packLock.lock) this.unreadFiles = ['the locked policies'];
    }
    this.lock = this.packLock.lock;
  }
}
