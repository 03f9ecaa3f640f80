import type { Cancellation } from '../errors.ts';
import type { Pin } from '../pins/pin.ts';
import type { Strictness } from '../ranking/confidence.ts';
import type { PipelineEvent } from './graph.ts';

/** Stages that the evaluation switches off, to show what each adds. */
export const STAGES = ['keywords', 'planning', 'rewording', 'reranking', 'rereading', 'support'] as const;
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
  /** Whom the publisher wants asked when there is no answer. */
  help?: string | null;
  /** The publisher's pinned answers, and the user's own. */
  pins?: readonly Pin[];
  ownPins?: readonly Pin[];
  /** Files that could not be read at all, which a refusal must mention. */
  unreadFiles?: readonly string[];
  without?: readonly Stage[];
  /** Fills in the answer's `evidence`, for a writer. */
  withEvidence?: boolean;
  signal?: Cancellation;
  onEvent?: (event: PipelineEvent) => void;
}
