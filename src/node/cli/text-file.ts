import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../../core/formats/encoding.ts';
import { throwPathFault } from '../path-fault.ts';

/** The text of a file, or of standard input for `-`. Spreadsheets and PowerShell do not always write UTF-8. */
export async function readText(path: string): Promise<string> {
  const bytes = path === '-' ? buffer(process.stdin) : readFile(path).catch((error) => throwPathFault(path, error));
  return decodeText(await bytes);
}
