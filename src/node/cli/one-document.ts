import type { Document } from '../../core/documents/types.ts';
import { readDocuments } from '../collection.ts';
import { packAt } from '../site/pack-file.ts';
import { usageError } from './command.ts';
import { showProgress, warn } from './terminal.ts';

/** For the commands that take one file. */
export async function readOneDocument(path: string): Promise<Document> {
  if (await packAt(path)) throw usageError(`${path} holds a whole library. Name one file.`);
  const [document, another] = await readDocuments(path, warn, showProgress);
  if (another) throw usageError(`${path} holds several documents. Name one file.`);
  // `readDocuments` throws if it reads none.
  return document as Document;
}
