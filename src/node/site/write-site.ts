import { mkdir, readdir, realpath, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { lock } from 'proper-lockfile';
import { ProvisoError } from '../../core/errors.ts';
import { deflatedPath, PACKS_FOLDER } from '../../core/packs/site.ts';
import { isWithin } from '../source-files.ts';
import type { Files } from './shell.ts';
import { readSiteFile, SITE_FILE } from './site-file.ts';

/** What a host or a publisher may have put there before the first site. */
const BYSTANDERS = /^(\..*|CNAME|writer-models)$/;
const PACK_NAME = /\.proviso(?:\.\w+)*$/;
/** A run that was killed leaves its lock, which counts as abandoned after a while. */
const LOCKING = { stale: 20_000, retries: { retries: 600, minTimeout: 200, maxTimeout: 200 } };

/** With links followed, as far as the path exists. */
async function located(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await located(dirname(path)), basename(path)),
  );
}

/** Throws unless a site can go into `out` without overwriting anything but an earlier site. */
export async function checkDestination(out: string, docs: string): Promise<void> {
  const [site, source] = await Promise.all([located(resolve(out)), located(resolve(docs))]);
  if (isWithin(site, source)) {
    throw new ProvisoError('usage', `The documents at ${docs} lie inside ${out}.`, 'Give --out a folder of its own.');
  }
  const names = await readdir(out).catch(({ code }: NodeJS.ErrnoException): string[] => {
    if (code === 'ENOENT') return [];
    throw new ProvisoError('usage', `${out} is not a folder that can be used (${code}).`, 'Give --out a folder.');
  });
  if (names.includes(SITE_FILE) || names.every((name) => BYSTANDERS.test(name) || name === `${SITE_FILE}.part`)) return;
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
 * The folder may be live, so what the earlier site alone needs goes last. It must go: an old pack holds documents that
 * were withdrawn, so packs go whether or not a site lists them. Other files that no site listed are left alone.
 */
async function replaceSite(files: Files, out: string): Promise<void> {
  const packs = (await readdir(join(out, PACKS_FOLDER), { recursive: true }).catch(() => []))
    .filter((name) => PACK_NAME.test(name))
    .map((name) => `${PACKS_FOLDER}/${name.replaceAll(sep, '/')}`);
  const listed = Object.entries((await readSiteFile(out))?.files ?? {}).flatMap(([path, file]) =>
    file?.deflated?.sha256 ? [path, deflatedPath(path, file.deflated)] : [path],
  );
  const earlier = new Set([...packs, ...listed]);
  const stale = [...earlier].filter((path) => !files.has(path) && isWithin(out, join(out, path)));
  // Listed before they are written, so that the next run clears up after an interrupted one.
  const owned = Object.fromEntries([...stale, ...files.keys()].map((path) => [path, {}]));
  await put(join(out, SITE_FILE), Buffer.from(JSON.stringify({ files: owned })));
  for (const [path, bytes] of files) if (path !== SITE_FILE) await put(join(out, path), bytes);
  for (const path of stale) {
    for (const name of [path, `${path}.part`]) await rm(join(out, name), { force: true });
    await rmdir(dirname(join(out, path))).catch(() => {});
  }
  await put(join(out, SITE_FILE), files.get(SITE_FILE) ?? new Uint8Array());
}

/** Two runs at once take turns, so the folder ends as one whole site. */
export async function writeSite(files: Files, out: string): Promise<void> {
  try {
    await mkdir(out, { recursive: true });
    const unlock = await lock(out, { ...LOCKING, lockfilePath: join(out, '.proviso-lock') });
    await replaceSite(files, out).finally(unlock);
  } catch (error) {
    const remedy = 'Check its permissions and the free space, and publish again.';
    throw new ProvisoError('storage', `Cannot write to ${out} (${(error as Error).message}).`, remedy);
  }
}
