import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { ProvisoError } from '../../core/errors.ts';
import { packageRoot } from '../folders.ts';

/** Contents by path, with forward slashes. */
export type Files = Map<string, Uint8Array>;

export async function readFolder(folder: string, prefix = ''): Promise<Files> {
  const files: Files = new Map();
  for (const entry of (await readdir(folder, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const [path, name] = [join(folder, entry.name), prefix + entry.name];
    if (!entry.isDirectory()) files.set(name, await readFile(path));
    else for (const [inner, bytes] of await readFolder(path, `${name}/`)) files.set(inner, bytes);
  }
  return files;
}

/** An installed package ships the built app. A clone builds it whenever its sources have changed. */
export function ensureShell(): void {
  const root = packageRoot();
  if (!existsSync(join(root, 'scripts', 'build-shell.ts'))) return;
  const { status } = spawnSync(process.execPath, ['scripts/run.js', 'scripts/build-shell.ts'], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) throw new ProvisoError('unexpected', 'The app could not be built.', 'Mend the error above.');
}

/** A file, and for a large one its compressed copy. */
export interface Content {
  plain: Uint8Array;
  deflated?: Uint8Array;
}

/** The build keeps a large file only compressed, with this after its name, so that publishing need not compress it. */
export const DEFLATED_ENDING = '.deflated';

export async function readShell(): Promise<Map<string, Content>> {
  const folder = join(packageRoot(), 'build', 'shell');
  if (!existsSync(folder)) throw new ProvisoError('unexpected', `${folder} is missing.`, 'Install Proviso again.');
  return new Map(
    [...(await readFolder(folder))].map(([path, bytes]): [string, Content] =>
      path.endsWith(DEFLATED_ENDING)
        ? [path.slice(0, -DEFLATED_ENDING.length), { plain: inflateSync(bytes), deflated: bytes }]
        : [path, { plain: bytes }],
    ),
  );
}
