import { mayHoldPolicy } from '../core/formats/expand.ts';
import type { Document } from '../core/documents/types.ts';
import type { PublisherSettings } from '../core/library/settings.ts';
import { readFiles, type ReadFile } from './read-documents.ts';
import { packAt, readPackFile } from './site/pack-file.ts';
import { readSettings } from './source-files.ts';

/** What a path holds, read but not yet indexed. */
export interface Collection {
  documents: Document[];
  settings: PublisherSettings;
  /** Files that could not be read, and so may hold what a refusal did not find. */
  unreadFiles: string[];
  /** A pack brings its own vectors. */
  knownVector?(text: string): Float32Array | undefined;
}

/** Reads a folder, a file, a pack or a published site, keeping each file's bytes. */
export async function readWithOriginals(
  path: string,
  warn: (message: string) => void,
): Promise<Collection & { files: ReadFile[] }> {
  const pack = await packAt(path);
  if (pack) return readPackFile(pack, warn);
  const settings = await readSettings(path);
  const files: ReadFile[] = [];
  const unreadFiles: string[] = [];
  for await (const result of readFiles(path, warn)) {
    if ('document' in result) files.push(result);
    else if (mayHoldPolicy(result)) unreadFiles.push(result.file);
  }
  return { files, settings, unreadFiles, documents: files.map(({ document }) => document) };
}

/** Without the bytes, which a long-running server has no use for. */
export async function readCollection(path: string, warn: (message: string) => void): Promise<Collection> {
  const { documents, settings, unreadFiles, knownVector } = await readWithOriginals(path, warn);
  return { documents, settings, unreadFiles, knownVector };
}
