import type { ScanProgress } from '../client-types.ts';
import { Remote, WorkerDied } from '../workers/remote.ts';
import type { ReaderMethods } from './reader-worker.ts';
import workerUrl from './reader-worker.ts?worker&url';
import type { Reader } from './read-one.ts';
import type { Outcome, ReadRequest } from './reading.ts';

export class WorkerReader implements Reader {
  private worker?: Remote<ReaderMethods>;

  async read(
    request: ReadRequest,
    signal: AbortSignal,
    onOutcome: (outcome: Outcome) => void,
    onScan?: (progress: ScanProgress) => void,
  ): Promise<void> {
    let given = 0;
    const attempt = (): Promise<void> => {
      let seen = 0;
      if (!this.worker || this.worker.hasEnded) this.worker = new Remote(workerUrl, 'reader');
      const onEvent = (outcome: Outcome | ScanProgress): void => {
        if ('donePages' in outcome) return onScan?.(outcome);
        if (++seen <= given) return;
        given = seen;
        onOutcome(outcome);
      };
      return this.worker.call('read', request, { signal, onEvent });
    };
    // A file that kills a second worker is the cause.
    await attempt().catch((error: unknown) => (error instanceof WorkerDied ? attempt() : Promise.reject(error)));
  }

  rest(): void {
    this.worker?.end();
  }
}
