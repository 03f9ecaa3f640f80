import type { Failure } from '../core/errors.ts';
import { NO_SETTINGS } from '../core/library/settings.ts';
import type { Site } from '../core/packs/site.ts';
import type { EngineState } from './client-types.ts';
import type { EnginePatch } from './engine/state.ts';
import type { WorkerStatus } from './site/updates.ts';
import { readLocal, writeLocal } from './web-storage.ts';

/** Names the store that last held documents of the user's. */
const STORE_KEY = 'store';

const CLEARED: Failure = {
  code: 'storage',
  message: "The browser has cleared this site's storage since your last visit, and your own documents with it.",
  remedy: 'Add them again, or add an exported library.',
};

/** Joins what the engine reports with what the service worker does. */
export class PageState {
  private readonly listeners = new Set<(state: EngineState) => void>();
  private engine: EngineState & EnginePatch;
  private worker: WorkerStatus = { serving: 'not-yet', hasUpdate: false };
  private wasCleared = false;

  constructor({ pack }: Site) {
    this.engine = {
      models: { phase: 'loading', loadedBytes: 0, totalBytes: 0 },
      isLibraryOpen: false,
      hasKeywords: false,
      documents: [],
      policies: [],
      corrections: {},
      unread: [],
      sampleFiles: [],
      indexing: null,
      clashes: null,
      resumed: null,
      publisher: {
        ...NO_SETTINGS,
        title: pack?.title ?? null,
        // The pack may forbid the usual hosts of language models, so none is offered until it has been read.
        writer: pack ? false : null,
      },
      publishedAt: pack?.createdAt ?? null,
      changeLog: [],
      lock: null,
      offline: 'preparing',
      hasUpdate: false,
      isErased: false,
      notices: [],
    };
  }

  get current(): EngineState {
    const { offline, notices, lock } = this.engine;
    const { serving, hasUpdate } = this.worker;
    return {
      ...this.engine,
      hasUpdate,
      offline:
        serving === 'never' || lock === 'sign-in'
          ? 'unavailable'
          : serving === 'not-yet' && offline === 'ready'
            ? 'preparing'
            : offline,
      notices: this.wasCleared ? [...notices, CLEARED] : notices,
    };
  }

  subscribe(listener: (state: EngineState) => void): () => void {
    this.listeners.add(listener);
    listener(this.current);
    return () => this.listeners.delete(listener);
  }

  update(patch: EnginePatch & { isErased?: true }): void {
    const isFirstOpening = patch.storeIdentity && !this.engine.storeIdentity;
    this.engine = { ...this.engine, ...patch };
    const { storeIdentity, documents } = this.engine;
    if (isFirstOpening) this.wasCleared = ![null, storeIdentity].includes(readLocal(STORE_KEY));
    if (storeIdentity && (patch.documents ?? patch.storeIdentity)) {
      const hasOwn = documents.some(({ provenance }) => provenance === 'user');
      writeLocal(STORE_KEY, hasOwn ? storeIdentity : null);
      this.wasCleared &&= !hasOwn;
    }
    this.publish();
  }

  updateWorker(status: WorkerStatus): void {
    this.worker = status;
    this.publish();
  }

  private publish(): void {
    const state = this.current;
    for (const listener of this.listeners) listener(state);
  }
}
