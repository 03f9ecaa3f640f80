import { flushSync } from 'svelte';
import type { Excerpt } from '../../core/answers/types.ts';
import type { Span } from '../../core/documents/types.ts';

export interface Highlight extends Span {
  /** Marked more lightly than the clause that answers. */
  isSecondary?: boolean;
  /** What stood there when it was cited, so that a changed document is not marked in the wrong place. */
  quote?: string;
}

/** Where the source pane opens a document. */
export interface Bookmark {
  file: string;
  highlights: Highlight[];
  /** The start of the file's hash when the offsets were taken. */
  hash?: string;
  tab?: 'text' | 'versions' | 'details';
}

export function bookmarkOf({ source, lines }: Excerpt): Bookmark {
  const hasAnswer = lines.some(({ role }) => role === 'answer');
  const highlights = lines
    .filter(({ role }) => role !== 'context')
    .map(({ start, end, quote, role }) => ({ start, end, quote, isSecondary: hasAnswer && role !== 'answer' }));
  return { file: source.file, highlights };
}

/** What the source pane shows. */
export class Reader {
  bookmark = $state.raw<Bookmark>();
  /** Where focus goes back to. */
  #opener: HTMLElement | undefined;

  open(bookmark: Bookmark): void {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused.closest('main, .status')) this.#opener = focused;
    this.bookmark = bookmark;
  }

  openDocument(file: string, tab?: Bookmark['tab']): void {
    this.open({ file, highlights: [], tab });
  }

  close(): void {
    if (!this.bookmark) return;
    this.bookmark = undefined;
    // Until the pane has gone, it may be keeping the rest of the page inert.
    flushSync();
    (this.#opener?.isConnected ? this.#opener : document.querySelector('main'))?.focus({ preventScroll: true });
    // A shared link that stayed in the address would open the pane again on reload.
    if (location.hash.includes('?')) history.replaceState(null, '', location.hash.replace(/\?.*/, ''));
  }
}
