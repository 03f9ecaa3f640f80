import type { ReadOptions } from './aids.ts';
import { checkFileSize, NO_TEXT, unreadable } from './faults.ts';
import { buildDocument } from './build-document.ts';
import { READERS } from './readers.ts';
import { FORMATS } from './registry.ts';
import { formatOf } from './sniffing.ts';
import { isTranscript, readTranscript } from './transcript.ts';
import type { Conversion, Document } from '../documents/types.ts';

export interface SourceFile {
  /** Its path in the library, with forward slashes. */
  file: string;
  bytes: Uint8Array;
}

export async function convert({ file, bytes }: SourceFile, options?: ReadOptions): Promise<Conversion> {
  checkFileSize(bytes.length);
  if (isTranscript(bytes)) return readTranscript(bytes);
  return READERS[formatOf(file, bytes)](bytes, options);
}

/** The second half of `readDocument`, for a caller that needs the conversion too. */
export function documentOf({ file, bytes }: SourceFile, conversion: Conversion): Document {
  const document = buildDocument(file, conversion);
  if (document.clauses.length) return isTranscript(bytes) ? { ...document, isTranscript: true } : document;
  throw unreadable(NO_TEXT, FORMATS[document.format].noTextRemedy ?? 'Check that it is the right file.');
}

/** Throws a ProvisoError that says why the file cannot be read, and what to do. */
export async function readDocument(source: SourceFile, options?: ReadOptions): Promise<Document> {
  return documentOf(source, await convert(source, options));
}
