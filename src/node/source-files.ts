import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { checkFileSize, type SourceFile } from '../core/documents/read.ts';
import { ProvisoError } from '../core/errors.ts';
import { NO_SETTINGS, parseSettings, SETTINGS_FILE, type PublisherSettings } from '../core/library/settings.ts';

export interface FoundFile {
  /** Its path in the library. */
  file: string;
  /** Its path on disk. */
  path: string;
}

async function walk(folder: string, prefix: string): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const next = { file: prefix + entry.name, path: join(folder, entry.name) };
    if (entry.name.startsWith('.') || next.file === SETTINGS_FILE) continue;
    found.push(...(entry.isDirectory() ? await walk(next.path, `${next.file}/`) : [next]));
  }
  return found;
}

/** The file at `path`, or every file under it, in a fixed order. */
export async function findFiles(path: string): Promise<FoundFile[]> {
  const found = await stat(path).catch(() => {
    throw new ProvisoError('unreadable', `There is no file or folder at ${path}.`, 'Check the path.');
  });
  if (!found.isDirectory()) return [{ file: basename(path), path }];
  return (await walk(path, '')).sort((a, b) => (a.file < b.file ? -1 : 1));
}

export async function readSourceFile({ file, path }: FoundFile): Promise<SourceFile> {
  checkFileSize((await stat(path)).size);
  return { file, bytes: await readFile(path) };
}

export async function readSettings(folder: string): Promise<PublisherSettings> {
  const json = await readFile(join(folder, SETTINGS_FILE), 'utf8').catch(() => undefined);
  return json === undefined ? NO_SETTINGS : parseSettings(json);
}
