import { existsSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { decodeText } from '../core/formats/encoding.ts';
import { expandFiles, type FailedFile, type PendingFile } from '../core/formats/expand.ts';
import { unreadable } from '../core/formats/faults.ts';
import { isLitter } from '../core/formats/registry.ts';
import type { SourceFile } from '../core/formats/read.ts';
import { NO_SETTINGS, parseSettings, SETTINGS_FILE, type PublisherSettings } from '../core/library/settings.ts';
import { throwPathFault } from './path-fault.ts';

function cannotOpen({ code, message }: NodeJS.ErrnoException): never {
  if (code === 'EACCES' || code === 'EPERM') throw unreadable('You may not open it.', 'Check its permissions.');
  if (code === 'ENOENT' || code === 'ELOOP') throw unreadable('It is a link that leads nowhere.', 'Mend or remove it.');
  throw unreadable(`It cannot be opened (${message}).`, 'Check the file and try again.');
}

/** Follows links, but enters no folder twice. A fault is kept for `read` to throw, so that it stops no other file. */
async function walk(path: string, file: string, entered: Set<string>): Promise<PendingFile[]> {
  try {
    const found = await stat(path);
    if (found.isFile()) return [{ file, size: found.size, read: () => readFile(path).catch(cannotOpen) }];
    const real = await realpath(path);
    if (!found.isDirectory() || entered.has(real)) return [];
    entered.add(real);
    // Links come last, so that a folder keeps its own name.
    const entries = (await readdir(path, { withFileTypes: true })).sort(
      (a, b) => +a.isSymbolicLink() - +b.isSymbolicLink(),
    );
    const files: PendingFile[][] = [];
    for (const { name } of entries) {
      if (!isLitter(name)) files.push(await walk(join(path, name), file ? `${file}/${name}` : name, entered));
    }
    return files.flat();
  } catch (error) {
    return [{ file: file || path, size: 0, read: () => cannotOpen(error as NodeJS.ErrnoException) }];
  }
}

async function* everythingAt(path: string): AsyncGenerator<SourceFile | FailedFile> {
  const found = await stat(path).catch((error) => throwPathFault(path, error));
  const root = found.isDirectory() ? '' : basename(path);
  const files = (await walk(path, root, new Set())).sort((a, b) => (a.file < b.file ? -1 : 1));
  for await (const source of expandFiles(files)) {
    yield root && source.file.startsWith(`${root}/`) ? { ...source, file: source.file.slice(root.length + 1) } : source;
  }
}

/** The file at `path`, or every file in the folder or zip archive there, named relative to it, in a fixed order. */
export async function* sourcesAt(path: string): AsyncGenerator<SourceFile | FailedFile> {
  for await (const source of everythingAt(path)) if (source.file !== SETTINGS_FILE) yield source;
}

async function settingsBytes(path: string): Promise<Uint8Array | undefined> {
  const file = join(path, SETTINGS_FILE);
  // Going on without the corrections could answer from the wrong version.
  if (existsSync(file)) return readFile(file).catch((error) => throwPathFault(file, error));
  if (!/\.zip$/i.test(path)) return undefined;
  for await (const source of everythingAt(path))
    if (source.file === SETTINGS_FILE && 'bytes' in source) return source.bytes;
  return undefined;
}

/** The settings in a folder or zip archive of documents. */
export async function readSettings(path: string): Promise<PublisherSettings> {
  const bytes = await settingsBytes(path);
  return bytes ? parseSettings(decodeText(bytes)) : NO_SETTINGS;
}
