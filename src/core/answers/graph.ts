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

export type StepEvent<Name> =
  { type: 'step-started'; step: Name } | { type: 'step-finished'; step: Name; milliseconds: number };

export type PipelineEvent =
  | StepEvent<StepName>
  /** What the search found, before the reranker has read it. */
  | { type: 'passages'; passages: RetrievedPassage[] };

export type Step<Name> = <Found>(name: Name, work: () => Found | Promise<Found>) => Promise<Found>;

/** One question's walk through a graph. Each step is announced and timed, and gives back what its work found. */
export function walk<Name extends string>(
  graph: Record<Name, { next: readonly NoInfer<Name>[] }>,
  first: NoInfer<Name>,
  emit?: (event: StepEvent<NoInfer<Name>>) => void,
): Step<Name> {
  let allowed: readonly Name[] = [first];
  return async (step, work) => {
    if (!allowed.includes(step)) throw new Error(`The graph declares no turn to "${step}" here.`);
    allowed = graph[step].next;
    const started = performance.now();
    emit?.({ type: 'step-started', step });
    const found = await work();
    emit?.({ type: 'step-finished', step, milliseconds: performance.now() - started });
    return found;
  };
}
