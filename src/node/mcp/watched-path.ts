import type { Models } from '../../core/models/types.ts';
import { withoutBytes, type Warn } from '../collection.ts';
import { openModels } from '../open.ts';
import { readRelease } from '../release/release.ts';
import { listFiles } from '../source-files.ts';
import { Indexing, type IndexingOptions } from './indexing.ts';

/**
 * The policies at a path as they are now. Each call looks at the files' sizes and times, which unlike a watcher works
 * on network drives too, and cannot be a moment late.
 */
export class WatchedPath {
  private latest?: { stamp: string; indexing: Promise<Indexing> };
  private models?: Promise<Models>;

  constructor(
    private readonly path: string,
    private readonly warn: Warn,
    private readonly options: Partial<IndexingOptions> = {},
  ) {}

  /** It rejects while the files cannot be read: what they said before may be what was just corrected. */
  async current(): Promise<Indexing> {
    const { stamp } = await listFiles(this.path, { staysInside: true });
    if (stamp !== this.latest?.stamp) {
      this.latest?.indexing.then((outdated) => outdated.stop()).catch(() => {});
      this.latest = { stamp, indexing: this.read() };
    }
    return this.latest.indexing;
  }

  private async read(): Promise<Indexing> {
    const collection = withoutBytes(await readRelease(this.path, this.warn));
    return new Indexing(collection, {
      onWarning: this.warn,
      getModels: (onProgress) =>
        (this.models ??= openModels(onProgress).catch((error: unknown) => {
          this.models = undefined;
          throw error;
        })),
      ...this.options,
    });
  }
}
