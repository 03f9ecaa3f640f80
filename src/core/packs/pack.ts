import { strFromU8, strToU8, unzipSync, zipSync, type Zippable, type ZippableFile } from 'fflate';
import { ProvisoError } from '../errors.ts';
import { isTranscript } from '../formats/transcript.ts';
import { hashOf } from '../hash.ts';
import type { PublisherSettings } from '../library/settings.ts';
import type { LoggedRelease } from './change-log.ts';
import type { IndexedDocument } from './indexed-document.ts';
import { isLocked } from './lock.ts';
import {
  damaged,
  INDEX_FILE,
  PACK_FORMAT,
  PACK_VERSION,
  parseIndex,
  partPath,
  PARTS,
  type PackIndex,
  type Part,
} from './pack-index.ts';

export interface PackedDocument extends IndexedDocument {
  original: Uint8Array;
}

/** A library in one file. */
export interface Pack<Packed extends IndexedDocument = PackedDocument> {
  /** ISO 8601. */
  createdAt: string;
  settings: PublisherSettings;
  /** Files that could not be read, and so may hold what a refusal did not find. */
  unreadFiles: string[];
  /** How many more could not be read. A site never names them. */
  unreadCount?: number;
  /** What a site's releases changed. */
  changeLog?: LoggedRelease[];
  /** In an export from a published site: the publisher's files, and the user's own corrections of those. */
  published?: PackIndex['published'];
  documents: Packed[];
}

/** What a refusal says could not be read. */
export function unreadOf({ unreadFiles, unreadCount }: Pick<Pack, 'unreadFiles' | 'unreadCount'>): string[] {
  return unreadCount ? [...unreadFiles, `${unreadCount} ${unreadCount > 1 ? 'policies' : 'policy'}`] : unreadFiles;
}

/** A pack is opened in memory. Writing keeps to this too, so that whatever was exported can be imported. */
export const MAX_PACK_BYTES = 1024 ** 3;
/** Fixed, so that the same library gives the same bytes. */
const ZIP_TIME = '2000-01-01T12:00:00';
const INDEX_HASH_FILE = `${INDEX_FILE}.sha256`;
const ALREADY_COMPRESSED = /\.(pdf|docx)$/i;

export function checkPackSize(bytes: number): void {
  if (bytes <= MAX_PACK_BYTES) return;
  throw new ProvisoError(
    'limit',
    'The pack is over the limit of 1 GB unpacked.',
    'Divide the documents between packs.',
  );
}

/** With only some of the parts it is a piece of a pack, which only its own site reads. */
export function writePack({ documents, ...about }: Pack, kept: readonly Part[] = PARTS): Uint8Array {
  const parts: Zippable = {};
  let size = 0;
  const listings = documents.map(({ file, hash, parser, embedder, original, vectors, ...rest }, position) => {
    const document = strToU8(rest.document);
    checkPackSize((size += original.length + document.length + vectors.length));
    const entries: Record<Part, ZippableFile> = {
      original: [original, { level: ALREADY_COMPRESSED.test(file) ? 0 : 6 }],
      document,
      vectors: [vectors, { level: 0 }],
    };
    for (const part of kept) parts[partPath(position, part)] = entries[part];
    return { file, parser, embedder, sha256: { original: hash, document: hashOf(document), vectors: hashOf(vectors) } };
  });
  const index: PackIndex = {
    format: PACK_FORMAT,
    // An earlier release would take a transcript for a damaged file. It can open any other pack.
    version: documents.some(({ original }) => isTranscript(original)) ? PACK_VERSION : 1,
    ...about,
    documents: listings,
  };
  const json = strToU8(JSON.stringify(index, null, 2));
  checkPackSize(size + json.length);
  // A zip's own checksums go unchecked, so the index is guarded as it guards the parts.
  return zipSync({ [INDEX_FILE]: json, [INDEX_HASH_FILE]: strToU8(hashOf(json)), ...parts }, { mtime: ZIP_TIME });
}

function unzip(bytes: Uint8Array, isWanted: (name: string) => boolean): Record<string, Uint8Array | undefined> {
  let total = 0;
  try {
    return unzipSync(bytes, {
      filter: ({ name, size, originalSize, compression }) => {
        checkPackSize((total += compression ? originalSize : size));
        return isWanted(name);
      },
    });
  } catch (error) {
    throw error instanceof ProvisoError ? error : damaged('it is cut short, or is not a pack at all');
  }
}

function readIndex(bytes: Uint8Array): PackIndex {
  if (isLocked(bytes)) {
    throw new ProvisoError('unreadable', 'The pack is locked.', 'Unlock its site, and export the library from there.');
  }
  const { [INDEX_FILE]: json, [INDEX_HASH_FILE]: hash } = unzip(bytes, (name) => name.startsWith(INDEX_FILE));
  if (!json) throw damaged(`it has no ${INDEX_FILE}`);
  // Parsed first, since a newer format may guard it in another way.
  const index = parseIndex(strFromU8(json));
  if (!hash || strFromU8(hash) !== hashOf(json)) throw damaged(`${INDEX_FILE} does not match its hash`);
  return index;
}

function assemble(index: PackIndex, files: Record<string, Uint8Array | undefined>): Pack {
  const { createdAt, settings, unreadFiles, unreadCount, changeLog, published } = index;
  const documents = index.documents.map(({ file, parser, embedder, sha256 }, position) => {
    const part = (name: Part): Uint8Array => files[partPath(position, name)] ?? new Uint8Array();
    const document = strFromU8(part('document'));
    return {
      file,
      hash: sha256.original,
      parser,
      embedder,
      document,
      vectors: part('vectors'),
      original: part('original'),
    };
  });
  return { createdAt, settings, unreadFiles, unreadCount, changeLog, published, documents };
}

/** Reads a pack from anywhere: all of it is checked before any of it is given. */
export function readPack(bytes: Uint8Array): Pack {
  const index = readIndex(bytes);
  const files = unzip(bytes, () => true);
  for (const [position, { file, sha256 }] of index.documents.entries()) {
    for (const part of PARTS) {
      const content = files[partPath(position, part)];
      if (!content) throw damaged(`part of ${file} is missing`);
      if (hashOf(content) !== sha256[part]) throw damaged(`${file} does not match its hash`);
    }
  }
  return assemble(index, files);
}

/** For a site's own pack, whose hash was checked as a whole. The originals stay packed until they are asked for. */
export function readCheckedPack(bytes: Uint8Array): Pack<IndexedDocument> {
  const index = readIndex(bytes);
  const files = unzip(bytes, (name) => !name.endsWith('/original'));
  return assemble(index, files);
}

/** One part of each document of a site's own pack, by file. */
export function readCheckedParts(bytes: Uint8Array, part: Part): Map<string, Uint8Array> {
  const files = unzip(bytes, (name) => name.endsWith(`/${part}`));
  return new Map(
    readIndex(bytes).documents.map(({ file }, position) => [file, files[partPath(position, part)] ?? new Uint8Array()]),
  );
}

export function readOriginal(bytes: Uint8Array, file: string): Uint8Array | undefined {
  const path = partPath(
    readIndex(bytes).documents.findIndex((listed) => listed.file === file),
    'original',
  );
  return unzip(bytes, (name) => name === path)[path];
}
