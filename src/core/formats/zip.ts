import { Inflate } from 'fflate';
import { damaged, locked, unreadable } from './faults.ts';

export interface ZipEntry {
  name: string;
  /** Unpacked, in bytes. `read` holds the entry to it. */
  size: number;
  read(): Uint8Array;
}

const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];
/** Deflate expands about a thousandfold at most, so a step of this size overshoots by no more than 16 MB. */
const STEP_BYTES = 16_384;
const CP437_LETTERS = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ';

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++)
    crc = (CRC_TABLE[(crc ^ (bytes[at] as number)) & 255] as number) ^ (crc >>> 8);
  return ~crc >>> 0;
}

function nameOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) =>
      byte < 128 ? String.fromCharCode(byte) : (CP437_LETTERS[byte - 128] ?? '_'),
    ).join('');
  }
}

/** Throws a RangeError as soon as the data outgrows the size that it declared. */
function inflate(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((piece) => {
    bytes.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += STEP_BYTES) {
    stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
  }
  return bytes;
}

function readDirectory(zip: Uint8Array, kind: string): ZipEntry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const [u16, u32] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));
  let end = zip.length - 22;
  while (u32(end) !== END_OF_DIRECTORY) end--;
  const isZip64 = end >= 20 && u32(end - 20) === 0x07064b50;
  const count = isZip64 ? u64(u64(end - 12) + 32) : u16(end + 10);
  const entries: ZipEntry[] = [];

  for (let next = isZip64 ? u64(u64(end - 12) + 48) : u32(end + 16); entries.length < count;) {
    const at = next;
    if (u32(at) !== DIRECTORY_ENTRY) throw damaged(kind);
    const extras = at + 46 + u16(at + 28);
    next = extras + u16(at + 30) + u16(at + 32);
    let wide = extras;
    while (wide < extras + u16(at + 30) && u16(wide) !== 1) wide += 4 + u16(wide + 2);
    const [size = 0, packedSize = 0, header = 0] = [24, 20, 42].map((field) =>
      u32(at + field) === IN_ZIP64 ? u64((wide += 8) - 4) : u32(at + field),
    );
    const read = (): Uint8Array => {
      const method = u16(at + 10);
      if (u16(at + 8) & 1) throw locked();
      if (method !== STORED && method !== DEFLATED) {
        throw unreadable('It is packed in an unusual way.', 'Unpack the archive and add its files.');
      }
      try {
        const start = header + 30 + u16(header + 26) + u16(header + 28);
        const packed = zip.subarray(start, start + packedSize);
        const bytes = method === STORED ? new Uint8Array(packed.subarray(0, size)) : inflate(packed, size);
        if (crc32(bytes) === u32(at + 16)) return bytes;
      } catch {
        // Reported below, like a wrong checksum.
      }
      throw damaged(kind);
    };
    entries.push({ name: nameOf(zip.subarray(at + 46, extras)).replaceAll('\\', '/'), size, read });
  }
  return entries;
}

/**
 * Lists an archive without unpacking it. fflate's own reader is not used: it checks neither checksums nor the
 * encryption flag, and inflates all of an entry that lies about its size.
 */
export function zipEntries(zip: Uint8Array, kind: string): ZipEntry[] {
  try {
    return readDirectory(zip, kind).filter(({ name }) => !name.endsWith('/'));
  } catch {
    throw damaged(kind);
  }
}
