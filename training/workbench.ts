// What the training scripts share: their flags, their working folder, and models that remember their work.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { remembering } from '../eval/remembering.ts';
import type { Document } from '../src/core/documents/types.ts';
import { embedDocument } from '../src/core/library/entry.ts';
import { Library } from '../src/core/library/library.ts';
import { RERANKER } from '../src/core/models/manifest.ts';
import type { Embedder, Models, Reading, Reranker } from '../src/core/models/types.ts';
import { cacheFolder } from '../src/node/folders.ts';
import { loadModels } from '../src/node/models/load.ts';
import { ensureModels } from '../src/node/models/setup.ts';
import { DiskVectorCache } from '../src/node/vector-cache.ts';

export const { values: flags } = parseArgs({
  options: {
    /** The public passages, which are not in the repository. */
    passages: { type: 'string' },
    /** The folder of the public handbooks, which are not in the repository either. */
    handbooks: { type: 'string' },
    seed: { type: 'string', default: '1' },
    /** Takes one blind question in so many, for a quick look. */
    'one-in': { type: 'string', default: '1' },
    /** Which one of those. */
    offset: { type: 'string', default: '0' },
    strictness: { type: 'string' },
    llm: { type: 'string' },
  },
});

export const DATA = join(import.meta.dirname, 'data');
const WORK = join(import.meta.dirname, 'work');
const cache = new DiskVectorCache(cacheFolder(), console.warn);

export function writeWork(name: string, lines: string[]): void {
  mkdirSync(WORK, { recursive: true });
  writeFileSync(join(WORK, name), lines.map((line) => `${line}\n`).join(''));
}

export function readJsonLines<Row>(path: string): Row[] {
  const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Row);
}

function rememberingOnDisk(reranker: Reranker, id: string): Reranker {
  const path = join(WORK, `readings-of-${id}.jsonl`);
  const readings = new Map(existsSync(path) ? readJsonLines<[string, Reading]>(path) : []);
  mkdirSync(WORK, { recursive: true });
  return remembering(reranker, readings, (...entry) => appendFileSync(path, `${JSON.stringify(entry)}\n`));
}

export async function trainingModels(): Promise<Models> {
  await ensureModels();
  const models = await loadModels();
  const embed = async (text: string): Promise<Float32Array> => {
    const known = cache.get(text);
    const vector = known ?? (await models.embedder.embed(text));
    if (!known) cache.set(text, vector);
    return vector;
  };
  return { ...models, embedder: { embed }, reranker: rememberingOnDisk(models.reranker, RERANKER.id) };
}

export async function libraryOf(documents: Document[], embedder: Embedder): Promise<Library> {
  const library = new Library();
  for (const document of documents) library.set(await embedDocument(document, embedder));
  return library;
}
