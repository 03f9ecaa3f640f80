import type { FailedFile } from '../core/formats/expand.ts';
import { unreadable } from '../core/formats/faults.ts';
import { readDocument, type SourceFile } from '../core/formats/read.ts';
import type { Document } from '../core/documents/types.ts';
import { describeFailure, toFailure } from '../core/errors.ts';
import { sourcesAt } from './source-files.ts';

export interface ReadFile extends SourceFile {
  document: Document;
}

async function tryToRead(source: SourceFile): Promise<ReadFile | FailedFile> {
  try {
    return { ...source, document: await readDocument(source) };
  } catch (error) {
    return { file: source.file, failure: toFailure(error) };
  }
}

/** Each file at a path, read or failed. A failure is warned of; only reading none is an error. */
export async function* readFiles(path: string, warn: (message: string) => void): AsyncGenerator<ReadFile | FailedFile> {
  let hasRead = false;
  for await (const source of sourcesAt(path)) {
    const result = 'failure' in source ? source : await tryToRead(source);
    if ('failure' in result) warn(`${result.file} was not read. ${describeFailure(result.failure)}`);
    else for (const warning of result.document.warnings) warn(`${result.file}: ${warning}`);
    hasRead ||= 'document' in result;
    yield result;
  }
  if (!hasRead)
    throw unreadable(`No document could be read at ${path}.`, 'Name a policy, or a folder that holds some.');
}

export async function readDocuments(path: string, warn: (message: string) => void): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const result of readFiles(path, warn)) if ('document' in result) documents.push(result.document);
  return documents;
}
