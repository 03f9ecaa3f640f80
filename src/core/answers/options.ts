import type { Cancellation } from '../errors.ts';
import type { Strictness } from './grade.ts';
import type { PipelineEvent } from './graph.ts';

/** Stages that the evaluation switches off, to show what each adds. */
export const STAGES = ['keywords', 'planning', 'rewording', 'categories', 'reranking', 'support'] as const;
export type Stage = (typeof STAGES)[number];

export interface AskOptions {
  /** Earlier questions of the same thread, oldest first. */
  history?: readonly string[];
  strictness?: Strictness;
  /** Answer from what was in force on this day, as YYYY-MM-DD. The default is today. */
  asOf?: string;
  /** The user's own choice of where to look. Nothing else ever filters. */
  categories?: readonly string[];
  files?: readonly string[];
  /** Whom the publisher wants someone in trouble to reach. */
  contact?: string | null;
  without?: readonly Stage[];
  signal?: Cancellation;
  onEvent?: (event: PipelineEvent) => void;
}
