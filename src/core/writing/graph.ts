import type { StepEvent } from '../answers/graph.ts';
import type { Answer, Prose } from '../answers/types.ts';

/** What follows the quotes when there is a language model. write.ts follows it. */
export const WRITING_GRAPH = {
  route: { label: 'Ready the language model', next: ['write', 'rewrite'] },
  rewrite: { label: 'Reword what is unsure', next: ['search'] },
  search: { label: 'Search once more', next: ['review'] },
  review: { label: 'Grade a second time', next: ['write'] },
  write: { label: 'Write, checking each sentence', next: [] },
} as const;

export type WritingStep = keyof typeof WRITING_GRAPH;
export const FIRST_WRITING_STEP: WritingStep = 'route';

export type WritingEvent =
  | StepEvent<WritingStep>
  /** The model's second look found a clause for a part that had been refused. */
  | { type: 'revised'; answer: Answer }
  /** One more sentence has passed the checks; `prose` holds them all. */
  | { type: 'sentence'; text: string; prose: Prose };
