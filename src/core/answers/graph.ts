import type { RetrievedPassage } from './types.ts';

/** The path of a question. ask.ts follows it, and a turn that is not declared here throws. */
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

export type PipelineEvent =
  | { type: 'step-started'; step: StepName }
  | { type: 'step-finished'; step: StepName; milliseconds: number }
  /** What the search found, before the reranker has read it. */
  | { type: 'passages'; passages: RetrievedPassage[] };

export type Step = <Found>(name: StepName, work: () => Found | Promise<Found>) => Promise<Found>;

/** One question's walk through the graph. Each step is announced and timed, and gives back what its work found. */
export function walk(emit?: (event: PipelineEvent) => void): Step {
  let allowed: readonly StepName[] = [FIRST_STEP];
  return async (step, work) => {
    if (!allowed.includes(step)) throw new Error(`The graph declares no turn to "${step}" here.`);
    allowed = GRAPH[step].next;
    const started = performance.now();
    emit?.({ type: 'step-started', step });
    const found = await work();
    emit?.({ type: 'step-finished', step, milliseconds: performance.now() - started });
    return found;
  };
}
