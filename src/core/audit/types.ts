// The JSON that `audit` prints. Programs depend on it: add fields, and never change or remove one.
import type { Span } from '../documents/types.ts';
import type { Failure } from '../errors.ts';

export type FindingKind =
  'conflicting-figures' | 'unordered-versions' | 'broken-reference' | 'placeholder' | 'overdue-review' | 'unread';

/** Where a fault stands. The quote is empty when the fault is that nothing could be read there. */
export interface FindingCitation extends Span {
  file: string;
  title: string;
  /** The heading path, joined by ` > `. */
  section: string;
  page: number | null;
  /** One unbroken stretch of the document. */
  quote: string;
}

export interface Finding {
  kind: FindingKind;
  message: string;
  citations: FindingCitation[];
}

export interface UnreadFile {
  file: string;
  failure: Failure;
}

export const FINDING_TITLES: Record<FindingKind, string> = {
  'conflicting-figures': 'The same rule with different figures',
  'unordered-versions': 'Versions that cannot be ordered',
  'broken-reference': 'References that lead nowhere',
  placeholder: 'Placeholders left in',
  'overdue-review': 'Overdue reviews',
  unread: 'Unread files and pages',
};
