import { toIndexed } from '../../core/packs/indexed-document.ts';
import type { Pack } from '../../core/packs/pack.ts';
import { sha256 } from '../models/download.ts';
import { openCollection, type OpenOptions } from '../open.ts';
import { changeLogOf } from '../release/changes.ts';
import { readRelease, type Release } from '../release/release.ts';

export interface PackOptions extends OpenOptions {
  /** The release before, from which the pack tells what changed. */
  earlier?: Release;
}

/** Embeds a release. */
export async function packRelease(release: Release, options: PackOptions = {}): Promise<Pack> {
  const { library } = await openCollection(release, options);
  const documents = release.files.flatMap(({ file, bytes }) => {
    const entry = library.get(file);
    return entry ? [{ ...toIndexed(entry, sha256(bytes)), original: bytes }] : [];
  });
  const { settings, unread } = release;
  const unreadCount = unread.unreadCount + release.files.length - documents.length;
  const createdAt = new Date().toISOString();
  const changeLog = options.earlier ? changeLogOf(release, options.earlier, createdAt) : release.changeLog;
  return { createdAt, settings, ...unread, unreadCount, changeLog, documents };
}

/** What may be published of a folder, a file or another pack, with its vectors. */
export async function makePack(path: string, options: PackOptions = {}): Promise<Pack> {
  return packRelease(await readRelease(path, options.onWarning ?? (() => {}), options.onProgress), options);
}
