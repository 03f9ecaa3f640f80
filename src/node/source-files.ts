import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { unreadable } from '../core/formats/faults.ts';
import { isLitter } from '../core/formats/registry.ts';
import type { GivenFile } from '../core/ingest/ingest.ts';
import { isSettingsFile } from '../core/library/settings.ts';
import { withoutFurniture } from './built-site.ts';
import { throwPathFault } from './path-fault.ts';
import { SITE_FILE } from './site/site-file.ts';

export interface Listing {
  /** Named relative to the folder, in a fixed order. */
  files: GivenFile[];
  /** Of a site that MkDocs built. */
  searchIndex?: GivenFile;
  /** Links that lead out of the folder, if they were not to be followed. */
  linksOut: string[];
  /** Changes whenever a file is added, removed or saved. */
  stamp: string;
  /** The name of the one file that the path stands for, if it is no folder. */
  onlyFile?: string;
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function cannotOpen({ code, message }: NodeJS.ErrnoException): never {
  if (code === 'EACCES' || code === 'EPERM') throw unreadable('You may not open it.', 'Check its permissions.');
  if (code === 'ENOENT' || code === 'ELOOP') throw unreadable('It is a link that leads nowhere.', 'Mend or remove it.');
  throw unreadable(`It cannot be opened (${message}).`, 'Check the file and try again.');
}

/** Lists the file at `path`, or every file in the folder there, without opening any. */
export async function listFiles(path: string, { staysInside = false } = {}): Promise<Listing> {
  const isFolder = (await stat(path).catch((error) => throwPathFault(path, error))).isDirectory();
  const root = await realpath(path);
  const files: GivenFile[] = [];
  const linksOut: string[] = [];
  const stamps: string[] = [];
  const entered = new Set<string>();

  /** Enters no folder twice. A fault is kept for `read` to throw, so that it stops no other file. */
  async function walk(here: string, file: string): Promise<void> {
    try {
      const [found, real] = await Promise.all([stat(here), realpath(here)]);
      const isInside = isWithin(root, real);
      if (staysInside && !isInside) return void linksOut.push(file);
      if (found.isFile()) {
        const target = (isInside && relative(root, real).replaceAll(sep, '/')) || file;
        files.push({ file, target, size: found.size, read: () => readFile(here).catch(cannotOpen) });
        stamps.push(`${file} ${found.ino} ${found.size} ${found.mtimeMs} ${found.ctimeMs}`);
      }
      if (!found.isDirectory() || entered.has(real)) return;
      entered.add(real);
      if (isSettingsFile(file)) throw new Error('it is a folder');
      const entries = await readdir(here, { withFileTypes: true });
      // A Proviso site may lie inside the pages that it answers from.
      if (file && entries.some(({ name }) => name === SITE_FILE)) return;
      // Links come last, so that a folder keeps its own name.
      for (const { name } of entries.sort((a, b) => +a.isSymbolicLink() - +b.isSymbolicLink())) {
        if (!isLitter(name)) await walk(join(here, name), file ? `${file}/${name}` : name);
      }
    } catch (error) {
      files.push({ file: file || basename(root), size: 0, read: () => cannotOpen(error as NodeJS.ErrnoException) });
      stamps.push(file);
    }
  }

  const onlyFile = isFolder ? undefined : basename(path);
  await walk(path, onlyFile ?? '');
  files.sort((a, b) => (a.file < b.file ? -1 : 1));
  return { ...withoutFurniture(files), linksOut: linksOut.sort(), stamp: stamps.sort().join('\n'), onlyFile };
}
