import type { Span } from '../documents/types.ts';
import { numberOf } from '../english/words.ts';

export interface Figure extends Span {
  /** The same for "30", "30.00", "thirty" and "thirty (30)". */
  value: number;
  /** A currency's sign, `%`, or nothing. */
  sign: string;
}

const UNITS = 'one|two|three|four|five|six|seven|eight|nine';
const TEENS = 'zero|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen';
const TENS = 'twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety';
const SPELT = String.raw`\b(?<spelt>(?:${TENS})(?:[- ](?:${UNITS}))?|${TEENS}|${UNITS})\b(?: \(\d+\))?`;
const DIGITS = String.raw`(?<![\p{L}\d])(?<digits>\d+(?:[.,]\d+)*)(?<thousands>k\b)?`;
const FIGURE = new RegExp(String.raw`(?<currency>\p{Sc} ?)?(?:${DIGITS}|${SPELT})(?<percent> ?%| per ?cent\b)?`, 'giu');

/** Words after which a number says where, and not how much. */
const POINTER = /(?:§|\b(?:sections?|clauses?|paragraphs?|articles?|appendix|annex|chapter|version|page))\s*$/i;
const POINTER_CHARACTERS = 12;

function valueOf({ digits, spelt = '', thousands }: Record<string, string | undefined>): number | undefined {
  if (digits) {
    const value = numberOf(digits);
    return value && thousands ? value * 1000 : value;
  }
  const words = spelt.toLowerCase().split(/[- ]/);
  return words.reduce((sum, word) => sum + (numberOf(word) ?? 0), 0);
}

/** The amounts, counts and percentages in a text, in digits or in words. */
export function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].flatMap(({ 0: whole, index: start, groups = {} }) => {
    const value = valueOf(groups);
    if (value === undefined || POINTER.test(text.slice(Math.max(0, start - POINTER_CHARACTERS), start))) return [];
    return [{ start, end: start + whole.length, value, sign: groups.currency?.trim() ?? (groups.percent ? '%' : '') }];
  });
}

/** The text with `replace`'s word in place of each figure. */
export function replaceFigures(text: string, replace: (figure: Figure) => string): string {
  let replaced = '';
  let from = 0;
  for (const figure of figuresIn(text)) {
    replaced += `${text.slice(from, figure.start)} ${replace(figure)} `;
    from = figure.end;
  }
  return replaced + text.slice(from);
}

export const figureKey = ({ sign, value }: Figure): string => `${sign}${value}`;

export function haveSameFigures(a: string, b: string): boolean {
  return figuresIn(a).map(figureKey).join(' ') === figuresIn(b).map(figureKey).join(' ');
}
