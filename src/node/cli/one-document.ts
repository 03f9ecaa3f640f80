import type { Document } from '../../core/documents/types.ts';
import { readFiles } from '../read-documents.ts';
import { packAt } from '../site/pack-file.ts';
import { usageError } from './command.ts';
import { warn } from './terminal.ts';

/** For the commands that take one file. */
export async function readOneDocument(path: string): Promise<Document> {
  if (await packAt(path)) throw usageError(`${path} holds a whole library. Name one file.`);
  let document: Document | undefined;
  for await (const result of readFiles(path, warn)) {
    if (!('document' in result)) continue;
    if (document) throw usageError(`${path} holds several documents. Name one file.`);
    document = result.document;
  }
  // `readFiles` throws if it reads none.
  return document as Document;
}
