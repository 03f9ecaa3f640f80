import { contentTypeOf, deflatedPath, ON_NEED_FILES, type Site, type SiteFile } from '../../core/packs/site.ts';
import { blobOf, bytesOf, digestOf } from '../digest.ts';
import { withLock } from '../locks.ts';
import { nameOnSite } from '../site-names.ts';
import { download } from './download.ts';

/**
 * The site's own files, kept unpacked in Cache Storage under their hashes. Every tab, the service worker and every
 * version of the site share the cache, so no file is downloaded twice. Without a cache they are kept in memory.
 */
export class SiteFiles {
  /** Why the last file that could not be stored was not. */
  storageError?: unknown;
  private readonly cacheName: string;
  private readonly loading = new Map<string, Promise<Blob>>();
  private readonly unstored = new Map<string, Blob>();
  private stopper = new AbortController();

  constructor(
    readonly siteUrl: string,
    readonly site: Site,
  ) {
    this.cacheName = nameOnSite(siteUrl, 'files');
  }

  load(path: string, onProgress?: (bytes: number) => void): Promise<Blob> {
    const { signal } = this.stopper;
    const obtainOnce = (): Promise<Blob> =>
      withLock(nameOnSite(this.siteUrl, `file:${path}`), {}, () => this.obtain(path, signal, onProgress));
    // A stored file is read without the lock, which a frozen tab may hold for ever.
    const loading =
      this.loading.get(path) ??
      this.storedBlob(path)
        .then((copy) => copy ?? obtainOnce())
        .finally(() => this.loading.delete(path));
    this.loading.set(path, loading);
    return loading;
  }

  /** Ends the downloads that are under way, and stores none of them. */
  async stop(): Promise<void> {
    this.stopper.abort();
    this.stopper = new AbortController();
    await Promise.allSettled(this.loading.values());
  }

  /** With `anyVersion`, for a tab that still runs an earlier version of the site. */
  async stored(path: string, { anyVersion = false } = {}): Promise<Response | undefined> {
    try {
      const key = anyVersion ? this.siteUrl + path : this.keyOf(path);
      return await caches.match(key, { cacheName: this.cacheName, ignoreSearch: anyVersion });
    } catch {
      return undefined;
    }
  }

  /** The files that working offline needs and the cache lacks. */
  async missing(): Promise<string[]> {
    const keys = new Set((await (await caches.open(this.cacheName)).keys()).map(({ url }) => url));
    const unused = ON_NEED_FILES.filter((group) => ![...keys].some((key) => key.startsWith(this.siteUrl + group)));
    const needed = Object.keys(this.site.files).filter((path) => !unused.some((group) => path.startsWith(group)));
    return needed.filter((path) => !keys.has(this.keyOf(path)));
  }

  /** Throws unless, at the end, everything is really there. */
  async storeAll(): Promise<void> {
    const { signal } = this.stopper;
    const missing = await this.missing();
    const isLast = (path: string): boolean => path === this.site.pack?.pieces?.original;
    const work = async (queue: string[]): Promise<void> => {
      for (let path = queue.pop(); path && !this.storageError && !signal.aborted; path = queue.pop())
        await this.load(path);
    };
    this.storageError = undefined;
    const sooner = missing.filter((path) => !isLast(path));
    await Promise.all([work(sooner), work(sooner), work(sooner)]);
    await work(missing.filter(isLast));
    signal.throwIfAborted();
    if ((await this.missing()).length) throw this.storageError ?? new Error('the browser did not keep them');
  }

  /** Drops stored copies that no longer have their hash. Hashing is too slow to do at every start. */
  async discardDamaged(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      const copy = await this.stored(path);
      const hash = await copy
        ?.blob()
        .then(bytesOf)
        .then(digestOf, () => '');
      if (copy && hash !== this.fileAt(path).sha256) await (await caches.open(this.cacheName)).delete(this.keyOf(path));
    }
  }

  async discardOtherVersions(): Promise<void> {
    const cache = await caches.open(this.cacheName);
    const wanted = new Set(Object.keys(this.site.files).map((path) => this.keyOf(path)));
    for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  }

  private fileAt(path: string): SiteFile {
    const file = this.site.files[path];
    if (!file) throw new Error(`The site has no file ${path}.`);
    return file;
  }

  /** Its address in the cache. */
  keyOf(path: string): string {
    return new URL(`${path}?${this.fileAt(path).sha256}`, this.siteUrl).href;
  }

  /** How many bytes the host sends for it. */
  downloadSize(path: string): number {
    const file = this.fileAt(path);
    return (file.deflated ?? file).bytes;
  }

  private async fetch(path: string, signal: AbortSignal, onProgress?: (bytes: number) => void): Promise<Blob> {
    const file = this.fileAt(path);
    const type = contentTypeOf(path);
    // `no-store` also tells the service worker to let the request through.
    const options = { cache: 'caches' in self ? 'no-store' : 'default', signal, onProgress } as const;
    if (!file.deflated) return blobOf(await download(this.siteUrl + path, file, options), type);
    const deflated = await download(this.siteUrl + deflatedPath(path, file.deflated), file.deflated, options);
    const plain = blobOf(deflated).stream().pipeThrough(new DecompressionStream('deflate'));
    return new Response(plain, { headers: { 'content-type': type } }).blob();
  }

  private async storedBlob(path: string): Promise<Blob | undefined> {
    return (await this.stored(path))?.blob().catch(() => undefined);
  }

  private async obtain(path: string, signal: AbortSignal, onProgress?: (bytes: number) => void): Promise<Blob> {
    const copy = await this.storedBlob(path);
    if (copy) return copy;
    const type = contentTypeOf(path);
    const blob = this.unstored.get(path) ?? (await this.fetch(path, signal, onProgress));
    signal.throwIfAborted();
    try {
      await (
        await caches.open(this.cacheName)
      ).put(this.keyOf(path), new Response(blob, { headers: { 'content-type': type } }));
      this.unstored.delete(path);
    } catch (error) {
      this.storageError = error;
      this.unstored.set(path, blob);
    }
    return blob;
  }
}
