import {
  ERR_UNSUPPORTED_COMPRESSION,
  Uint8ArrayReader,
  ZipReader,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { damaged, locked, unreadable } from './faults.ts';

export interface ZipEntry {
  name: string;
  /** Unpacked, in bytes. `read` holds the entry to it. */
  size: number;
  read(): Promise<Uint8Array>;
}

/** Names are never used as paths on a disk, and a checksum catches whatever else may be wrong. */
const OPTIONS = { useWebWorkers: false, checkCrc32: true, strictness: 'tolerant' } as const;

async function unpack(entry: FileEntry, kind: string): Promise<Uint8Array> {
  if (entry.encrypted) throw locked();
  try {
    return new Uint8Array(await entry.arrayBuffer());
  } catch (error) {
    if ((error as Error).message !== ERR_UNSUPPORTED_COMPRESSION) throw damaged(kind);
    throw unreadable('It is packed in an unusual way.', 'Unpack the archive and add its files.');
  }
}

/** Lists an archive without unpacking it. `kind` names the file in a message, such as "a Word file". */
export async function zipEntries(zip: Uint8Array, kind: string): Promise<ZipEntry[]> {
  const entries = await new ZipReader(new Uint8ArrayReader(zip), OPTIONS).getEntries().catch(() => {
    throw damaged(kind);
  });
  return entries.flatMap((entry) => {
    const name = entry.filename.replaceAll('\\', '/');
    if (entry.directory || name.endsWith('/')) return [];
    return [{ name, size: entry.uncompressedSize, read: () => unpack(entry, kind) }];
  });
}
