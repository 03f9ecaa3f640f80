import { ProvisoError } from '../../core/errors.ts';
import { randomId } from '../site-names.ts';
import type { Call, Methods, Reply, Request } from './protocol.ts';
import { startWorker } from './start.ts';

const PING_MILLISECONDS = 2000;
/** Counted in pings and not by the clock, so that a laptop's sleep is not taken for a hang. */
const MAX_UNANSWERED_PINGS = 45;
/** Where a lock tells of death, silence is more likely a long file on a slow machine. */
const MAX_UNANSWERED_PINGS_WITH_LOCK = 150;

export class WorkerDied extends ProvisoError {
  constructor(cause: string) {
    super(
      'unexpected',
      `Background work stopped: ${cause}.`,
      'Try again. If it keeps happening, close other tabs and reload.',
    );
  }
}

export const stopped = (): ProvisoError => new ProvisoError('cancelled', 'Stopped.', 'Start again when you are ready.');

type EventOf<Method> = Method extends (input: never, call: Call<infer Event>) => unknown ? Event : never;

export interface CallOptions<Event> {
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

interface Waiting {
  resolve(value: never): void;
  reject(error: Error): void;
  onEvent?: (event: never) => void;
}

/** A worker whose calls always end: with a result, with a failure, or with `WorkerDied`. */
export class Remote<Api extends Methods> {
  private readonly name: string;
  private readonly worker: Worker;
  private readonly waiting = new Map<number, Waiting>();
  private readonly watchdog = setInterval(() => this.ping(), PING_MILLISECONDS);
  private unansweredPings = 0;
  private patience = MAX_UNANSWERED_PINGS;
  private lastId = 0;
  private ending?: Error;

  constructor(
    url: string,
    role: string,
    private readonly onDeath?: (death: WorkerDied) => void,
  ) {
    this.name = `proviso-${role}-${randomId()}`;
    this.worker = startWorker(url, this.name);
    this.worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => this.receive(data));
    this.worker.addEventListener('error', (event) => {
      // Otherwise it would go on to the worker that started this one, and be taken for its death too.
      event.preventDefault();
      this.die(event.message || 'its script could not be loaded');
    });
  }

  get hasEnded(): boolean {
    return this.ending !== undefined;
  }

  call<Name extends keyof Api & string>(
    method: Name,
    input: Parameters<Api[Name]>[0],
    { signal, onEvent }: CallOptions<EventOf<Api[Name]>> = {},
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    if (this.ending || signal?.aborted) return Promise.reject(this.ending ?? stopped());
    const id = ++this.lastId;
    const abort = (): void => {
      this.send({ type: 'abort', id });
      this.waiting.get(id)?.reject(stopped());
    };
    signal?.addEventListener('abort', abort);
    return new Promise<Awaited<ReturnType<Api[Name]>>>((resolve, reject) => {
      this.waiting.set(id, { resolve, reject, onEvent });
      this.send({ type: 'call', id, method, input });
    }).finally(() => {
      this.waiting.delete(id);
      signal?.removeEventListener('abort', abort);
    });
  }

  end(reason: Error = stopped()): void {
    this.ending ??= reason;
    clearInterval(this.watchdog);
    this.worker.terminate();
    for (const { reject } of this.waiting.values()) reject(reason);
  }

  private send(request: Request): void {
    this.worker.postMessage(request);
  }

  private receive(reply: Reply): void {
    this.unansweredPings = 0;
    if (reply.type === 'pong') return;
    if (reply.type === 'locked') return this.watchLock();
    const waiting = this.waiting.get(reply.id);
    if (reply.type === 'failure') {
      const { code, message, remedy } = reply.failure;
      waiting?.reject(new ProvisoError(code, message, remedy));
    } else if (reply.type === 'event') waiting?.onEvent?.(reply.value as never);
    else waiting?.resolve(reply.value as never);
  }

  /** A worker that is killed raises no event, but its locks are released at once. */
  private watchLock(): void {
    this.patience = MAX_UNANSWERED_PINGS_WITH_LOCK;
    void navigator.locks.request(this.name, () => this.die('it was closed'));
  }

  private ping(): void {
    if (++this.unansweredPings > this.patience) this.die('it no longer responds');
    else this.send({ type: 'ping' });
  }

  /** Ends it as if it had died, so that its owner replaces it. */
  die(cause: string): void {
    if (this.ending) return;
    const death = new WorkerDied(cause);
    this.end(death);
    this.onDeath?.(death);
  }
}
