import { isAbsolute } from 'node:path';
import { unreadable } from '../core/formats/faults.ts';

function remedyForMissing(path: string): string {
  if (/^https?:\/\//i.test(path)) return 'Proviso reads only from this machine: download it first.';
  if (/^~([\\/]|$)/.test(path)) return 'Write the home folder out in full, in place of "~".';
  // `npm run` and MCP hosts start a program in a folder of their own choice.
  return isAbsolute(path) ? 'Check the path.' : `Check the path, which starts from ${process.cwd()}.`;
}

/** Says why a path that the user gave cannot be opened. */
export function throwPathFault(path: string, { code, message }: NodeJS.ErrnoException): never {
  if (code === 'ENOENT' || code === 'ENOTDIR') {
    throw unreadable(`There is no file or folder at ${path}.`, remedyForMissing(path));
  }
  if (code === 'EISDIR') throw unreadable(`${path} is a folder.`, 'It must be a file.');
  if (code === 'EACCES' || code === 'EPERM') throw unreadable(`You may not open ${path}.`, 'Check its permissions.');
  throw unreadable(`Cannot open ${path} (${message}).`, 'Check it and try again.');
}
