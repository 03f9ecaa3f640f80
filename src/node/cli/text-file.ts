import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../../core/documents/encoding.ts';
import { ProvisoError } from '../../core/errors.ts';

/** The text of a file, or of standard input for `-`. Spreadsheets and PowerShell do not always write UTF-8. */
export async function readText(path: string): Promise<string> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: NodeJS.ErrnoException) => {
    throw new ProvisoError('unreadable', `Cannot read the file ${path} (${error.code}).`, 'Check the path.');
  });
  return decodeText(bytes);
}
