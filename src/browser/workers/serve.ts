import { toFailure } from '../../core/errors.ts';
import type { Methods, Reply, Request } from './protocol.ts';

const reply = (message: Reply): void => postMessage(message);

/** The worker's side of a `Remote`. */
export function serve(methods: Methods): void {
  const running = new Map<number, AbortController>();

  async function run(id: number, method: string, input: unknown): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const emit = (value: unknown): void => reply({ type: 'event', id, value });
      reply({
        type: 'result',
        id,
        value: await methods[method]?.(input as never, { signal: controller.signal, emit }),
      });
    } catch (error) {
      reply({ type: 'failure', id, failure: toFailure(error) });
    } finally {
      running.delete(id);
    }
  }

  addEventListener('message', ({ data }: MessageEvent<Request>) => {
    if (data.type === 'call') void run(data.id, data.method, data.input);
    else if (data.type === 'abort') running.get(data.id)?.abort();
    else reply({ type: 'pong' });
  });
  navigator.locks?.request(self.name, () => new Promise(() => reply({ type: 'locked' }))).catch(() => {});
}
