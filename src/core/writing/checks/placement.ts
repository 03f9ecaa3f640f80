// Catches what stands in the passage but belongs to something else there: the next row's amount, the other case's approver.
import { termsOf } from '../../english/words.ts';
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
    const stretch = stretchAround(blanked, place, marks);
    // In "keys are changed every year, and codes every month", the second stretch borrows its verb.
    const verb = /^,? and (?!.*\b(?:is|are|must|may|can)\b)/.test(stretch) && /\b(?:is|are|be) (\w+)/.exec(text);
    return topicOf(`${stretch} ${verb ? verb[1] : ''}`);
  };
  // A figure's unit would only ever vouch for the figure itself.
  const unit = termsOf(/^[\d.]+[ -]([a-z]+)/.exec(sentence.slice(at))?.[1] ?? '').filter((term) =>
    /^(?:minut|hour|dai|week|month|year)$/.test(term),
  );
  const claimed = wordsAround(sentence, at).filter((term) => !unit.includes(term));
  const fit = ({ statement: { text, lead, heading, kind }, at: place }: Mention): number => {
    // The cells that say what a row is about go with each of its figures.
    const subject = kind === 'row' ? text.split('; ').filter((cell) => !marksIn(cell).length) : [];
    const near = [...wordsAround(text, place), ...topicOf(`${lead} ${heading} ${subject.join(' ')}`)];
    return sharedWith(claimed, near).length + sharedWith(claimed, [...near, ...topicOf(text)]).length;
  };
  const [ours, theirs] = [sources, rivals].map((mentions) => Math.max(...mentions.map(fit))) as [number, number];
  if (ours !== theirs) return theirs > ours;
  // Rows differ in small words, too.
  const terms = [...new Set(termsOf(sentence.slice(0, at) + sentence.slice(at).replace(/^\S+ ?[a-z]*/, '')))];
  const closeness = (mentions: readonly Mention[]): number =>
    Math.max(
      ...mentions
        .filter((mention) => fit(mention) === ours)
        .map(({ statement }) => sharedWith(terms, termsOf(statement.text)).length),
    );
  return marksIn(sentence).length === 1 && closeness(rivals) > closeness(sources);
}
