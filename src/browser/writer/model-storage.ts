import { localName } from '../site-names.ts';
import { readLocal, writeLocal } from '../web-storage.ts';

/** What the names of one model's caches start with. Erasing the site removes them with the rest. */
export const cachePrefix = (id: string): string => localName(`writer:${id}:`);

const cacheNames = async (): Promise<string[]> => ('caches' in globalThis ? caches.keys().catch(() => []) : []);

/** Those of `ids` that have files in this browser, all or some. */
export async function modelsWithFiles(ids: readonly string[]): Promise<string[]> {
  const names = await cacheNames();
  return ids.filter((id) => names.some((name) => name.startsWith(cachePrefix(id))));
}

/** Whether a model has loaded once, and so has all its files. */
export const isStored = (id: string): boolean => readLocal(`writer-stored:${id}`) !== null;

export function markStored(id: string): void {
  writeLocal(`writer-stored:${id}`, 'yes');
}

export async function deleteModel(id: string): Promise<void> {
  writeLocal(`writer-stored:${id}`, null);
  for (const name of await cacheNames()) if (name.startsWith(cachePrefix(id))) await caches.delete(name);
}
