import type { Turn } from '../../browser/client-types.ts';
import type { PipelineEvent, StepName } from '../../core/answers/graph.ts';
import type { RetrievedPassage } from '../../core/answers/types.ts';
import type { ProseStream } from '../writer/prose-stream.svelte.ts';

/** A question in the open thread, from the moment it is sent. `turn` arrives with the answer. */
export class Exchange {
  turn = $state.raw<Turn>();
  steps = $state.raw<Turn['steps']>([]);
  runningStep = $state<StepName>();
  /** What the search found, shown until it has been graded. */
  passages = $state.raw<RetrievedPassage[]>([]);
  /** Only while a written answer is on its way. */
  stream = $state.raw<ProseStream>();
  readonly stopper = new AbortController();

  constructor(
    readonly question: string,
    readonly scope: Turn['scope'],
  ) {}

  static restore(turn: Turn): Exchange {
    const exchange = new Exchange(turn.answer.question, turn.scope);
    exchange.steps = turn.steps;
    exchange.turn = turn;
    return exchange;
  }

  follow(event: PipelineEvent): void {
    if (event.type === 'passages') this.passages = event.passages;
    if (event.type === 'step-started') this.runningStep = event.step;
    if (event.type !== 'step-finished') return;
    this.steps = [...this.steps, { step: event.step, milliseconds: event.milliseconds }];
    this.runningStep = undefined;
  }
}
