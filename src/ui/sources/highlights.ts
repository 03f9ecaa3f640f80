import type { Span } from '../../core/documents/types.ts';
import type { Highlight, Bookmark } from './reader.svelte.ts';

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && a.end > b.start;
}

/**
 * Where a bookmark's highlights stand in the document as it is now. In a changed document, one whose words are gone, or
 * now stand in several places, is dropped: marking the wrong clause is worse than marking none.
 */
export function locateHighlights({ highlights, hash }: Bookmark, text: string, currentHash: string): Highlight[] {
  const isSameFile = !hash || currentHash.startsWith(hash);
  return highlights.flatMap((highlight) => {
    const { start, end, quote } = highlight;
    if (quote === undefined) return isSameFile && start < text.length ? [highlight] : [];
    if (text.slice(start, end) === quote) return [highlight];
    const at = text.indexOf(quote);
    return at >= 0 && at === text.lastIndexOf(quote) ? [{ ...highlight, start: at, end: at + quote.length }] : [];
  });
}

/** The one to go to. */
export function principalOf(highlights: readonly Highlight[]): Highlight | undefined {
  return highlights.find(({ isSecondary }) => !isSecondary) ?? highlights[0];
}
