import type { StepEvent } from '../answers/graph.ts';
import type { Prose } from '../answers/types.ts';

/** What follows the quotes when there is a language model. write.ts follows it. */
export const WRITING_GRAPH = {
  route: { label: 'Ready the language model', next: ['write'] },
  write: { label: 'Write, checking each sentence', next: [] },
} as const;

export type WritingStep = keyof typeof WRITING_GRAPH;
export const FIRST_WRITING_STEP: WritingStep = 'route';

export type WritingEvent =
  | StepEvent<WritingStep>
  /** One more sentence has passed the checks; `prose` holds them all. */
  | { type: 'sentence'; text: string; prose: Prose };
