import { deflatedPath, type Fingerprint, type Site } from '../../core/packs/site.ts';
import { sha256 } from '../models/download.ts';
import type { Content, Files } from './shell.ts';

const fingerprintOf = (bytes: Uint8Array): Fingerprint => ({ bytes: bytes.length, sha256: sha256(bytes) });

/** A site's files as they are gathered: what goes on the host, and what the page is told of it. */
export class Listing {
  readonly hosted: Files = new Map();
  readonly listed: Site['files'] = {};

  /** Gives the path back. With `isOnlyDeflated`, a file that has a compressed copy is hosted as that alone. */
  add(path: string, { plain, deflated }: Content, { isOnlyDeflated = false } = {}): string {
    const copy = deflated && fingerprintOf(deflated);
    this.listed[path] = { ...fingerprintOf(plain), deflated: copy };
    if (copy) this.hosted.set(deflatedPath(path, copy), deflated);
    if (!copy || !isOnlyDeflated) this.hosted.set(path, plain);
    return path;
  }

  sizeOf(path: string): number {
    return this.listed[path]?.bytes ?? 0;
  }
}
