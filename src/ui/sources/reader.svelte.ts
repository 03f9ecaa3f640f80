import type { Excerpt } from '../../core/answers/types.ts';
import type { Span } from '../../core/documents/types.ts';

export interface Highlight extends Span {
  /** Marked more lightly than the clause that answers. */
  isSecondary?: boolean;
  /** What stood there when it was cited, so that a changed document is not marked in the wrong place. */
  quote?: string;
}

export interface Place {
  file: string;
  highlights: Highlight[];
}

export function placeOf({ source, lines }: Excerpt): Place {
  const hasAnswer = lines.some(({ role }) => role === 'answer');
  const highlights = lines
    .filter(({ role }) => role !== 'context')
    .map(({ start, end, quote, role }) => ({ start, end, quote, isSecondary: hasAnswer && role !== 'answer' }));
  return { file: source.file, highlights };
}

/** What the source pane shows. */
export class Reader {
  place = $state.raw<Place>();
  /** Where focus goes back to. */
  opener: HTMLElement | undefined;

  open(place: Place): void {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && !focused.closest('dialog')) this.opener = focused;
    this.place = place;
  }

  openDocument(file: string): void {
    this.open({ file, highlights: [] });
  }

  close(): void {
    this.place = undefined;
  }
}
