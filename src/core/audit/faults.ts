import { joinHeadings } from '../documents/heading-path.ts';
import { pageAt } from '../documents/pages.ts';
import type { Document, Span } from '../documents/types.ts';
import { groupBy } from '../versions/group-by.ts';
import type { Finding, FindingKind, FindingCitation } from './types.ts';

export function citationOf(document: Document, { start, end }: Span): FindingCitation {
  const { file, title, text, sections } = document;
  const section = joinHeadings(sections.findLast((one) => one.start <= start)?.headings ?? []);
  return { file, title, section, page: pageAt(document, start), start, end, quote: text.slice(start, end) };
}

export interface Fault {
  message: string;
  span: Span;
}

/** A fault that is repeated, in one document or in its versions, is one finding with each of its citations. */
export function findingsIn(
  documents: readonly Document[],
  kind: FindingKind,
  faultsOf: (document: Document) => Fault[],
): Finding[] {
  const faults = documents.flatMap((document) =>
    faultsOf(document).map(({ message, span }) => ({ message, citation: citationOf(document, span) })),
  );
  return [...groupBy(faults, ({ message }) => [message])].map(([message, same]) => ({
    kind,
    message,
    citations: distinct(same.map(({ citation }) => citation)),
  }));
}

export function distinct(citations: readonly FindingCitation[]): FindingCitation[] {
  return [...new Map(citations.map((citation) => [`${citation.start} ${citation.file}`, citation])).values()];
}
