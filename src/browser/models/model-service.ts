import { ProvisoError, toFailure } from '../../core/errors.ts';
import { loadTokenizer } from '../../core/models/load.ts';
import type { Models, Tokenize } from '../../core/models/types.ts';
import type { EngineState } from '../client-types.ts';
import type { SiteFiles } from '../site/site-files.ts';
import { Remote } from '../workers/remote.ts';
import { fetchModelFiles, modelPaths } from './model-files.ts';
import type { ModelMethods, ModelSetup } from './model-worker.ts';
import workerUrl from './model-worker.ts?worker&url';
import { Pool } from './pool.ts';
import { readModelsFrom } from './runtime.ts';

type ModelWorker = Remote<ModelMethods>;

/** Each worker holds its own copy of both models. */
const MAX_WORKERS = 4;

/** Whole passes in parallel waste less than one pass in threads, so threads only take the cores left over. */
function shareCores(cores: number): { workers: number; threads: number } {
  return {
    workers: Math.min(cores, MAX_WORKERS),
    threads: self.crossOriginIsolated && cores >= 4 * MAX_WORKERS ? 2 : 1,
  };
}

function loadFailure(error: unknown): ProvisoError {
  if (error instanceof ProvisoError && error.code === 'models') return error;
  const remedy = 'Close other tabs to free memory, and try again.';
  return new ProvisoError('models', `Could not start the models: ${toFailure(error).message}`, remedy);
}

/** Both models, in a worker for each core. Without the reranker it still searches. */
export class ModelService {
  private readonly pool = new Pool<ModelWorker>(() => void this.replaceWorker());
  private loading?: Promise<void>;
  private setup?: ModelSetup;
  private tokenize?: Tokenize;
  private failure?: ProvisoError;

  constructor(
    private readonly files: SiteFiles,
    private readonly page: { cores: number; isControlled: boolean },
    private readonly onState: (state: EngineState['models']) => void,
  ) {}

  /** Loads whatever is not loaded. It never rejects: a failure goes to `onState`, and to the jobs that it stops. */
  load(): Promise<void> {
    if (this.pool.size && !this.failure) return Promise.resolve();
    return (this.loading ??= this.loadAfresh().finally(() => (this.loading = undefined)));
  }

  embedInBackground(text: string, signal: AbortSignal): Promise<Float32Array> {
    if (!this.pool.size) void this.load();
    return this.pool.run((worker) => worker.call('embed', text), { isUrgent: false, signal });
  }

  /** Lends the models to one question, ahead of any indexing. Call `load` first. */
  async lend<Value>(signal: AbortSignal, task: (models: Models) => Promise<Value>): Promise<Value> {
    const { tokenize } = this;
    if (!tokenize || (this.failure && !this.pool.size)) throw this.failure;
    const run = <Result>(job: (worker: ModelWorker) => Promise<Result>): Promise<Result> => {
      if (!this.pool.size) void this.load();
      return this.pool.run(job, { isUrgent: true, signal });
    };
    const embed = (text: string): Promise<Float32Array> => run((worker) => worker.call('embed', text));
    const read: Models['reranker']['read'] = (query, passage) =>
      this.failure ? Promise.reject(this.failure) : run((worker) => worker.call('read', { query, passage }));
    return this.pool.giveWayTo(() => task({ tokenize, embedder: { embed }, reranker: { read } }));
  }

  private async loadAfresh(): Promise<void> {
    const { workers, threads } = shareCores(this.page.cores);
    try {
      if (this.failure) await this.files.discardDamaged(modelPaths(this.files.site));
      const { rerankerFailure, ...fetched } = await fetchModelFiles(this.files, (loadedBytes, totalBytes) =>
        this.onState({ phase: 'loading', loadedBytes, totalBytes }),
      );
      const setup = (this.setup = { ...fetched, threads });
      this.failure = rerankerFailure ? loadFailure(rerankerFailure) : undefined;
      this.pool.clear();
      readModelsFrom(setup.files);
      const { runtime: path } = this.files.site;
      const runtime =
        this.page.isControlled && (await this.files.stored(path)) ? this.files.keyOf(path) : setup.runtime;
      [this.tokenize] = await Promise.all([this.tokenize ?? loadTokenizer(), this.addFirstWorker(setup, runtime)]);
      // The first answer need not wait for the others, and can do without any that fail.
      for (let count = 1; count < workers; count++) this.addWorker(setup, runtime).catch(() => {});
    } catch (error) {
      this.failure = loadFailure(error);
      this.pool.clear();
      this.pool.fail(this.failure);
    }
    this.onState(this.failure ? { phase: 'failed', failure: toFailure(this.failure) } : { phase: 'ready' });
  }

  private async addFirstWorker(setup: ModelSetup, runtime: ModelSetup['runtime']): Promise<void> {
    // Twice, since a worker may die for reasons of its own; and then without the reranker.
    await this.addWorker(setup, runtime)
      .catch(() => this.addWorker(setup))
      .catch((error: unknown) => {
        if (this.failure) throw error;
        this.failure = loadFailure(error);
        return this.addWorker(setup);
      });
  }

  private async addWorker(setup: ModelSetup, runtime = setup.runtime): Promise<void> {
    const worker: ModelWorker = new Remote(workerUrl, 'models', () => this.pool.remove(worker));
    try {
      await worker.call('load', { ...setup, runtime, withReranker: !this.failure });
    } catch (error) {
      worker.end();
      throw error;
    }
    if (setup === this.setup) this.pool.add(worker);
    else worker.end();
  }

  private async replaceWorker(): Promise<void> {
    // The files in hand may have gone with the browser's storage, so the last resort fetches them again.
    if (this.setup && this.pool.size) await this.addWorker(this.setup).catch(() => {});
    else await this.load();
  }
}
