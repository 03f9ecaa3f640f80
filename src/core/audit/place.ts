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

/** A fault that is repeated, in one document or in its versions, is one finding with each of its places. */
export function findingsIn(
  documents: readonly Document[],
  kind: FindingKind,
  faultsOf: (document: Document) => Fault[],
): Finding[] {
  const faults = documents.flatMap((document) =>
    faultsOf(document).map(({ message, span }) => ({ message, place: placeOf(document, span) })),
  );
  return [...groupBy(faults, ({ message }) => [message])].map(([message, same]) => ({
    kind,
    message,
    citations: distinct(same.map(({ place }) => place)),
  }));
}

export function distinct(places: readonly Place[]): Place[] {
  return [...new Map(places.map((place) => [`${place.start} ${place.file}`, place])).values()];
}
