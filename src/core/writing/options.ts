import type { AskOptions } from '../answers/options.ts';
import type { Answer } from '../answers/types.ts';
import type { Embedder } from '../models/types.ts';
import type { ChatModel, Patience } from './chat.ts';
import type { WritingEvent } from './graph.ts';
import type { EarlierTurn } from './prompt.ts';

/** Routing that can be switched off. Without the short path, every part is treated as unsure. */
export const ROUTING_STAGES = ['short-path', 'rewriting', 'second-grade'] as const;
export type RoutingStage = (typeof ROUTING_STAGES)[number];

export interface Writer {
  model: ChatModel;
  embedder: Embedder;
  /** Asks parts of the same question again, with the same history and scope. */
  askAgain(options: Pick<AskOptions, 'secondLooks' | 'withEvidence'>): Promise<Answer>;
}

export interface WritingOptions extends Patience {
  /** Earlier turns of the thread, oldest first. */
  turns?: readonly EarlierTurn[];
  without?: readonly RoutingStage[];
  /** Lets the model's yes overturn the grader's refusal. Off, until it is measured to help. */
  mayOverturn?: boolean;
  onEvent?: (event: WritingEvent) => void;
}

export const isOn = (stage: RoutingStage, { without }: WritingOptions): boolean => !without?.includes(stage);
