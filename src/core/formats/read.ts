import type { Cancellation } from '../errors.ts';
import { decodeText } from './encoding.ts';
import { checkFileSize, NO_TEXT, unreadable } from './faults.ts';
import { buildDocument } from './build-document.ts';
import { checkIsText, formatOf } from './sniffing.ts';
import { isTranscript, readTranscript } from './transcript.ts';
import type { Conversion, Document } from '../documents/types.ts';

/** Raise this when the same bytes would be read differently: stored documents are then read again. */
export const PARSER_VERSION = 2;

export interface SourceFile {
  /** Its path in the library, with forward slashes. */
  file: string;
  bytes: Uint8Array;
}

/** Each reader is loaded with the first file that needs it. */
export async function convert({ file, bytes }: SourceFile, signal?: Cancellation): Promise<Conversion> {
  checkFileSize(bytes.length);
  if (isTranscript(bytes)) return readTranscript(bytes);
  const format = formatOf(file, bytes);
  if (format === 'pdf') return (await import('./pdf/read-pdf.ts')).readPdf(bytes, signal);
  if (format === 'docx') return (await import('./word/read-word.ts')).readWord(bytes);
  const text = decodeText(bytes);
  checkIsText(text);
  return format === 'html' ? (await import('./html/read-html.ts')).readHtml(bytes) : { format, text };
}

const NO_TEXT_REMEDIES: Partial<Record<Document['format'], string>> = {
  html: 'If a script fills the page, print it to PDF and add that.',
  docx: 'If it holds pictures of text, run text recognition (OCR) on them.',
};

/** The second half of `readDocument`, for a caller that needs the conversion too. */
export function documentOf({ file, bytes }: SourceFile, conversion: Conversion): Document {
  const document = buildDocument(file, conversion);
  if (document.clauses.length) return isTranscript(bytes) ? { ...document, isTranscript: true } : document;
  throw unreadable(NO_TEXT, NO_TEXT_REMEDIES[document.format] ?? 'Check that it is the right file.');
}

/** Throws a ProvisoError that says why the file cannot be read, and what to do. */
export async function readDocument(source: SourceFile, signal?: Cancellation): Promise<Document> {
  return documentOf(source, await convert(source, signal));
}
