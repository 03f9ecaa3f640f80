import { ProvisoError, toFailure } from '../../core/errors.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import { readCheckedPack, readOriginal, readPack, unreadOf, type PackedDocument } from '../../core/packs/pack.ts';
import { bytesOf } from '../digest.ts';
import { adoptable, type Collection } from '../library/collection.ts';
import type { Samples } from '../library/pack-origin.ts';
import type { SiteFiles } from '../site/site-files.ts';

/**
 * The publisher's documents. They are read from the site's pack at each start and never copied into the
 * user's store, so an update replaces them whole, and tabs on different versions cannot disturb each other.
 */
export class SitePack {
  settings?: PublisherSettings;
  unreadFiles: string[] = [];
  failure?: ProvisoError;
  private knownSamples?: Samples;
  private loading?: Promise<void>;

  constructor(
    private readonly files: SiteFiles,
    private readonly collection: Collection,
  ) {}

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
    return bytesOf(await this.files.load(this.files.site.pack?.path ?? ''));
  }

  private async shelve(path: string): Promise<void> {
    const { collection } = this;
    try {
      if (this.failure) await this.files.discardDamaged([path]);
      const { settings, documents, ...about } = readCheckedPack(await this.bytes());
      await collection.turns.run(() => {
        for (const indexed of documents) collection.shelve('publisher', indexed.file, indexed.hash, indexed);
      });
      this.settings = settings;
      this.unreadFiles = unreadOf(about);
      this.failure = undefined;
    } catch (error) {
      const { code, message, remedy } = toFailure(error);
      this.failure = new ProvisoError(code, `The published documents are missing. ${message}`, remedy);
    }
  }
}
