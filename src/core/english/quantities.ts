// The one reader of quantities. It is written by hand because the libraries that read numbers and units give no bound
// or period, and must be told the locale, whereas one library of policies may hold both "12.500 €" and "$12,500".
import { MONTH } from './dates.ts';
import { numeralsIn, valueOfDigits, type Numeral } from './numerals.ts';
import { isMoney, unitNamed, valueIn } from './units.ts';
import { isStopWord } from './words.ts';

export type Bound = 'at most' | 'under' | 'within' | 'at least' | 'over' | 'after';

/** A number with what it measures. Each end of a range is a quantity, and the first has `upTo`. */
export interface Quantity {
  /** The span of the number and its unit: "thirty (30) working days". */
  start: number;
  end: number;
  /** Where the number and its sign end, ahead of any unit in words. */
  numberEnd: number;
  value: number;
  /** A name from units.ts, such as `day`, `euro` or `percent`; empty for a plain count. */
  unit: string;
  /** The plural that a plain count is of, such as "conferences". */
  counted: string;
  /** Which days count. */
  basis: '' | 'working' | 'calendar';
  /** The period or thing that it is given for: `year`, `night`, `person`. */
  period: string;
  bound?: Bound;
  /** The span of the words that give the bound. */
  boundSpan?: { start: number; end: number };
  /** The other end of the range that it opens, in its own unit. */
  upTo?: number;
  /** It names something and measures nothing: "section 4.2", "FIN-001", "no one". */
  isLabel: boolean;
}

/** How far from a number its words may stand. It keeps a long text from being quadratic. */
const [BEFORE, AFTER] = [40, 80];

const POINTER =
  /(?:§\s*|\b(?:sections?|clauses?|paragraphs?|articles?|appendix|annex|chapter|version|page|level|tier|grade)\s+|\p{L})$/iu;
const ID_PREFIX = /\b\p{Lu}{2,}-$/u;
const PRONOUN = {
  before: /\b(?:no|the|this|that|any|each|every|which|new)[ -]$|\bone-(?:on|to)-$/i,
  after: /^(?: of| another|-\p{L})/iu,
};
const NAMES_MONTH = new RegExp(`^${MONTH}$`);
const NO_QUALIFIER = /^(?:per|each|every|within|after|before|until|during|through|not|must|shall|one|\w+[^su]s)$/;
const FOLLOWING_WORDS = /^\+?(?:[-‑\s]?\p{L}+)(?:[-‑\s]\p{L}+){0,3}/u;
const MORE = /^ (?:or|and) (?:more|fewer|less)(?= \p{L})/iu;

const FILLER = String.raw`(?: (?:of|is|at|to|by|the|an?|about))*:?\s?$`;
const leading = (words: string): RegExp => new RegExp(`(?:${words})${FILLER}`, 'i');
/** The first that fits decides, so "no more than" stands ahead of "more than". */
const LEADING_BOUNDS: [Bound, RegExp][] = [
  [
    'at most',
    leading(
      String.raw`\b(?:up to(?: and including)?|at most|not? (?:more|longer|greater|higher) than|not (?:to )?exceed(?:ing)?|max(?:imum|\.)?|capped|limit(?:ed)?)|≤|<=`,
    ),
  ],
  ['at least', leading(String.raw`\b(?:at least|not? (?:less|fewer|shorter) than|minimum)|≥|>=`)],
  ['under', leading(String.raw`\b(?:under|below|(?:less|fewer|shorter) than)|<`)],
  [
    'over',
    leading(
      String.raw`\b(?:(?<!(?:carry|carried|carries|roll|rolled|rolls)[ -])over|above|beyond|exceed(?:s|ing)?|in excess|(?:more|longer|greater) than)|>`,
    ),
  ],
  ['within', leading(String.raw`\bwithin`)],
  ['after', leading(String.raw`\bafter`)],
];
const TRAILING_BOUND =
  /^\+|^(?:[ -][a-z'’]+){0,3}? (?:or|and) (?:(less|fewer|under|below)|more|longer|over|above|higher|greater|up)\b(?! (?:than|to)\b| \p{Sc}?\d)/iu;
const PERIOD =
  /^(?:\s?\/\s?([a-z]+)|[^,;\d]{0,45}?\b(?:per (?:calendar |working |business )?([a-z]+)|(?:an?|each|every) (?:calendar |working |business )?(hour|day|night|week|month|quarter|year|mile|km|person|trip|shift)|(hour|dai|night|week|month|quarter|year|annual)ly))\b/i;
const RANGE_LINK = /^\s?(?:[-‑–—~]|to|through)\s?$/i;

/** What the words after a number say that it measures or counts, and how many characters they take. */
function measureIn(after: string, isYear: boolean): Pick<Quantity, 'unit' | 'counted' | 'basis'> & { length: number } {
  const skipped = MORE.exec(after)?.[0].length ?? 0;
  const phrase = FOLLOWING_WORDS.exec(after.slice(skipped))?.[0].toLowerCase() ?? '';
  for (const [position, { 0: word, index }] of [...phrase.matchAll(/\p{L}+/gu)].entries()) {
    const [length, between] = [skipped + index + word.length, phrase.slice(0, index)];
    const basis = /business|work/.test(between) ? 'working' : /calendar/.test(between) ? 'calendar' : '';
    const unit = unitNamed(word);
    // "The 2026 leave year" is no length of time.
    if (unit && isYear && (unit === 'year' || (position > 0 && !basis))) break;
    if (unit && (position === 0 || !isStopWord(word))) return { unit, counted: '', basis, length };
    if (isStopWord(word) || NAMES_MONTH.test(word) || /^\p{L}/u.test(after)) break;
    if (!NO_QUALIFIER.test(word)) continue;
    const isPlural = word.length > 3 && word.endsWith('s') && after.includes(word);
    if (isPlural && position < 3 && !isYear) return { unit: '', counted: word, basis: '', length };
    break;
  }
  return { unit: '', counted: '', basis: '', length: 0 };
}

function boundOf(text: string, start: number, numberEnd: number): Pick<Quantity, 'bound' | 'boundSpan'> {
  const trailing = TRAILING_BOUND.exec(text.slice(numberEnd, numberEnd + AFTER));
  if (trailing)
    return {
      bound: trailing[1] ? 'at most' : 'at least',
      boundSpan: { start: numberEnd, end: numberEnd + trailing[0].length },
    };
  const before = text.slice(Math.max(0, start - BEFORE), start);
  for (const [bound, pattern] of LEADING_BOUNDS) {
    const [words] = pattern.exec(before) ?? [];
    if (words) return { bound, boundSpan: { start: start - words.length, end: start } };
  }
  return {};
}

function periodIn(after: string): string {
  const word = PERIOD.exec(after)?.slice(1).join('').toLowerCase() ?? '';
  return word === 'dai' ? 'day' : word === 'annual' ? 'year' : (unitNamed(word) ?? word);
}

function valueOf({ value, digits, sign, scale }: Numeral, unit: string): number {
  const hasFraction = digits !== '' && !Object.is(value, valueOfDigits(digits, sign));
  return Number(((digits && !hasFraction ? valueOfDigits(digits, unit) : value) * scale).toPrecision(15));
}

function quantityOf(text: string, numeral: Numeral): Quantity {
  const { start, end: numberEnd, sign, digits } = numeral;
  const [before, after] = [text.slice(Math.max(0, start - BEFORE), start), text.slice(numberEnd, numberEnd + AFTER)];
  const isNamed =
    !sign && (POINTER.test(before) || ID_PREFIX.test(before) || /^401k/i.test(text.slice(start, numberEnd)));
  const { length, ...measure } = measureIn(sign || isNamed ? '' : after, /^(?:19|20)\d\d$/.test(digits));
  const unit = sign || measure.unit || (/^p\b/.test(after) ? 'penny' : '');
  const value = valueOf(numeral, unit);
  const isPronoun = !digits && value === 1 && !unit && (PRONOUN.before.test(before) || PRONOUN.after.test(after));
  return {
    ...{ start, end: numberEnd + (unit === 'penny' ? length || 1 : length), numberEnd, value, ...measure, unit },
    period: periodIn(after),
    ...boundOf(text, start, numberEnd),
    isLabel: isNamed || isPronoun || Number.isNaN(value),
  };
}

/** In "$50-250k" and "2 or 3 days", each number lends the other what it lacks. */
function link(text: string, [first, second]: [Quantity, Quantity], [opening, closing]: [Numeral, Numeral]): void {
  const [before, between] = [
    text.slice(Math.max(0, first.start - 8), first.start),
    text.slice(first.end, second.start),
  ];
  const isPartOfDate = /\d-$/.test(before) || /^-\d/.test(text.slice(second.numberEnd, second.numberEnd + 2));
  const isRange = RANGE_LINK.test(between) || (between === ' and ' && /between $/i.test(before));
  if (first.isLabel || second.isLabel || isPartOfDate || !(isRange || /^ (?:or|and) $/.test(between))) return;
  if (!first.unit && !first.counted) {
    const { unit, counted, basis, period } = second;
    Object.assign(first, { unit, counted, basis, period, value: valueOf(opening, unit) });
  }
  if (!isRange) return;
  if (!second.unit && !second.counted) Object.assign(second, { unit: first.unit, value: valueOf(closing, first.unit) });
  if (opening.scale === 1 && first.value * closing.scale <= second.value) first.value *= closing.scale;
  const upTo = valueIn(first.unit, second);
  if (upTo !== undefined && upTo >= first.value) first.upTo = upTo;
}

/** The "a" of "within a month", and the "half a" of "half a day". */
const ARTICLE =
  /\b(?:(?<=\b(?:within|least|most|up to|than|after|for|over|under) )an?|(?<!and a )half an?)(?= (?:full )?(?:hour|day|week|fortnight|month|year)\b)/gi;

function articlesIn(text: string): Numeral[] {
  return [...text.matchAll(ARTICLE)].map(({ 0: words, index: start }) => ({
    ...{ start, end: start + words.length, value: /^half/i.test(words) ? 0.5 : 1 },
    ...{ scale: 1, sign: '', digits: '' },
  }));
}

/** Every number of a text, in order, including those that only label something. */
export function quantitiesAndLabelsIn(text: string): Quantity[] {
  const numerals = [...numeralsIn(text), ...articlesIn(text)].sort((a, b) => a.start - b.start);
  const quantities = numerals.map((numeral) => quantityOf(text, numeral));
  quantities.forEach((first, at) => {
    const second = quantities[at + 1];
    if (!second) return;
    // "Two five-day weeks": the words of the next number are not this one's.
    if (first.end > second.start) Object.assign(first, { end: first.numberEnd, unit: '', counted: '', basis: '' });
    link(text, [first, second], numerals.slice(at, at + 2) as [Numeral, Numeral]);
  });
  return quantities;
}

/** The amounts, lengths of time, percentages and counts of a text, in digits or in words. */
export function quantitiesIn(text: string): Quantity[] {
  return quantitiesAndLabelsIn(text).filter(({ isLabel }) => !isLabel);
}

/** Whether the number says what it measures by its sign, as money and percentages do. */
export const isSigned = ({ unit }: Pick<Quantity, 'unit'>): boolean => unit === 'percent' || isMoney(unit);
