import type { Answer, Prose } from '../answers/types.ts';

/** What follows the quotes when there is a language model. It can take no turn that is not declared here. */
export const WRITING_GRAPH = {
  route: { label: 'Ready the language model', next: ['write', 'rewrite'] },
  rewrite: { label: 'Reword what is unsure', next: ['search'] },
  search: { label: 'Search once more', next: ['review'] },
  review: { label: 'Grade a second time', next: ['write'] },
  write: { label: 'Write, checking each sentence', next: [] },
} as const;

export type WritingStep = keyof typeof WRITING_GRAPH;
export const FIRST_WRITING_STEP: WritingStep = 'route';

/** A step gives the name of a successor, or nothing when there is no more to do. */
export type WritingSteps<State> = {
  [Name in WritingStep]: (state: State) => Promise<(typeof WRITING_GRAPH)[Name]['next'][number] | undefined>;
};

export type WritingEvent =
  | { type: 'step-started'; step: WritingStep }
  | { type: 'step-finished'; step: WritingStep; milliseconds: number }
  /** The model's second look found a clause for a part that had been refused. */
  | { type: 'revised'; answer: Answer }
  /** One more sentence has passed the checks; `prose` holds them all. */
  | { type: 'sentence'; text: string; prose: Prose };
