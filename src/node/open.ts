import { setImmediate } from 'node:timers/promises';
import { ask } from '../core/answers/ask.ts';
import type { AskOptions } from '../core/answers/options.ts';
import type { Answer } from '../core/answers/types.ts';
import { describeFailure, toFailure } from '../core/errors.ts';
import { embedDocument, type VectorCache } from '../core/library/entry.ts';
import { Library } from '../core/library/library.ts';
import type { PublisherSettings } from '../core/library/settings.ts';
import type { Embedder, Models } from '../core/models/types.ts';
import { readCollection, type Collection } from './collection.ts';
import { cacheFolder } from './folders.ts';
import { loadModels } from './models/load.ts';
import { ensureModels } from './models/setup.ts';
import { DiskVectorCache } from './vector-cache.ts';

export interface OpenOptions {
  onProgress?: (task: string, done: number, total: number) => void;
  onWarning?: (message: string) => void;
  /** In place of the shipped ones. */
  models?: Models;
}

export interface Policies {
  library: Library;
  models: Models;
  settings: PublisherSettings;
  ask(question: string, options?: AskOptions): Promise<Answer>;
}

async function fillLibrary(
  { documents, settings, knownVector }: Collection,
  embedder: Embedder,
  { onProgress, onWarning = () => {} }: OpenOptions,
): Promise<Library> {
  const library = new Library();
  const disk = new DiskVectorCache(cacheFolder(), onWarning);
  const cache: VectorCache = {
    get: (text) => knownVector?.(text) ?? disk.get(text),
    set: (text, vector) => disk.set(text, vector),
  };
  const total = documents.reduce((sum, { chunks }) => sum + chunks.length, 0);
  let done = 0;
  const onChunk = (): Promise<void> => {
    onProgress?.('Indexing chunks', ++done, total);
    // Neither the cache nor WASM ever waits, so without this a server would not get to its messages.
    return setImmediate();
  };
  for (const document of documents) {
    try {
      library.checkRoom(document);
    } catch (error) {
      onWarning(`${document.file} was not read. ${describeFailure(toFailure(error))}`);
      onProgress?.('Indexing chunks', (done += document.chunks.length), total);
      continue;
    }
    library.set(await embedDocument(document, embedder, { cache, onChunk }));
  }
  library.correct(settings.documents);
  for (const warning of library.versions.warnings) onWarning(warning);
  return library;
}

/** Indexes a collection, fetching the models first if they are missing. */
export async function openCollection(collection: Collection, options: OpenOptions = {}): Promise<Policies> {
  if (!options.models) await ensureModels(options.onProgress);
  const models = options.models ?? (await loadModels());
  const library = await fillLibrary(collection, models.embedder, options);
  const { settings, documents } = collection;
  const leftOut = documents.map(({ file }) => file).filter((file) => !library.get(file));
  const defaults = { contact: settings.contact, unreadFiles: [...collection.unreadFiles, ...leftOut] };
  return {
    library,
    models,
    settings,
    ask: (question, askOptions) => ask(library, models, question, { ...defaults, ...askOptions }),
  };
}

/** Reads and indexes a folder, a file or a pack. */
export async function open(path: string, options: OpenOptions = {}): Promise<Policies> {
  return openCollection(await readCollection(path, options.onWarning ?? (() => {})), options);
}
