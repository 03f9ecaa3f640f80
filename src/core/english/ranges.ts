import { numberOf, wordsOf } from './words.ts';

export interface NumericRange {
  /** Where it stands in the text. */
  start: number;
  end: number;
  low: number;
  high: number;
}

const NUMBER = String.raw`[$€£]?(\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,4})?)(k\b)?`;
const UNIT = String.raw`(?: ?(?:%|[a-z]{2,10}))?`;

const valueOf = (digits = '', thousands?: string): number =>
  Number(digits.replaceAll(',', '')) * (thousands ? 1000 : 1);

/** A strict bound is nudged inwards, so that "under 5" does not hold 5. */
const NUDGE = 1e-6;

const FORMS: [RegExp, (first: number, second: number) => [low: number, high: number]][] = [
  [new RegExp(`between ${NUMBER}${UNIT} and ${NUMBER}`, 'gi'), (low, high) => [low, high]],
  [
    new RegExp(`(?<![\\w.-])${NUMBER}${UNIT} ?(?:[-–—]|to|through) ?${NUMBER}(?![-\\d])`, 'gi'),
    (low, high) => [low, high],
  ],
  [new RegExp(`(?:up to|at most|no more than|≤|<=) ?${NUMBER}`, 'gi'), (high) => [0, high]],
  [new RegExp(`(?:\\bunder|below|(?<!no )(?:less|fewer) than|<) ?${NUMBER}`, 'gi'), (high) => [0, high - NUDGE]],
  [
    new RegExp(`(?:\\bover|above|exceeding|(?<!no )(?:more|greater|longer) than|>) ?${NUMBER}`, 'gi'),
    (low) => [low + NUDGE, Infinity],
  ],
  [new RegExp(`(?:at least|≥|>=) ?${NUMBER}`, 'gi'), (low) => [low, Infinity]],
  [new RegExp(`${NUMBER}(?:\\+|${UNIT} (?:or|and) (?:more|over|above|longer|up)\\b)`, 'gi'), (low) => [low, Infinity]],
  [new RegExp(`${NUMBER}${UNIT} (?:or|and) (?:less|fewer|under|below)\\b`, 'gi'), (high) => [0, high]],
];

/** The ranges that a text states: "6 to 9 years", "$3,000 - $9,999", "under $500", "10+". */
export function rangesIn(text: string): NumericRange[] {
  if (!/\d/.test(text)) return [];
  return FORMS.flatMap(([pattern, bounds]) =>
    [...text.matchAll(pattern)].map((match) => {
      const [low, high] = bounds(valueOf(match[1], match[2]), valueOf(match[3], match[4]));
      return { start: match.index, end: match.index + match[0].length, low, high };
    }),
  ).filter(({ low, high }) => low <= high);
}

/** The numbers that a question states, in digits or in words. */
export function numbersIn(text: string): number[] {
  const words = wordsOf(text);
  return words.flatMap((word, index) => {
    const value = numberOf(word);
    if (value === undefined) return [];
    return /^(k|thousand|grand)$/.test(words[index + 1] ?? '') ? [value * 1000] : [value];
  });
}

export function holdsAny({ low, high }: NumericRange, numbers: readonly number[]): boolean {
  return numbers.some((number) => low <= number && number <= high);
}
