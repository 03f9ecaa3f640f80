import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of package.json, whether this code runs from the source or from the bundle. */
export function packageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

export function cacheFolder(): string {
  const { PROVISO_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (PROVISO_CACHE) return PROVISO_CACHE;
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'proviso');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'proviso');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'proviso');
}

export function modelsFolder(): string {
  return resolve(process.env.PROVISO_MODELS || join(cacheFolder(), 'models'));
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8')) as { version: string }).version;
}
