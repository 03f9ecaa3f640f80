import { ProvisoError, toFailure } from '../errors.ts';
import { parseSettings, type PublisherSettings } from '../library/settings.ts';
import { isRecord } from '../versions/corrections.ts';

export const PACK_EXTENSION = '.proviso';
export const PACK_FORMAT = 'proviso-pack';
export const PACK_VERSION = 1;
export const INDEX_FILE = 'pack.json';

export const PARTS = ['original', 'document', 'vectors'] as const;
export type Part = (typeof PARTS)[number];

/** The table of contents of a pack. */
export interface PackIndex {
  format: typeof PACK_FORMAT;
  version: number;
  createdAt: string;
  settings: PublisherSettings;
  unreadFiles: string[];
  documents: { file: string; parser: number; embedder: string; sha256: Record<Part, string> }[];
}

export const partPath = (position: number, part: Part): string => `${position}/${part}`;

export function damaged(problem: string): ProvisoError {
  return new ProvisoError('unreadable', `The pack is damaged: ${problem}.`, 'Get another copy, or export it again.');
}

/** By its name or, since mail and chat programs rename files, by the first entry of the zip. */
export function isPack(file: string, opening: Uint8Array): boolean {
  const text = String.fromCharCode(...opening.subarray(0, 30 + INDEX_FILE.length));
  const opensWithIndex =
    text.startsWith('PK\x03\x04') && opening[26] === INDEX_FILE.length && text.endsWith(INDEX_FILE);
  return opensWithIndex || file.toLowerCase().endsWith(PACK_EXTENSION);
}

function isListing(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { file, parser, embedder, sha256 } = value;
  const hasHashes = isRecord(sha256) && PARTS.every((part) => typeof sha256[part] === 'string');
  return (
    hasHashes && typeof file === 'string' && file !== '' && Number.isInteger(parser) && typeof embedder === 'string'
  );
}

function attempt<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw damaged(`${INDEX_FILE} cannot be read (${toFailure(error).message})`);
  }
}

export function parseIndex(json: string): PackIndex {
  const data = attempt((): unknown => JSON.parse(json));
  if (!isRecord(data) || data.format !== PACK_FORMAT || !Number.isInteger(data.version) || Number(data.version) < 1) {
    throw damaged(`${INDEX_FILE} names no pack format`);
  }
  if (Number(data.version) > PACK_VERSION) {
    throw new ProvisoError(
      'unreadable',
      `The pack was made by a newer Proviso: it has format ${data.version}, and this one reads up to ${PACK_VERSION}.`,
      'Update Proviso, or add the original documents.',
    );
  }
  const { createdAt, documents, unreadFiles } = data;
  const hasNames = Array.isArray(unreadFiles) && unreadFiles.every((file) => typeof file === 'string');
  if (typeof createdAt !== 'string' || !hasNames || !Array.isArray(documents) || !documents.every(isListing)) {
    throw damaged(`${INDEX_FILE} is incomplete`);
  }
  if (new Set(documents.map(({ file }) => file)).size < documents.length) throw damaged('it lists a file twice');
  return { ...(data as unknown as PackIndex), settings: attempt(() => parseSettings(JSON.stringify(data.settings))) };
}
