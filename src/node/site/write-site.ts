import { mkdir, readdir, realpath, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ProvisoError } from '../../core/errors.ts';
import type { Files } from './shell.ts';
import { readSiteFile, SITE_FILE } from './site-file.ts';

/** What a host or a publisher may have put there before the first site. */
const BYSTANDERS = /^(\..*|CNAME|writer-models)$/;

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** With links followed, as far as the path exists. */
async function located(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await located(dirname(path)), basename(path)),
  );
}

/** Throws unless a site can go into `out` without overwriting anything but an earlier site. */
export async function checkDestination(out: string, docs: string): Promise<void> {
  const [site, source] = await Promise.all([located(resolve(out)), located(resolve(docs))]);
  if (isWithin(source, site) || isWithin(site, source)) {
    throw new ProvisoError('usage', `${out} and ${docs} lie one inside the other.`, 'Give --out a folder of its own.');
  }
  const names = await readdir(out).catch(({ code }: NodeJS.ErrnoException): string[] => {
    if (code === 'ENOENT') return [];
    throw new ProvisoError('usage', `${out} is not a folder that can be used (${code}).`, 'Give --out a folder.');
  });
  if (names.includes(SITE_FILE) || names.every((name) => BYSTANDERS.test(name))) return;
  throw new ProvisoError(
    'usage',
    `${out} holds files that are not a Proviso site.`,
    'Give --out a new or empty folder.',
  );
}

async function put(path: string, bytes: Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.part`, bytes);
  await rename(`${path}.part`, path);
}

/**
 * The folder may be live, so what the earlier site alone needs goes last. It must go: an old pack holds
 * documents that were withdrawn. Files that no site listed are left alone.
 */
export async function writeSite(files: Files, out: string): Promise<void> {
  const earlier = Object.keys((await readSiteFile(out))?.files ?? {});
  const stale = earlier.filter((path) => !files.has(path) && isWithin(out, join(out, path)));
  try {
    // Listed before they are written, so that the next run clears up after an interrupted one.
    const owned = Object.fromEntries([...stale, ...files.keys()].map((path) => [path, {}]));
    await put(join(out, SITE_FILE), Buffer.from(JSON.stringify({ files: owned })));
    for (const [path, bytes] of files) if (path !== SITE_FILE) await put(join(out, path), bytes);
    for (const path of stale) {
      for (const name of [path, `${path}.part`]) await rm(join(out, name), { force: true });
      await rmdir(dirname(join(out, path))).catch(() => {});
    }
    await put(join(out, SITE_FILE), files.get(SITE_FILE) ?? new Uint8Array());
  } catch (error) {
    const remedy = 'Check its permissions and the free space, and publish again.';
    throw new ProvisoError('storage', `Cannot write to ${out} (${(error as Error).message}).`, remedy);
  }
}
