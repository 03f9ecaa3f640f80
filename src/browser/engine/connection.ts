import type { Site } from '../../core/packs/site.ts';
import { toFailure } from '../../core/errors.ts';
import { currentSiteUrl } from '../site-names.ts';
import { isControlled } from '../site/registration.ts';
import { Remote, WorkerDied } from '../workers/remote.ts';
import type { EngineMethods } from './engine-worker.ts';
import workerUrl from './engine-worker.ts?worker&url';
import type { Access } from './pack-lock.ts';
import type { EnginePatch } from './state.ts';

/** More deaths than this within the minute, and the next start waits for the user. */
const MAX_RECENT_DEATHS = 3;
const RECENT_MILLISECONDS = 60_000;
/** With their files in hand, the models start in a few seconds. In Firefox the start now and then never ends. */
const STUCK_MILLISECONDS = 30_000;
/** A start after these has no limit, since the machine may only be slow. */
const MAX_RESTARTS = 2;

/** The page's line to the engine's worker. If the worker dies it starts another, and repeats the calls that were cut off. */
export class Connection {
  private remote: Remote<EngineMethods>;
  private deaths: number[] = [];
  private isClosed = false;
  private restarts = 0;
  private deadline?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly site: Site,
    private readonly access: { readonly current: Access },
    private readonly onPatch: (patch: EnginePatch) => void,
  ) {
    this.remote = this.start();
  }

  readonly call: Remote<EngineMethods>['call'] = (method, input, options) => {
    if (this.remote.hasEnded && !this.isClosed) this.remote = this.start();
    return this.remote.call(method, input, options).catch((error: unknown) => {
      if (!(error instanceof WorkerDied)) throw error;
      return this.remote.call(method, input, options);
    });
  };

  close(): void {
    this.isClosed = true;
    this.remote.end();
  }

  private watchStart(remote: Remote<EngineMethods>, { models }: EnginePatch): void {
    if (!models) return;
    clearTimeout(this.deadline);
    const isStarting = models.phase === 'loading' && models.totalBytes > 0 && models.loadedBytes === models.totalBytes;
    if (!isStarting || this.restarts >= MAX_RESTARTS) return;
    this.deadline = setTimeout(() => {
      this.restarts++;
      remote.die('the models did not start');
    }, STUCK_MILLISECONDS);
  }

  private start(): Remote<EngineMethods> {
    const remote = new Remote<EngineMethods>(workerUrl, 'engine', (death) => {
      const now = performance.now();
      this.deaths = [...this.deaths.filter((time) => now - time < RECENT_MILLISECONDS), now];
      if (this.deaths.length <= MAX_RECENT_DEATHS) this.remote = this.start();
      else this.onPatch({ indexing: null, clashes: null, models: { phase: 'failed', failure: toFailure(death) } });
    });
    this.onPatch({
      indexing: null,
      clashes: null,
      notices: [],
      isLibraryOpen: false,
      hasKeywords: false,
      models: { phase: 'loading', loadedBytes: 0, totalBytes: 0 },
    });
    remote
      .call(
        'run',
        {
          siteUrl: currentSiteUrl(),
          site: this.site,
          cores: navigator.hardwareConcurrency || 2,
          isControlled: isControlled(),
          access: this.access.current,
        },
        {
          onEvent: (patch) => {
            this.watchStart(remote, patch);
            this.onPatch(patch);
          },
        },
      )
      .catch((error) => {
        if (remote.hasEnded) return;
        remote.end();
        this.onPatch({ models: { phase: 'failed', failure: toFailure(error) } });
      });
    return remote;
  }
}
