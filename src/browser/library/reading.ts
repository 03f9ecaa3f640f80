import { decodeText } from '../../core/formats/encoding.ts';
import { expandFiles } from '../../core/formats/expand.ts';
import { readDocument, type SourceFile } from '../../core/formats/read.ts';
import type { Document } from '../../core/documents/types.ts';
import { toFailure, type Failure } from '../../core/errors.ts';
import { parseSettings, SETTINGS_FILE, type PublisherSettings } from '../../core/library/settings.ts';
import type { Rows } from '../../core/packs/indexed-document.ts';
import { isPack } from '../../core/packs/pack-index.ts';
import { checkPackSize, readPack } from '../../core/packs/pack.ts';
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
  /** Of the documents that they came with, if those are the site's samples. */
  sampleHashes?: string[];
}

export type Outcome =
  | ReadDocument
  | { type: 'unchanged'; file: string }
  | { type: 'failed'; file: string; failure: Failure }
  | ReadSettings;

export interface ReadRequest {
  file: string;
  content: Blob;
  isSamples?: boolean;
  /** Of the documents that the library already has, which need no reading. */
  hashes: ReadonlyMap<string, string>;
  /** The names that changed files take, if their namesakes are to stay as earlier versions. */
  newNames: ReadonlyMap<string, string>;
}

async function readSource(
  { file, bytes }: SourceFile,
  { hashes, newNames }: ReadRequest,
  rows?: Rows,
): Promise<Outcome> {
  try {
    if (`/${file}`.endsWith(`/${SETTINGS_FILE}`)) {
      return {
        type: 'settings',
        folder: file.slice(0, -SETTINGS_FILE.length),
        settings: parseSettings(decodeText(bytes)),
      };
    }
    const hash = await digestOf(bytes);
    if (hashes.get(file) === hash) return { type: 'unchanged', file };
    const document = await readDocument({ file: newNames.get(file) ?? file, bytes });
    return { type: 'document', file: document.file, hash, rows, original: blobOf(bytes), document };
  } catch (error) {
    return { type: 'failed', file, failure: toFailure(error) };
  }
}

/** What one incoming file holds: a document or settings or, in an archive or a pack, many. */
export async function* readIncoming(request: ReadRequest): AsyncGenerator<Outcome> {
  const { file, content } = request;
  if (isPack(file, await bytesOf(content.slice(0, 100)))) {
    checkPackSize(content.size);
    const { settings, documents } = readPack(await bytesOf(content));
    // Each original is read again, so that what is cited is what the file says, whoever made the pack.
    for (const { file, original, embedder, vectors } of documents) {
      yield await readSource({ file, bytes: original }, request, { embedder, vectors });
    }
    const sampleHashes = request.isSamples ? documents.map(({ hash }) => hash) : undefined;
    return yield { type: 'settings', folder: '', settings, sampleHashes };
  }
  for await (const source of expandFiles([{ file, size: content.size, read: () => bytesOf(content) }])) {
    yield 'failure' in source ? { type: 'failed', ...source } : await readSource(source, request);
  }
}
