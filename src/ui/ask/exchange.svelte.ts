import type { Turn } from '../../browser/client-types.ts';
import { turnId } from '../../browser/library/stored-threads.ts';
import type { PipelineEvent, StepName } from '../../core/answers/graph.ts';
import type { RetrievedPassage } from '../../core/answers/types.ts';
import type { ProseStream } from '../writer/prose-stream.svelte.ts';

export interface Asked {
  id: string;
  threadId: string;
  question: string;
  scope: Turn['scope'];
  askedAt: number;
}

/** A question in a thread, from the moment it is sent. `turn` arrives with the answer. */
export class Exchange {
  turn = $state.raw<Turn>();
  steps = $state.raw<Turn['steps']>([]);
  runningStep = $state<StepName>();
  /** What the search found, shown until it has been graded. */
  passages = $state.raw<RetrievedPassage[]>([]);
  /** Only while a written answer is on its way. */
  stream = $state.raw<ProseStream>();
  readonly stopper = new AbortController();
  /** `never` if saving was off when it was asked or answered. It then stays in this tab, whatever is chosen later. */
  saving = $state<'never' | 'due' | 'done'>('due');
  readonly id: string;
  readonly threadId: string;
  readonly question: string;
  readonly scope: Turn['scope'];
  readonly askedAt: number;

  constructor(readonly asked: Asked) {
    ({
      id: this.id,
      threadId: this.threadId,
      question: this.question,
      scope: this.scope,
      askedAt: this.askedAt,
    } = asked);
  }

  static restore(threadId: string, turn: Turn): Exchange {
    const { answer, scope, askedAt } = turn;
    const exchange = new Exchange({ id: turnId(turn), threadId, question: answer.question, scope, askedAt });
    exchange.steps = turn.steps;
    exchange.turn = turn;
    exchange.saving = 'done';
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
