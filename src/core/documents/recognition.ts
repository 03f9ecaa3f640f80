import { describePages, pageAt } from './pages.ts';
import type { Document, Span } from './types.ts';

type Recognised = Pick<Document, 'file' | 'text' | 'pageStarts' | 'recognisedPages'>;

/** The doubtful words and figures of a scan that lie within the spans, in the order of the text. */
export function doubtsWithin({ recognisedPages = [] }: Recognised, spans: readonly Span[]): Span[] {
  return recognisedPages
    .flatMap(({ doubts }) => doubts)
    .filter((doubt) => spans.some(({ start, end }) => doubt.start < end && start < doubt.end));
}

/** What an answer that quotes these spans must say, if any of them was read from a scan. */
export function recognitionNote(document: Recognised, spans: readonly Span[]): string | undefined {
  const isQuoted = (page: number): boolean =>
    spans.some(({ start, end }) => (pageAt(document, start) ?? 0) <= page && page <= (pageAt(document, end - 1) ?? 0));
  const pages = (document.recognisedPages ?? []).map(({ page }) => page).filter(isQuoted);
  const doubts = new Set(doubtsWithin(document, spans).map(({ start, end }) => `“${document.text.slice(start, end)}”`));
  if (!pages.length && !doubts.size) return undefined;
  const note = `The text from ${pages.length ? `${describePages(pages)} of ` : ''}${document.file} was recognised from a scan.`;
  return doubts.size ? `${note} Check against the page what may be misread: ${[...doubts].join(', ')}.` : note;
}

/** One note for each scan among the documents that is quoted. */
export function recognitionNotes(
  documents: readonly Recognised[],
  quotes: readonly { source: { file: string }; lines: readonly Span[] }[],
): string[] {
  return documents.flatMap((document) => {
    const spans = document.recognisedPages
      ? quotes.flatMap(({ source, lines }) => (source.file === document.file ? lines : []))
      : [];
    return recognitionNote(document, spans) ?? [];
  });
}
