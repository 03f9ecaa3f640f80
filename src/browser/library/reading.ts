import type { Document } from '../../core/documents/types.ts';
import type { Failure } from '../../core/errors.ts';
import type { ReadingAids } from '../../core/formats/aids.ts';
import { readDocument } from '../../core/formats/read.ts';
import type { Exclusion } from '../../core/ingest/exclusions.ts';
import { ingest, type Input, type Source } from '../../core/ingest/ingest.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { Rows } from '../../core/packs/indexed-document.ts';
import { isPack } from '../../core/packs/pack-index.ts';
import { checkPackSize, type Pack } from '../../core/packs/pack.ts';
import { blobOf, bytesOf, digestOf } from '../digest.ts';

export interface ReadDocument {
  type: 'document';
  file: string;
  hash: string;
  original: Blob;
  document: Document;
  /** Vectors that came with it, in a pack. */
  rows?: Rows;
}

export interface ReadSettings {
  type: 'settings';
  /** Where the paths in them start from: empty, or ending in a slash. */
  folder: string;
  settings: PublisherSettings;
  /** The pack that they came in: the hash of each of its files, and which of those were a publisher's. */
  pack?: { hashes: Map<string, string>; published: Pack['published'] };
}

type Found = ReadDocument | { type: 'unchanged'; file: string } | { type: 'failed'; file: string; failure: Failure };
export type Outcome = (Found & { isFromPack?: boolean }) | ReadSettings;

export interface ReadRequest {
  file: string;
  content: Blob;
  /** Of the documents that the library already has, which need no reading. */
  hashes: ReadonlyMap<string, string>;
  /** From the settings that came in the same folder. */
  exclusions: readonly Exclusion[];
}

export interface ReadingTools {
  signal?: AbortSignal;
  aidsFor?(file: string): ReadingAids;
}

async function readSource(
  { file, bytes, rows }: Source,
  { hashes }: ReadRequest,
  { signal, aidsFor }: ReadingTools,
): Promise<Found> {
  const hash = await digestOf(bytes);
  if (hashes.get(file) === hash) return { type: 'unchanged', file };
  const document = await readDocument({ file, bytes }, { signal, aids: aidsFor?.(file) });
  return { type: 'document', file, hash, rows, original: blobOf(bytes), document };
}

async function inputOf({ file, content, exclusions }: ReadRequest): Promise<Input> {
  if (!isPack(file, await bytesOf(content.slice(0, 100)))) {
    return { files: [{ file, size: content.size, read: () => bytesOf(content) }], exclusions };
  }
  checkPackSize(content.size);
  return { pack: await bytesOf(content) };
}

/** What one incoming file holds: a document or settings or, in an archive or a pack, many. */
export async function* readIncoming(request: ReadRequest, tools: ReadingTools = {}): AsyncGenerator<Outcome> {
  const input = await inputOf(request);
  const isFromPack = 'pack' in input;
  for await (const found of ingest(input, (source) => readSource(source, request, tools))) {
    if (found.type === 'read') yield { ...found.read, isFromPack };
    else if (found.type === 'failed') yield { ...found, isFromPack };
    else if (found.type === 'settings') {
      const { pack, ...settings } = found;
      const hashes = new Map(pack?.documents.map(({ file, hash }) => [file, hash]));
      yield { ...settings, pack: pack && { hashes, published: pack.published } };
    }
  }
}
