import { readDocument } from '../core/documents/read.ts';
import type { Document } from '../core/documents/types.ts';
import { describeFailure, ProvisoError, toFailure } from '../core/errors.ts';
import { findFiles, readSourceFile } from './source-files.ts';

/** Every document at a path. A file that cannot be read is warned of; only reading none is a failure. */
export async function readDocuments(path: string, warn: (message: string) => void): Promise<Document[]> {
  const documents: Document[] = [];
  for (const found of await findFiles(path)) {
    try {
      const document = await readDocument(await readSourceFile(found));
      for (const warning of document.warnings) warn(`${found.file}: ${warning}`);
      documents.push(document);
    } catch (error) {
      warn(`${found.file} was not read. ${describeFailure(toFailure(error))}`);
    }
  }
  if (documents.length) return documents;
  throw new ProvisoError(
    'unreadable',
    `No document could be read at ${path}.`,
    'Name a folder that holds your policies.',
  );
}
