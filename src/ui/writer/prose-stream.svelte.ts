import type { Prose } from '../../core/answers/types.ts';
import type { WritingEvent, WritingStep } from '../../core/writing/graph.ts';

/** A written answer while it is on its way. */
export class ProseStream {
  step = $state<WritingStep>();
  prose = $state.raw<Prose>();
  /** Stops the prose and keeps the quotes. */
  readonly stopper = new AbortController();

  constructor(withdrawn: AbortSignal) {
    withdrawn.addEventListener('abort', () => this.stopper.abort());
  }

  follow(event: WritingEvent): void {
    if (event.type === 'step-started') this.step = event.step;
    if (event.type === 'sentence') this.prose = event.prose;
  }
}
