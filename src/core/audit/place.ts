import { pageAt } from '../documents/pages.ts';
import type { Document, Span } from '../documents/types.ts';
import { groupBy } from '../versions/group-by.ts';
import type { Finding, FindingKind, Place } from './types.ts';

export function placeOf(document: Document, { start, end }: Span): Place {
  const { file, title, text, sections } = document;
  const section = sections.findLast((one) => one.start <= start)?.headings.join(' > ') ?? '';
  return { file, title, section, page: pageAt(document, start), start, end, quote: text.slice(start, end) };
}

export interface Fault {
  message: string;
  span: Span;
}

/** A fault that a document repeats is one finding, with each of its places. */
export function findingsIn(document: Document, kind: FindingKind, faults: readonly Fault[]): Finding[] {
  return [...groupBy(faults, ({ message }) => [message])].map(([message, same]) => ({
    kind,
    message,
    citations: [...new Set(same.map(({ span }) => span))].map((span) => placeOf(document, span)),
  }));
}
