import { setImmediate } from 'node:timers/promises';
import { ask } from '../core/answers/ask.ts';
import type { AskOptions } from '../core/answers/options.ts';
import type { Answer } from '../core/answers/types.ts';
import { today } from '../core/english/dates.ts';
import { describeFailure, toFailure, type Cancellation } from '../core/errors.ts';
import { embedDocument, type VectorCache } from '../core/library/entry.ts';
import { Library } from '../core/library/library.ts';
import type { PublisherSettings } from '../core/library/settings.ts';
import type { Embedder, Models } from '../core/models/types.ts';
import { brokenPins, describeBrokenPin } from '../core/pins/standing.ts';
import { answerRecentChanges } from '../core/releases/recent-changes.ts';
import { readCollection, type Collection } from './collection.ts';
import { cacheFolder } from './folders.ts';
import { prepareModels } from './model-hashes.ts';
import { loadModels } from './models/load.ts';
import { DiskVectorCache } from './vector-cache.ts';

export interface OpenOptions {
  onProgress?: (task: string, done: number, total: number) => void;
  onWarning?: (message: string) => void;
  /** In place of the shipped ones. */
  models?: Models;
  signal?: Cancellation;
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
  { onProgress, onWarning = () => {}, signal }: OpenOptions,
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
    library.set(await embedDocument(document, embedder, { cache, onChunk, signal }));
  }
  library.correct(settings.documents);
  for (const warning of library.versions.warnings) onWarning(warning);
  for (const broken of brokenPins({ pins: settings.answers, versions: library.versions }, today()))
    onWarning(describeBrokenPin(broken));
  return library;
}

/** Loads the models, fetching them first if they are missing. */
export async function openModels(onProgress?: OpenOptions['onProgress']): Promise<Models> {
  await prepareModels(onProgress);
  return loadModels();
}

export async function openCollection(collection: Collection, options: OpenOptions = {}): Promise<Policies> {
  const models = options.models ?? (await openModels(options.onProgress));
  const library = await fillLibrary(collection, models.embedder, options);
  const { settings, documents, changeLog } = collection;
  const leftOut = documents.map(({ file }) => file).filter((file) => !library.get(file));
  const { contact, help, answers: pins } = settings;
  const defaults = { contact, help, pins, unreadFiles: [...collection.unreadFiles, ...leftOut] };
  return {
    library,
    models,
    settings,
    async ask(question, { strictness = settings.strictness ?? undefined, ...own } = {}) {
      const releases = { versions: library.versions, log: changeLog, day: own.asOf ?? today() };
      return (
        answerRecentChanges(question, releases, own) ??
        ask(library, models, question, { ...defaults, strictness, ...own })
      );
    },
  };
}

/** Reads and indexes a folder, a file or a pack. */
export async function open(path: string, options: OpenOptions = {}): Promise<Policies> {
  return openCollection(await readCollection(path, options.onWarning ?? (() => {}), options.onProgress), options);
}
