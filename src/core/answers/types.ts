import type { ClauseKind, Span } from '../documents/types.ts';
import type { Failure } from '../errors.ts';

export type Status = 'answered' | 'partial' | 'refused' | 'failed';

export type Reason =
  | 'no-documents'
  | 'nothing-related'
  /** Something is on the topic, but none of it answers. */
  | 'no-answer'
  | 'greeting'
  /** The reranker failed, so `closest` holds search results that nothing has graded. */
  | 'unchecked';

export interface Source {
  file: string;
  title: string;
  /** The heading path, joined by ` > `. */
  section: string;
  owner: string | null;
  version: string | null;
  effectiveDate: string | null;
  page: number | null;
}

/** One quoted clause or heading, with its offsets in the document's text. */
export interface Line extends Span {
  /** `answer` best answers; `support` adds to it; `context` is a heading, lead-in or header that it needs. */
  role: 'answer' | 'support' | 'context';
  kind: ClauseKind | 'heading';
  /** Its index among the document's clauses. A heading has none. */
  clause?: number;
  /** Exactly as it stands in the document. */
  quote: string;
  plain: string;
  /** Whether it carries straight on from the line before, in the same paragraph or item. */
  continues: boolean;
  /** How many lists it stands in. */
  depth: number;
  marker?: string;
  /** The clauses, by index, without which it may mislead. Only an answer `withEvidence` has them. */
  needs?: number[];
  cells?: string[];
}

/** Lines of one section in document order: what one numbered citation refers to. */
export interface Excerpt {
  source: Source;
  /** The case that it covers, such as "International", when the answer depends on one left unstated. */
  label: string | null;
  lines: Line[];
  /** Other lines may as well be what answers, so the page marks none. */
  isUnmarked?: boolean;
}

export interface PartAnswer {
  question: string;
  /** The chance, from 0 to 1, that the quotes answer. */
  confidence: number;
  /** It was not answered, and yet may be covered. */
  unsure?: boolean;
  /** Empty when nothing answers this part. */
  excerpts: Excerpt[];
}

/** Shown ahead of everything else to someone who discloses harassment, danger or distress. */
export interface Help {
  message: string;
  /** The publisher's own words on whom to reach. */
  contact: string | null;
  excerpts: Excerpt[];
}

export interface RetrievedPassage {
  file: string;
  title: string;
  section: string;
  /** Source text, under any lead-in or table header that it needs. */
  text: string;
  span: Span;
  similarity: number;
  /** Null until the reranker has read it. */
  logit: number | null;
}

/** Versions that cannot be ordered, or policies in force, that disagree on the cited clause. */
export interface Conflict {
  /** Set when they are separate policies, which no date could settle. */
  isBetweenPolicies?: true;
  excerpts: Excerpt[];
}

/** What a writer may draw on for one part, besides its quotes. */
export interface PartEvidence {
  question: string;
  shape: 'fact' | 'list' | 'overview';
  /** Best first: the chunks that likely answer or, if the part was refused, what would have been quoted. */
  excerpts: Excerpt[];
}

/** A language model's wording of an answer. It holds only sentences that passed the checks. */
export interface Prose {
  model: string;
  /** Each `text` ends with its citations, as in "… [1]." */
  sentences: { text: string; sources: number[] }[];
  /** Cited passages that are not among the quotes, and numbered on from them. Only stored threads have any. */
  further: { number: number; excerpt: Excerpt }[];
  /** The check that each withheld sentence failed. */
  withheld: string[];
  /** Proviso's own words on what was withheld, or on why there is no prose. */
  note: string | null;
  outcome: 'written' | 'declined' | 'stopped' | 'failed';
  budget: { tokens: number; limit: number; passages: number; droppedPassages: number; turns: number } | null;
  steps: { step: string; milliseconds: number }[];
}

export interface Answer {
  question: string;
  status: Status;
  reason: Reason | null;
  /** Proviso's own words: why it refused, or a reply that needs no quote. */
  message: string | null;
  help: Help | null;
  parts: PartAnswer[];
  /** On a refusal: `closest` may well answer, so nothing says "not covered". */
  unsure?: boolean;
  /** Related clauses that were not taken for an answer. */
  closest: Excerpt[];
  /** Whom to ask when the question, or a part of it, is not answered. */
  owner: string | null;
  /** The library's policies, when that is what was asked for. */
  catalogue: { title: string; file: string; category: string | null }[];
  notes: string[];
  conflicts: Conflict[];
  /** The categories that the question most likely belongs to. */
  categories: string[];
  passages: RetrievedPassage[];
  error: Failure | null;
  evidence?: PartEvidence[];
  prose?: Prose;
}

export function blankAnswer(question: string, status: Status): Answer {
  return {
    question,
    status,
    reason: null,
    message: null,
    help: null,
    parts: [],
    closest: [],
    owner: null,
    catalogue: [],
    notes: [],
    conflicts: [],
    categories: [],
    passages: [],
    error: null,
  };
}
