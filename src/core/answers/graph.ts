import type { Answer, RetrievedPassage } from './types.ts';

/** The path of a question. The pipeline can take no turn that is not declared here. */
export const GRAPH = {
  plan: { label: 'Understand the question', next: ['retrieve', 'reply'] },
  retrieve: { label: 'Search by keyword and meaning', next: ['rerank'] },
  rerank: { label: 'Read the best passages', next: ['grade', 'unchecked'] },
  grade: { label: 'Decide whether they answer', next: ['quote', 'refuse'] },
  quote: { label: 'Quote the clauses', next: [] },
  refuse: { label: 'Refuse, with the closest clauses', next: [] },
  unchecked: { label: 'Show unchecked results', next: [] },
  reply: { label: 'Reply without searching', next: [] },
} as const;

export type StepName = keyof typeof GRAPH;
export const FIRST_STEP: StepName = 'plan';

/** A step gives the name of one of its successors; one that has none gives the answer. */
export type Steps<State> = {
  [Name in StepName]: (
    state: State,
  ) => Awaitable<(typeof GRAPH)[Name]['next'] extends readonly [] ? Answer : (typeof GRAPH)[Name]['next'][number]>;
};

type Awaitable<Value> = Value | Promise<Value>;

export type PipelineEvent =
  | { type: 'step-started'; step: StepName }
  | { type: 'step-finished'; step: StepName; milliseconds: number }
  /** What the search found, before the reranker has read it. */
  | { type: 'passages'; passages: RetrievedPassage[] };

export async function runGraph<State>(
  steps: Steps<State>,
  state: State,
  emit?: (event: PipelineEvent) => void,
): Promise<Answer> {
  let next: StepName | Answer = FIRST_STEP;
  while (typeof next === 'string') {
    const step: StepName = next;
    const started = performance.now();
    emit?.({ type: 'step-started', step });
    next = await steps[step](state);
    emit?.({ type: 'step-finished', step, milliseconds: performance.now() - started });
  }
  return next;
}
