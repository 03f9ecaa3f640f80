// A tab's engine with no browser: IndexedDB, locks and the models are faked, and files are read in this thread.
// It hears nothing from other tabs until it next looks, as a tab in the background may not.
import 'fake-indexeddb/auto';
import { vi } from 'vitest';
import type { AddReport, Clash, ClashChoice, Decision, IncomingFile } from '../../src/browser/client-types.ts';
import { Engine, type EngineParts } from '../../src/browser/engine/engine.ts';
import { Notices, type EnginePatch } from '../../src/browser/engine/state.ts';
import type { Embed } from '../../src/browser/library/batch.ts';
import type { Collection } from '../../src/browser/library/collection.ts';
import { Database } from '../../src/browser/library/database.ts';
import { Queue } from '../../src/browser/library/queue.ts';
import type { Reader } from '../../src/browser/library/read-one.ts';
import { readIncoming } from '../../src/browser/library/reading.ts';
import type { Store } from '../../src/browser/library/store.ts';
import type { Answer } from '../../src/core/answers/types.ts';
import type { Models } from '../../src/core/models/types.ts';
import { fakeModels } from '../support/fake-models.ts';

const locks = new Map<string, Queue>();
function request(name: string, _: unknown, task: (lock: object) => unknown): Promise<unknown> {
  const queue = locks.get(name) ?? new Queue();
  locks.set(name, queue);
  return queue.run(() => task({}));
}
vi.stubGlobal('navigator', { userAgent: '', platform: '', locks: { request } });
vi.stubGlobal('self', globalThis);
vi.stubGlobal(
  'BroadcastChannel',
  class {
    postMessage(): void {}
  },
);

const reader: Reader = {
  async read(request, _, onOutcome) {
    for await (const outcome of readIncoming(request)) onOutcome(outcome);
  },
  rest() {},
};

export type Contents = Record<string, string | Uint8Array>;
type Decide = ClashChoice | ((clashes: Clash[]) => Decision | Promise<Decision>);

export interface TabOptions {
  embed?: Embed;
  store?: Store;
  /** The site's own packs. */
  pack?: Uint8Array;
  samples?: Uint8Array;
  /** For what an earlier tab left waiting. */
  decide?: Decide;
  /** Gives the tab while it is still indexing. */
  isImpatient?: boolean;
}

export interface FakeTab {
  engine: Engine;
  collection: Collection;
  /** Each text that was indexed, each thing that the user was asked, and all that the page was told. */
  embedded: string[];
  asked: Clash[];
  patches: EnginePatch[];
  /** Without `decide`, a clash is skipped. */
  add(files: Contents | IncomingFile[], decide?: Decide): Promise<AddReport>;
  ask(question: string): Promise<Answer>;
  whenIndexed(): Promise<void>;
  texts(): Record<string, string>;
}

export function incoming(files: Contents, folder?: string): IncomingFile[] {
  return Object.entries(files).map(([file, content]) => ({ file, folder, content: new Blob([Buffer.from(content)]) }));
}

export async function openFakeTab(name: string, options: TabOptions = {}): Promise<FakeTab> {
  const { pack, samples, store = new Database(name), embed = (text) => fakeModels.embedder.embed(text) } = options;
  const [embedded, asked, patches] = [[] as string[], [] as Clash[], [] as EnginePatch[]];
  let { decide = 'skip' } = options;
  const tell = (patch: EnginePatch): void => {
    patches.push(patch);
    if (!patch.clashes) return;
    asked.push(...patch.clashes);
    const decision = typeof decide === 'string' ? { choice: decide } : decide(patch.clashes);
    void Promise.resolve(decision).then((decided) => engine.indexer.decide(decided));
  };
  const files = {
    siteUrl: `http://site.test/${name}/`,
    site: { pack: pack && { path: 'pack' }, samples: samples && { path: 'samples' } },
    load: async (path: string) => new Blob([Buffer.from((path === 'pack' ? pack : samples) ?? '')]),
  };
  const models = {
    load: async () => {},
    embedInBackground: (text: string, signal: AbortSignal) => (embedded.push(text), embed(text, signal)),
    lend: (_: AbortSignal, task: (lent: Models) => unknown) => task(fakeModels),
  };
  const notices = new Notices((notices) => tell({ notices }));
  const engine = new Engine({ files, models, store, notices, tell, newReader: () => reader } as unknown as EngineParts);
  const whenIndexed = async (): Promise<void> => {
    await engine.indexer.whenIdle();
    await vi.waitUntil(() => !patches.findLast((patch) => 'indexing' in patch)?.indexing, {
      interval: 1,
      timeout: 60_000,
    });
  };
  await engine.refresh();
  if (!options.isImpatient) await whenIndexed();
  return {
    ...{ engine, collection: engine.collection, embedded, asked, patches, whenIndexed },
    add(given, decision = 'skip') {
      decide = decision;
      return engine.add(Array.isArray(given) ? given : incoming(given));
    },
    ask: (question) => engine.ask(question, { signal: new AbortController().signal }),
    texts: () => Object.fromEntries(engine.library.documents.map(({ file, text }) => [file, text])),
  };
}
