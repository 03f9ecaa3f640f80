import { ask } from '../core/answers/ask.ts';
import type { AskOptions } from '../core/answers/options.ts';
import type { Answer } from '../core/answers/types.ts';
import { describeFailure, toFailure } from '../core/errors.ts';
import { embedDocument } from '../core/library/entry.ts';
import { Library } from '../core/library/library.ts';
import type { PublisherSettings } from '../core/library/settings.ts';
import type { Models } from '../core/models/types.ts';
import { cacheFolder } from './folders.ts';
import { loadModels } from './models/load.ts';
import { ensureModels } from './models/setup.ts';
import { readDocuments } from './read-documents.ts';
import { readSettings } from './source-files.ts';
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

/** Reads and indexes a folder or a file, fetching the models first if they are missing. */
export async function open(
  path: string,
  { onProgress, onWarning = () => {}, ...options }: OpenOptions = {},
): Promise<Policies> {
  const settings = await readSettings(path);
  const documents = await readDocuments(path, onWarning);
  if (!options.models) await ensureModels(onProgress);
  const models = options.models ?? (await loadModels());

  const library = new Library();
  const cache = new DiskVectorCache(cacheFolder(), onWarning);
  const total = documents.reduce((sum, { chunks }) => sum + chunks.length, 0);
  let done = 0;
  for (const document of documents) {
    try {
      library.checkRoom(document);
    } catch (error) {
      onWarning(`${document.file} was not read. ${describeFailure(toFailure(error))}`);
      continue;
    }
    library.set(
      await embedDocument(document, models.embedder, {
        cache,
        onChunk: () => onProgress?.('Indexing chunks', ++done, total),
      }),
    );
  }
  return {
    library,
    models,
    settings,
    ask: (question, askOptions) => ask(library, models, question, { contact: settings.contact, ...askOptions }),
  };
}
