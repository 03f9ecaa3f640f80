import type { Document } from '../documents/types.ts';
import type { Failure } from '../errors.ts';
import type { Library } from '../library/library.ts';
import type { Models } from '../models/types.ts';
import { composeAnswer } from './compose/compose.ts';
import { excerptOf } from './compose/excerpt.ts';
import type { Disclosure } from './disclosure.ts';
import type { Inquiry, Scope } from './inquiry.ts';
import type { AskOptions, SecondLook } from './options.ts';
import type { SmallTalk } from './plan/small-talk.ts';
import type { PartEvidence } from './types.ts';

/** One question's way through the pipeline. Each step fills in more of it. */
export interface Run {
  readonly question: string;
  readonly library: Library;
  readonly models: Models;
  readonly options: AskOptions;
  /** The day to answer for, as YYYY-MM-DD. */
  readonly day: string;
  /** The documents that may answer: in force, and within the user's own choice. */
  readonly documents: readonly Document[];
  smallTalk?: SmallTalk;
  inquiries: Inquiry[];
  /** Parts past the limit, which were not looked for. */
  skipped: string[];
  /** The search for the reporting clause, when the message discloses something. */
  help?: { disclosure: Disclosure; inquiry: Inquiry };
  failure?: Failure;
}

export function allInquiries({ help, inquiries }: Run): Inquiry[] {
  return help ? [help.inquiry, ...inquiries] : inquiries;
}

export function scopeOf({ documents, options: { without = [], signal } }: Run): Scope {
  return { files: documents.map(({ file }) => file), without, signal };
}

export function secondLookAt({ options }: Run, label: string): SecondLook | undefined {
  return options.secondLooks?.find(({ question }) => question === label);
}

/** A chunk that the reranker holds less likely than not to answer would only lead a writer astray. */
const MIN_EVIDENCE_LOGIT = 0;

export function evidenceOf({ inquiries }: Run): PartEvidence[] {
  return inquiries.map(({ part, evidence, choices, isAnswered }) => ({
    question: part.label,
    shape: part.shape,
    excerpts: isAnswered
      ? evidence
          .filter(({ logit, clauses }) => logit >= MIN_EVIDENCE_LOGIT && clauses.length)
          .map(({ entry, clauses }) => excerptOf(entry.document, clauses))
      : composeAnswer(part, choices, { isOnlyPart: inquiries.length === 1, withSupport: true }),
  }));
}
