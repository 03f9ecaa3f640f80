import { ProvisoError, toFailure } from '../../core/errors.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { LoggedRelease } from '../../core/packs/change-log.ts';
import type { Keys } from '../../core/packs/lock.ts';
import { readCheckedPack, readOriginal, readPack, unreadOf, type PackedDocument } from '../../core/packs/pack.ts';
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
  /** As of the last try to open it. */
  lock: Lock | null = null;
  private readonly packLock: PackLock;
  private knownSamples?: Samples;
  private loading?: Promise<void>;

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
    await this.loading;
    // Another tab may have unlocked a newer release, with a passphrase that is not this one's.
    this.packLock.access = { ...access, keys: access.keys && (this.keys ?? access.keys) };
    if (!this.packLock.lock) return;
    const { turns, shelf, outdated } = this.collection;
    await turns.run(() => {
      for (const file of [...shelf.layers.publisher.keys()]) shelf.drop('publisher', file);
      outdated.publisher.clear();
      this.settings = undefined;
      this.changeLog = [];
    });
  }

  /** It never rejects, but sets `failure`. */
  load(): Promise<void> {
    const { pack } = this.files.site;
    if (!pack || this.settings) return Promise.resolve();
    return (this.loading ??= this.shelve(pack.path).finally(() => (this.loading = undefined)));
  }

  async original(file: string): Promise<Uint8Array | undefined> {
    return readOriginal(await this.bytes(), file);
  }

  /** With their originals. */
  async documents(): Promise<PackedDocument[]> {
    return this.settings ? readPack(await this.bytes()).documents : [];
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

  private async bytes(): Promise<Uint8Array> {
    return this.packLock.open(() => this.files.load(this.files.site.pack?.path ?? '').then(bytesOf));
  }

  private async shelve(path: string): Promise<void> {
    const { collection } = this;
    try {
      if (this.failure && !this.lock) await this.files.discardDamaged([path]);
      const { settings, documents, ...about } = readCheckedPack(await this.bytes());
      await collection.turns.run(() => {
        for (const indexed of documents) collection.shelve('publisher', indexed.file, indexed.hash, indexed);
      });
      this.settings = settings;
      this.unreadFiles = unreadOf(about);
      this.changeLog = about.changeLog ?? [];
      this.failure = undefined;
    } catch (error) {
      const { code, message, remedy } = toFailure(error);
      this.failure =
        this.packLock.failure ?? new ProvisoError(code, `The published documents are missing. ${message}`, remedy);
      if (this.packLock.lock) this.unreadFiles = ['the locked policies'];
    }
    this.lock = this.packLock.lock;
  }
}
