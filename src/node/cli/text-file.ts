import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { ProvisoError } from '../../core/errors.ts';

/** The text of a file, or of standard input for `-`. */
export async function readText(path: string): Promise<string> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch(() => {
    throw new ProvisoError('unreadable', `Cannot read the file ${path}.`, 'Check the path.');
  });
  return new TextDecoder().decode(bytes);
}
