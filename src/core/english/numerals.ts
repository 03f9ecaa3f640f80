// How numbers are written. quantities.ts says what they measure.
import { CURRENCY_MARK, unitNamed } from './units.ts';
import { numberOf } from './words.ts';

/** A number as written, with its sign: "$1.5m", "12.500 €", "twenty-five", "thirty (30)", "75%". */
export interface Numeral {
  start: number;
  end: number;
  /** Before `scale`. */
  value: number;
  /** 1000 for "k" or "thousand", and so on; otherwise 1. */
  scale: number;
  /** The unit of its currency or percent sign, or nothing. */
  sign: string;
  /** As written; empty when it is in words. */
  digits: string;
}

const SCALES = new Map(
  Object.entries({
    ...{ hundred: 100, k: 1e3, thousand: 1e3, grand: 1e3, lakh: 1e5, crore: 1e7 },
    ...{ m: 1e6, mn: 1e6, million: 1e6, bn: 1e9, billion: 1e9 },
  }),
);
const FRACTIONS = new Map(Object.entries({ '½': 0.5, '1/2': 0.5, '¼': 0.25, '¾': 0.75, 'and a half': 0.5 }));

const ONES = 'one|two|three|four|five|six|seven|eight|nine';
const TEENS = 'zero|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen';
const TENS = 'twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety';
const TO_99 = String.raw`(?:(?:${TENS})(?:[-‑ ](?:${ONES}))?|${TEENS}|${ONES})\b`;
const TO_999 = String.raw`(?:(?:${TO_99}|a) hundred\b(?: (?:and )?${TO_99})?|${TO_99})`;
const SPELT = String.raw`\b(?:(?:${TO_999}|a) thousand,? (?:and )?${TO_999}|${TO_999}|a(?= thousand| million))`;
/** An ordinary space parts thousands only beside a currency, since elsewhere it parts two numbers. */
const SPACED = String.raw`(?:(?<=${CURRENCY_MARK}\s?)\d{1,3}(?: \d{3}){1,4}(?:[.,]\d\d)?|\d{1,3}(?: \d{3}){1,4}(?:[.,]\d\d)?(?=\s?(?:${CURRENCY_MARK}(?!\s?\d)|euros?\b)))`;
const DIGITS = String.raw`(?:${SPACED}|\d\d?:\d\d|\d+(?:[.,]\d+|[’'\u00a0\u2009\u202f]\d{3}(?!\d))*)(?!\d)`;
const NUMERAL = new RegExp(
  String.raw`(?:(?<before>${CURRENCY_MARK})\s?)?(?:(?<digits>${DIGITS})|(?<spelt>${SPELT}))` +
    String.raw`(?: ?(?<fraction>[½¼¾]|(?<= )1/2\b|and a half\b))?` +
    String.raw`(?<scale> ?(?:k|mn|bn)\b|(?<=\d)m\b| (?:hundred|thousand|grand|lakh|crore|million|billion)\b)?` +
    String.raw`(?<after>\s?%|\s?per ?cent\b|\s?${CURRENCY_MARK}(?!\s?\d))?`,
  'giu',
);
/** The "(30)" of "thirty (30) days". */
const REPEATED = /^ \((\p{Sc}?)([\d,.]+)(%?)\)/u;

/** The value of digits as any country groups them. Only a `unit` tells "12.500 €" from a section or a rate. */
export function valueOfDigits(digits: string, unit: string): number {
  const plain = digits.replace(/[’'\s]/g, '').replace(':', '.');
  if (/^\d{1,3}(?:,\d\d\d?)*,\d{3}(?:\.\d+)?$/.test(plain) && !plain.startsWith('0'))
    return Number(plain.replaceAll(',', ''));
  const [, groups, decimals] = /^([1-9]\d{0,2}(?:\.\d{3})+)(,\d+)?$/.exec(plain) ?? [];
  const usesPoints = /^(?:euro|franc|sek|nok|dkk|pln|czk|huf|brl)$/.test(unit);
  const isRound = unit !== '' && unit !== 'percent' && plain.endsWith('00');
  if (groups && (decimals || usesPoints || isRound || groups.split('.').length > 2))
    return Number(plain.replaceAll('.', '').replace(',', '.'));
  return Number(unit ? plain.replace(',', '.') : plain);
}

function valueOfWords(spelt: string): number {
  let [thousands, rest] = [0, 0];
  for (const word of spelt.toLowerCase().split(/[-‑, ]+/)) {
    if (word === 'thousand') [thousands, rest] = [rest, 0];
    else if (word === 'hundred') rest *= 100;
    else rest += word === 'a' ? 1 : (numberOf(word) ?? 0);
  }
  return 1000 * thousands + rest;
}

/** Each number of a text. The value is NaN for digits that make no one number, such as "4.2.1". */
export function numeralsIn(text: string): Numeral[] {
  const numerals: Numeral[] = [];
  for (const { 0: whole, index: start, groups = {} } of text.matchAll(NUMERAL)) {
    if (start < (numerals.at(-1)?.end ?? 0)) continue;
    const { before, digits = '', spelt = '', fraction = '', after } = groups;
    const marks = [after, before].map((mark) => unitNamed(mark?.replace(/\s/g, '') ?? ''));
    let [end, sign] = [start + whole.length, marks.find(Boolean) ?? ''];
    const value =
      (digits ? valueOfDigits(digits, sign) : valueOfWords(spelt)) + (FRACTIONS.get(fraction.toLowerCase()) ?? 0);
    const scaleWord = groups.scale?.trim().toLowerCase() ?? '';
    // Without a currency, "5m" is a distance.
    const isMetres = scaleWord === 'm' && !sign;
    const scale = isMetres ? 1 : (SCALES.get(scaleWord) ?? 1);
    if (isMetres) end--;
    const [again = '', currency, repeated = '', percent] = (spelt && REPEATED.exec(text.slice(end, end + 24))) || [];
    if (again && valueOfDigits(repeated, '') === value * scale) {
      end += again.length;
      sign ||= unitNamed(currency || percent || '') ?? '';
    }
    numerals.push({ start, end, value, scale, sign, digits });
  }
  return numerals;
}
