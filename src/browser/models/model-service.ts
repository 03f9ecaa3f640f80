import { ProvisoError, toFailure } from '../../core/errors.ts';
import { encodePair } from '../../core/models/reranker-input.ts';
import type { Models, Tokenize } from '../../core/models/types.ts';
import type { EngineState } from '../client-types.ts';
import type { SiteFiles } from '../site/site-files.ts';
import { Remote } from '../workers/remote.ts';
import { fetchModelFiles, modelPaths, type ModelFiles } from './model-files.ts';
import type { ModelMethods, Tokens } from './model-worker.ts';
import workerUrl from './model-worker.ts?worker&url';
import { Pool } from './pool.ts';

type ModelWorker = Remote<ModelMethods>;

interface Setup {
  runtime: Blob;
  embedder: ModelFiles;
  /** Nothing if they cannot be had. */
  reranker: Promise<ModelFiles | undefined>;
  tokenizer: Promise<void>;
  threads: number;
}

export interface ModelSurroundings {
  cores: number;
  isControlled: boolean;
  /** Work that the models' download and start must not slow. */
  precedence?: Promise<unknown>;
}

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

/** The tokens of every text that `task` needs. A tokenizer in each worker would take more memory than a model. */
function tokensFor(tokenize: Tokenize, task: (noting: Tokenize) => unknown): Tokens {
  const tokens: Tokens = new Map();
  task((text) => {
    const ids = tokenize(text);
    tokens.set(text, ids);
    return ids;
  });
  return tokens;
}

/** Both models, in a worker for each core. Without the reranker it still searches. */
export class ModelService {
  private readonly pool = new Pool<ModelWorker>(() => void this.replaceWorker());
  private loading?: Promise<void>;
  private setup?: Setup;
  private tokenize?: Tokenize;
  private failure?: ProvisoError;

  constructor(
    private readonly files: SiteFiles,
    private readonly page: ModelSurroundings,
    private readonly onState: (state: EngineState['models']) => void,
  ) {}

  /** Loads whatever is not loaded. It never rejects: a failure goes to `onState`, and to the jobs that it stops. */
  load(): Promise<void> {
    if (this.pool.size && !this.failure) return Promise.resolve();
    return (this.loading ??= this.loadAfresh().finally(() => (this.loading = undefined)));
  }

  embedInBackground(text: string, signal: AbortSignal): Promise<Float32Array> {
    if (!this.pool.size) void this.load();
    return this.pool.run((worker) => this.embed(worker, text), { isUrgent: false, signal });
  }

  /** Lends the models to one question, ahead of any indexing. Call `load` first. */
  async lend<Value>(signal: AbortSignal, task: (models: Models) => Promise<Value>): Promise<Value> {
    const { tokenize } = this;
    if (!tokenize || (this.failure && !this.pool.size)) throw this.failure;
    const run = <Result>(job: (worker: ModelWorker) => Promise<Result>): Promise<Result> => {
      if (!this.pool.size) void this.load();
      return this.pool.run(job, { isUrgent: true, signal });
    };
    const embed = (text: string): Promise<Float32Array> => run((worker) => this.embed(worker, text));
    const read: Models['reranker']['read'] = (query, passage) => {
      if (this.failure) return Promise.reject(this.failure);
      return run((worker) => {
        const tokens = tokensFor(tokenize, (noting) => encodePair(noting, query, passage));
        return worker.call('read', { query, passage, tokens });
      });
    };
    return this.pool.giveWayTo(() => task({ tokenize, embedder: { embed }, reranker: { read } }));
  }

  private embed(worker: ModelWorker, text: string): Promise<Float32Array> {
    if (!this.tokenize) throw new Error('A worker was given a job before the tokenizer was loaded.');
    return worker.call('embed', { text, tokens: new Map([[text, this.tokenize(text)]]) });
  }

  private async loadAfresh(): Promise<void> {
    const { workers, threads } = shareCores(this.page.cores);
    let rerankerFiles: Setup['reranker'] | undefined;
    try {
      await this.page.precedence;
      if (this.failure) await this.files.discardDamaged(modelPaths(this.files.site));
      const { reranker, ...fetched } = await fetchModelFiles(this.files, (loadedBytes, totalBytes) =>
        this.onState({ phase: 'loading', loadedBytes, totalBytes }),
      );
      this.failure = undefined;
      this.pool.clear();
      rerankerFiles = reranker().catch((error: unknown) => void (this.failure = loadFailure(error)));
      const tokenizer = this.loadTokenizer(fetched.embedder);
      // Each worker awaits it, but only later.
      tokenizer.catch(() => {});
      const setup = (this.setup = { ...fetched, reranker: rerankerFiles, tokenizer, threads });
      const { runtime: path } = this.files.site;
      const runtime =
        this.page.isControlled && (await this.files.stored(path)) ? this.files.keyOf(path) : setup.runtime;
      const proven = await this.addFirstWorker(setup, runtime);
      // The first answer need not wait for the others, and can do without any that fail.
      for (let count = 1; count < workers; count++) this.addWorker(setup, proven).catch(() => {});
    } catch (error) {
      // So that no progress is reported after the failure.
      await rerankerFiles;
      this.failure = loadFailure(error);
      this.pool.clear();
      this.pool.fail(this.failure);
    }
    this.onState(this.failure ? { phase: 'failed', failure: toFailure(this.failure) } : { phase: 'ready' });
  }

  private async loadTokenizer(files: ModelFiles): Promise<void> {
    this.tokenize ??= await (await import('./tokenizer.ts')).tokenizerFrom(files);
  }

  /** Gives the form of the runtime that worked. With no network, Firefox fails a worker's fetch of a stored file. */
  private async addFirstWorker(setup: Setup, runtime: Blob | string): Promise<Blob | string> {
    try {
      await this.addWorker(setup, runtime);
      return runtime;
    } catch {
      // Again, since a worker may also die for reasons of its own; and then without the reranker.
      await this.addWorker(setup).catch((error: unknown) => {
        if (this.failure) throw error;
        this.failure = loadFailure(error);
        return this.addWorker(setup);
      });
      return setup.runtime;
    }
  }

  /** It starts the runtime and the embedder while the reranker is still on its way. */
  private async addWorker(setup: Setup, runtime: Blob | string = setup.runtime): Promise<void> {
    const worker: ModelWorker = new Remote(workerUrl, 'models', () => this.pool.remove(worker));
    try {
      await worker.call('loadEmbedder', { files: setup.embedder, runtime, threads: setup.threads });
      const [files] = await Promise.all([setup.reranker, setup.tokenizer]);
      if (files && !this.failure) await worker.call('loadReranker', files);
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
