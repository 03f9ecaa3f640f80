import type { Failure } from '../../core/errors.ts';
import type { EngineState } from '../client-types.ts';

/** What the engine tells the client as it changes. The client adds what only the page can know. */
export type EnginePatch = Partial<Omit<EngineState, 'hasUpdate' | 'isErased'>> & {
  /** Of the store, once it is open. */
  storeIdentity?: string | null;
};

/** A topic has one notice at most, and loses it when the trouble ends. */
export type Topic = 'storage' | 'evicted' | 'pack' | 'offline';

export class Notices {
  private readonly byTopic = new Map<Topic, Failure>();

  constructor(private readonly onChange: (notices: Failure[]) => void) {}

  set(topic: Topic, notice: Failure | undefined): void {
    if (notice) this.byTopic.set(topic, notice);
    else if (!this.byTopic.delete(topic)) return;
    this.onChange([...this.byTopic.values()]);
  }
}

/** Runs `task` soon after it is asked for, however often that is, and for at most a fifth of the time. */
export function paced(task: () => void | Promise<void>, milliseconds: number): () => void {
  let isDue = false;
  let pause = milliseconds;
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(async () => {
      isDue = false;
      const started = performance.now();
      await task();
      pause = Math.max(milliseconds, 4 * (performance.now() - started));
    }, pause);
  };
}
