import { LIBRARY_VERSION } from '../../core/writing/hosting.ts';
import { localName } from '../site-names.ts';
import { readLocal, writeLocal } from '../web-storage.ts';

/** What Proviso 0.1.0 stored does not name its library's version, which was this. */
export const FIRST_LIBRARY_VERSION = 'v0_2_86';

/** What the names of one model's caches start with. Erasing the site removes them with the rest. */
export const cachePrefix = (id: string): string => localName(`writer:${id}:`);

const cacheNames = async (): Promise<string[]> => ('caches' in globalThis ? caches.keys().catch(() => []) : []);

/** Those of `ids` that have files in this browser, all or some. */
export async function modelsWithFiles(ids: readonly string[]): Promise<string[]> {
  const names = await cacheNames();
  return ids.filter((id) => names.some((name) => name.startsWith(cachePrefix(id))));
}

/** Whether a model has loaded once under this WebLLM, and so has all its files. */
export function isStored(id: string): boolean {
  const version = readLocal(`writer-stored:${id}`);
  return (version === 'yes' ? FIRST_LIBRARY_VERSION : version) === LIBRARY_VERSION;
}

export function markStored(id: string): void {
  writeLocal(`writer-stored:${id}`, LIBRARY_VERSION);
}

/** A publisher's host keeps each version of a library at one address, so a stored one could pass for the new one. */
export async function forgetLibrary(id: string): Promise<void> {
  await caches.delete(`${cachePrefix(id)}webllm/wasm`);
}

export async function deleteModel(id: string): Promise<void> {
  writeLocal(`writer-stored:${id}`, null);
  for (const name of await cacheNames()) if (name.startsWith(cachePrefix(id))) await caches.delete(name);
}
