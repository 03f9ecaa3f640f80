import type { PipelineEvent } from '../../core/answers/graph.ts';
import type { AskOptions } from '../../core/answers/options.ts';
import { audit } from '../../core/audit/audit.ts';
import { today } from '../../core/english/dates.ts';
import type { Document } from '../../core/documents/types.ts';
import { ProvisoError } from '../../core/errors.ts';
import { searchWords, type SearchScope } from '../../core/library/word-search.ts';
import { diffDocuments } from '../../core/versions/diff.ts';
import type { Correction } from '../../core/versions/types.ts';
import type { Decision, IncomingFile, ThreadEdit } from '../client-types.ts';
import { blobOf } from '../digest.ts';
import { correct, forgetUnread, removeDocuments } from '../library/changes.ts';
import type { Edit } from '../library/edits.ts';
import { editThread, getThread, listThreads } from '../library/stored-threads.ts';
import type { Call } from '../workers/protocol.ts';
import { serve } from '../workers/serve.ts';
import type { Engine } from './engine.ts';
import { originalOf } from './originals.ts';
import type { Access } from './pack-lock.ts';
import { startEngine, type Surroundings } from './start.ts';
import type { EnginePatch } from './state.ts';

let started: Promise<Engine>;
let opened: Promise<Engine>;

/** A method that runs once the library is open. */
function whenOpen<Input, Output, Event = never>(
  method: (engine: Engine, input: Input, call: Call<Event>) => Output | Promise<Output>,
): (input: Input, call: Call<Event>) => Promise<Output> {
  return async (input, call) => method(await opened, input, call);
}

/** The page hears of the change before the call ends. */
function changing<Input, Output>(
  method: (engine: Engine, input: Input) => Promise<Output>,
): (input: Input, call: Call) => Promise<Output> {
  return whenOpen((engine, input: Input) => method(engine, input).finally(() => engine.report()));
}

function documentNamed(engine: Engine, file: string): Document {
  const document = engine.library.versions.get(file);
  if (!document) throw new ProvisoError('usage', `${file} is no longer in the library.`, 'Add it again.');
  return document;
}

const methods = {
  /** Lasts as long as the worker, to carry its state. */
  async run(surroundings: Surroundings, { emit }: Call<EnginePatch>): Promise<never> {
    started = startEngine(surroundings, emit);
    opened = started.then((engine) => engine.refresh().then(() => engine));
    await opened;
    return new Promise(() => {});
  },
  refresh: whenOpen((engine) => engine.refresh()),
  admit: whenOpen((engine, access: Access) => engine.admit(access)),
  ask: whenOpen(
    (engine, { question, options }: { question: string; options: AskOptions }, { signal, emit }: Call<PipelineEvent>) =>
      engine.ask(question, { ...options, signal, onEvent: emit }),
  ),
  search: whenOpen(({ library }, { text, scope }: { text: string; scope: SearchScope }, { signal }) =>
    signal.aborted ? [] : searchWords(library.versions, text, scope),
  ),
  embed: whenOpen(({ parts: { models } }, text: string, { signal }) =>
    models.lend(signal, ({ embedder }) => embedder.embed(text)),
  ),
  addFiles: whenOpen((engine, files: IncomingFile[], { emit }: Call<'stored'>) =>
    engine.add(files, () => emit('stored')),
  ),
  addSamples: whenOpen(async (engine) => {
    const { files } = engine.parts;
    return engine.add([{ file: 'Sample policies', content: await files.load(files.site.samples?.path ?? '') }]);
  }),
  decide: whenOpen(({ indexer }, decision: Decision) => indexer.decide(decision)),
  cancelIndexing: whenOpen(({ indexer }) => indexer.cancel()),
  remove: changing(({ collection }, files: string[]) => removeDocuments(collection, files)),
  correct: changing(({ collection }, { file, correction }: { file: string; correction: Correction | null }) =>
    correct(collection, file, correction),
  ),
  forgetUnread: changing(({ collection }) => forgetUnread(collection)),
  /** Gives the edits that could not be made. */
  undo: changing(async (engine, edits: Edit[]) => {
    const { refused } = await engine.collection.apply(edits);
    // What came back may be an earlier release's.
    await engine.sync();
    return refused;
  }),
  getDocument: whenOpen(({ library }, file: string) => library.versions.get(file)),
  getOriginal: whenOpen(async ({ collection, pack }, file: string) => {
    const bytes = await originalOf(file, collection, pack);
    return bytes && blobOf(bytes);
  }),
  diff: whenOpen((engine, [before, after]: [string, string]) =>
    diffDocuments(documentNamed(engine, before), documentNamed(engine, after)),
  ),
  audit: whenOpen(({ library, unread }) => audit(library.versions, { day: today(), unread })),
  exportLibrary: whenOpen(async (engine) => {
    const { pack, missing } = await engine.export();
    return { content: blobOf(pack), missing };
  }),
  listThreads: async () => listThreads((await started).parts.store),
  getThread: async (id: string) => getThread((await started).parts.store, id),
  editThread: async ({ id, edit }: { id: string; edit: ThreadEdit }) =>
    editThread((await started).parts.store, id, edit),
  discardOtherVersions: whenOpen(({ parts }) => parts.files.discardOtherVersions()),
};

export type EngineMethods = typeof methods;
serve(methods);
