import { describePages } from '../../documents/pages.ts';
import { UNKNOWN_MARK } from './drawn-marks.ts';
import type { Page } from './types.ts';

const SOURCE = 'add the file that it was made from';

const WARNINGS: [applies: (page: Page) => boolean | undefined, warning: (pages: string) => string][] = [
  [
    ({ recognised }) => !!recognised?.words.length,
    (pages) => `The text of its ${pages} was recognised from a scan, and may have mistakes. If you can, ${SOURCE}.`,
  ],
  [
    ({ hidesText }) => hidesText,
    (pages) =>
      `Text on its ${pages} is covered or hidden, and was left out. Anyone with the file can still copy it, so delete it if it is secret.`,
  ],
  [
    ({ drawnMarks }) => drawnMarks === 'known',
    (pages) =>
      `Ticks and crosses on its ${pages} are drawn and not typed, so they were read by their shape. Check them.`,
  ],
  [
    ({ drawnMarks }) => drawnMarks === 'unknown',
    (pages) =>
      `Some marks on its ${pages} are pictures that could not be read, and stand as "${UNKNOWN_MARK}". Type them as words, or ${SOURCE}.`,
  ],
  [
    ({ losesLetters }) => losesLetters,
    (pages) =>
      `A font on its ${pages} does not say which letters some of its characters are. Common words were mended, and others may lack letters. Export it again, or ${SOURCE}.`,
  ],
];

/** What was left out of pages that were read, or read with less than certainty. */
export function pageWarnings(pages: readonly Page[]): string[] {
  return WARNINGS.flatMap(([applies, warning]) => {
    const numbers = pages.filter(applies).map(({ number }) => number);
    return numbers.length ? [warning(describePages(numbers))] : [];
  });
}
