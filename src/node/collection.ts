import type { Document } from '../core/documents/types.ts';
import type { PublisherSettings } from '../core/library/settings.ts';
import { readFiles } from './read-documents.ts';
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

export async function readCollection(path: string, warn: (message: string) => void): Promise<Collection> {
  const collection: Collection = { settings: await readSettings(path), documents: [], unreadFiles: [] };
  for await (const result of readFiles(path, warn)) {
    if ('document' in result) collection.documents.push(result.document);
    else collection.unreadFiles.push(result.file);
  }
  return collection;
}
