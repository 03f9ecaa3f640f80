import type { StepName } from '../core/answers/graph.ts';
import type { Answer } from '../core/answers/types.ts';
import type { Strictness } from '../core/ranking/confidence.ts';

export interface Turn {
  /** Missing in the first release's threads, whose turns are known by `askedAt`. */
  id?: string;
  answer: Answer;
  /** The hash of each cited file when the answer was given. */
  sourceHashes: Record<string, string>;
  askedAt: number;
  milliseconds: number;
  steps: { step: StepName; milliseconds: number }[];
  scope: { asOf?: string; categories?: string[]; files?: string[]; strictness: Strictness };
}

export interface Thread {
  id: string;
  title: string;
  updatedAt: number;
  turns: Turn[];
}
