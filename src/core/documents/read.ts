import { ProvisoError } from '../errors.ts';
import { decodeText } from './encoding.ts';
import { checkFileSize } from './faults.ts';
import { parseMarkdown } from './markdown.ts';
import type { Document } from './types.ts';

/** Raise this when the same bytes would be read differently: stored documents are then read again. */
export const PARSER_VERSION = 1;

export interface SourceFile {
  /** Its path in the library, with forward slashes. */
  file: string;
  bytes: Uint8Array;
}

const MARKDOWN = /\.(md|markdown|mdown|txt)$/i;

export async function readDocument({ file, bytes }: SourceFile): Promise<Document> {
  checkFileSize(bytes.length);
  if (!MARKDOWN.test(file)) throw new ProvisoError('unreadable', 'It is not Markdown.', 'Save it as a .md file.');
  const document = parseMarkdown(file, decodeText(bytes));
  if (!document.clauses.length)
    throw new ProvisoError('unreadable', 'It holds no text.', 'Check that it is the right file.');
  return document;
}
