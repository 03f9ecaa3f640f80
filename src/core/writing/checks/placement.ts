// Catches what stands in the passage but belongs to something else there: the next row's amount, the other case's approver.
import { sharedWith, topicOf, type Statement } from './statements.ts';

export interface Mention {
  statement: Statement;
  at: number;
}

const DIVIDER = /[;,(]| (?:and|or|but|while|whereas|plus|if|when|unless) /g;

/** The stretch of a text that goes with the mark at `at`, and not with the marks beside it. */
function stretchAround(text: string, at: number, marks: readonly number[]): string {
  const cutBetween = (from?: number, to?: number): number | undefined => {
    if (from === undefined || to === undefined) return undefined;
    const cuts = [...text.slice(from, to).matchAll(DIVIDER)];
    const cut =
      cuts.findLast(([mark]) => mark === ';') ?? cuts.findLast(([mark]) => / (?:and|but|wh)/.test(mark)) ?? cuts.at(-1);
    return cut && from + cut.index;
  };
  return text.slice(
    cutBetween(
      marks.findLast((mark) => mark < at),
      at,
    ),
    cutBetween(
      at,
      marks.find((mark) => mark > at),
    ),
  );
}

/**
 * Whether the words around something in a sentence fit one of its rivals in the passage better than its own source.
 * `marksIn` gives the places of all things of its kind in a text.
 */
export function isMisplaced(
  sentence: string,
  at: number,
  sources: readonly Mention[],
  rivals: readonly Mention[],
  marksIn: (text: string) => number[],
): boolean {
  const wordsAround = (text: string, place: number): string[] => {
    const marks = marksIn(text);
    const blanked = text.replace(/[\w.]+/g, (word, index: number) =>
      marks.some((mark) => mark >= index && mark < index + word.length) ? ' '.repeat(word.length) : word,
    );
    return topicOf(stretchAround(blanked, place, marks));
  };
  const claimed = wordsAround(sentence, at);
  const fit = ({ statement: { text, lead, heading }, at: place }: Mention): number => {
    const near = [...wordsAround(text, place), ...topicOf(`${lead} ${heading}`)];
    return sharedWith(claimed, near).length + sharedWith(claimed, [...near, ...topicOf(text)]).length;
  };
  return Math.max(...rivals.map(fit)) > Math.max(...sources.map(fit));
}
