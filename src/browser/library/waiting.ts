// Files are stored as they were given before any is read, so that a reload or a closed tab loses none.
import { isLitter } from '../../core/formats/registry.ts';
import { LIMITS } from '../../core/limits.ts';
import { PACK_EXTENSION } from '../../core/packs/pack-index.ts';
import { MAX_PACK_BYTES } from '../../core/packs/pack.ts';
import type { Correction } from '../../core/versions/types.ts';
import type { IncomingFile } from '../client-types.ts';
import { blobOf, bytesOf } from '../digest.ts';
import type { Store, WaitingFile } from './store.ts';

export interface GivenFile extends IncomingFile {
  /** Its row among the waiting files, if it could be stored. */
  key?: string;
  correction?: Correction;
}

/** Bounds the memory that a large folder takes. */
const BYTES_A_WRITE = 32e6;

function mayBeRead({ file, content }: IncomingFile): boolean {
  return !isLitter(file) && content.size <= (file.endsWith(PACK_EXTENSION) ? MAX_PACK_BYTES : LIMITS.fileBytes);
}

async function putWaiting(store: Store, addition: string, files: readonly GivenFile[]): Promise<void> {
  const rows: [GivenFile, WaitingFile][] = [];
  for (const given of files) {
    const { file, folder, content } = given;
    const original = await bytesOf(content).catch(() => undefined);
    if (original) rows.push([given, { file, folder, addition, original }]);
  }
  const keys = await store.change(async ({ get, write }) => {
    const taken: string[] = [];
    for (const [{ file }, row] of rows) {
      let key = file;
      for (let number = 2; await get('waiting', key); number++) key = `${number} ${file}`;
      write([['waiting', key, row]]);
      taken.push(key);
    }
    return taken;
  });
  rows.forEach(([given], at) => (given.key = keys[at]));
}

/** A file that cannot be stored now is still read, and fails then with its own message. */
export async function storeWaiting(
  store: Store,
  addition: string,
  incoming: readonly IncomingFile[],
): Promise<GivenFile[]> {
  const files = incoming.map((file): GivenFile => ({ ...file }));
  const queue = files.filter(mayBeRead);
  while (queue.length) {
    let bytes = 0;
    const over = queue.findIndex(({ content }) => (bytes += content.size) > BYTES_A_WRITE);
    await putWaiting(store, addition, queue.splice(0, over < 0 ? queue.length : over || 1)).catch(() => {});
  }
  return files;
}

/** By the addition that they belong to. The first release named none, and its files come under the empty name. */
export async function listWaiting(store: Store): Promise<Map<string, GivenFile[]>> {
  const additions = new Map<string, GivenFile[]>();
  for (const [key, { file = key, addition = '', original, ...rest }] of await store.entries('waiting')) {
    const files = additions.get(addition) ?? [];
    files.push({ ...rest, key, file, content: blobOf(original) });
    additions.set(addition, files);
  }
  return additions;
}

/** Leaves a row that another addition has since taken. Twice, since what stays behind is added again at the next start. */
export async function dropWaiting(store: Store, addition: string, files: readonly GivenFile[]): Promise<void> {
  const drop = (): Promise<void> =>
    store.change(async ({ get, write }) => {
      for (const key of files.flatMap((file) => file.key ?? [])) {
        if (((await get('waiting', key))?.addition ?? '') === addition) write([['waiting', key]]);
      }
    });
  await drop()
    .catch(drop)
    .catch(() => {});
}
