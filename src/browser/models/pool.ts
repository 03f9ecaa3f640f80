import { stopped } from '../workers/remote.ts';

export interface PoolWorker {
  end(): void;
}

interface Job<Worker> {
  run(worker: Worker): Promise<void>;
  reject(error: unknown): void;
  signal?: AbortSignal;
  isUrgent: boolean;
  failures: number;
}

/** A job that fails on this many workers is itself at fault. */
const MAX_FAILURES = 3;
/** With a second job in hand, a worker keeps going while the thread that feeds it is busy. */
const BACKGROUND_JOBS_A_WORKER = 2;

/** Shares jobs among workers. A question's go first, and a worker that fails is replaced without losing its jobs. */
export class Pool<Worker extends PoolWorker> {
  /** How many jobs each has in hand. */
  private readonly loads = new Map<Worker, number>();
  private urgent: Job<Worker>[] = [];
  private background: Job<Worker>[] = [];
  private readonly watched = new WeakSet<AbortSignal>();
  private holds = 0;

  /** `onLoss` is to add a worker, or else call `fail`. */
  constructor(private readonly onLoss: () => void) {}

  get size(): number {
    return this.loads.size;
  }

  add(worker: Worker): void {
    this.loads.set(worker, 0);
    this.dispatch();
  }

  /** One failure poisons the runtime in a worker, so it is never used again. */
  remove(worker: Worker): void {
    worker.end();
    if (this.loads.delete(worker)) this.onLoss();
  }

  /** Ends every worker. Their jobs wait for the next ones. */
  clear(): void {
    for (const worker of this.loads.keys()) worker.end();
    this.loads.clear();
  }

  /** Rejects the waiting jobs, or those that `signal` belongs to. */
  fail(error: unknown, signal?: AbortSignal): void {
    const isSpared = (job: Job<Worker>): boolean => signal !== undefined && job.signal !== signal;
    for (const job of [...this.urgent, ...this.background]) if (!isSpared(job)) job.reject(error);
    this.urgent = this.urgent.filter(isSpared);
    this.background = this.background.filter(isSpared);
  }

  run<Value>(
    task: (worker: Worker) => Promise<Value>,
    options: { isUrgent: boolean; signal?: AbortSignal },
  ): Promise<Value> {
    const { isUrgent, signal } = options;
    if (signal?.aborted) return Promise.reject(stopped());
    if (signal && !this.watched.has(signal)) {
      this.watched.add(signal);
      signal.addEventListener('abort', () => this.fail(stopped(), signal));
    }
    return new Promise((resolve, reject) => {
      const job = { run: (worker: Worker) => task(worker).then(resolve), reject, signal, isUrgent, failures: 0 };
      (isUrgent ? this.urgent : this.background).push(job);
      this.dispatch();
    });
  }

  /** Starts no background job during `task`, where one would slip in between each two of its steps. */
  async giveWayTo<Value>(task: () => Promise<Value>): Promise<Value> {
    this.holds++;
    try {
      return await task();
    } finally {
      this.holds--;
      this.dispatch();
    }
  }

  private dispatch(): void {
    for (let load = 0; load < BACKGROUND_JOBS_A_WORKER; load++) {
      for (const worker of this.loads.keys()) {
        if (this.loads.get(worker) !== load) continue;
        const mayTakeBackground = !this.holds && !this.urgent.length;
        const job = mayTakeBackground ? this.background.shift() : load === 0 ? this.urgent.shift() : undefined;
        if (job) void this.start(job, worker);
      }
    }
  }

  private count(worker: Worker, change: number): void {
    const load = this.loads.get(worker);
    if (load !== undefined) this.loads.set(worker, load + change);
  }

  private async start(job: Job<Worker>, worker: Worker): Promise<void> {
    this.count(worker, 1);
    try {
      await job.run(worker);
    } catch (error) {
      if (job.signal?.aborted) job.reject(stopped());
      else if (++job.failures >= MAX_FAILURES) job.reject(error);
      else (job.isUrgent ? this.urgent : this.background).unshift(job);
      this.remove(worker);
    }
    this.count(worker, -1);
    this.dispatch();
  }
}
