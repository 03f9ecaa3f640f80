import { isStopWord, termsOf } from '../../english/words.ts';
import { topicOf } from './statements.ts';
import { MONTHS } from './wording.ts';

export interface Figure {
  value: number;
  /** A measure, a currency or a month; empty for a plain count. */
  unit: string;
  /** "working" or "calendar", of days. */
  basis: string;
  /** The period or thing that it is given for. */
  per: string;
  bound?: 'most' | 'least';
  /** The other end of a range that it opens. */
  upTo?: number;
  /** Where a unit may stand ahead of it: its column's name, or the words before it. */
  column: string;
  /** Where it stands in the text. */
  at: number;
}

const MEASURES =
  'second|minute|hour|day|night|week|month|quarter|year|percent|dollar|euro|pound|yen|rupee|cent|mile|km|kilomet(?:er|re)|kg|lb|feet|foot|inch(?:es)?|yard|met(?:er|re)|lit(?:er|re)|gallon|semester|[mgt]b|am|pm';
const MONTH = `(${MONTHS.join('|')})`;
const UNIT = new RegExp(`^(?: (?:to|through|or|and) [\\d.]+)?[ -]?((?:[a-z]+[ -]){0,2}?)(${MEASURES})s?\\b`);
const PER =
  /^[^,;\d]{0,45}?\b(?:per (?:calendar |working |business )?([a-z]+)|(?:an?|each|every) (?:calendar |working |business )?(hour|day|night|week|month|quarter|year|mile|km|person|trip|shift))\b/;
const FILLER = '(?: (?:of|is|at|to|by|the|an?|about))* $';
const MOST = new RegExp(
  `(?:at most|within|under|below|(?:less|fewer|shorter) than|maximum|capped|limit(?:ed)?|<)${FILLER}`,
);
const LEAST = new RegExp(
  `(?:at least|(?<!carry |carried |roll )over|above|beyond|exceed(?:s|ing)?|(?:more|longer|greater) than|minimum|after|>)${FILLER}`,
);

function unitOf(before: string, after: string): Pick<Figure, 'unit' | 'basis'> {
  const month = new RegExp(`^(?: of)? ${MONTH}\\b`).exec(after) ?? new RegExp(`\\b${MONTH} $`).exec(before);
  const [, between = '', measure = ''] = UNIT.exec(after) ?? [];
  const isOwn = measure && !between.split(/[ -]/).some((word) => isStopWord(word) || /^(?:per|each|every)$/.test(word));
  if (!isOwn) return { unit: month?.[1] ?? '', basis: '' };
  const basis = /business|work/.test(between) ? 'working' : /calendar/.test(between) ? 'calendar' : '';
  return {
    unit: measure
      .replace(/^kilomet.*/, 'km')
      .replace(/re$/, 'er')
      .replace('feet', 'foot')
      .replace('inches', 'inch'),
    basis,
  };
}

function boundOf(before: string, after: string): Figure['bound'] {
  const trailing = /^(?:[ -][a-z]+){0,3}? (?:or|and) (?:(less|fewer|under|below)|more|longer|over|above)\b/.exec(after);
  if (trailing) return trailing[1] ? 'most' : 'least';
  // Whoever must have a year's service may have more.
  if (
    /\b(?:ha(?:ve|s)|requires?|needs?) $/.test(before) &&
    /^ \w+'? (?:of )?(?:\w+ )?(?:service|experience|employment)/.test(after)
  )
    return 'least';
  return MOST.test(before) ? 'most' : LEAST.test(before) ? 'least' : undefined;
}

/** The figures of a text in plain wording. */
export function figuresIn(text: string): Figure[] {
  return [...text.matchAll(/\d+(?:\.\d+)*/g)].flatMap(({ 0: digits, index: at }): Figure[] => {
    const [before, after] = [text.slice(Math.max(0, at - 40), at), text.slice(at + digits.length)];
    const { unit, basis } = unitOf(before, after);
    // "One of them" and "the new one" count nothing.
    if (
      digits === '1' &&
      !unit &&
      !topicOf(/^[ -][a-z]+/.exec(after)?.[0] ?? '').length &&
      !/[a-z]$|[-:]\W*$/.test(before)
    )
      return [];
    const value = Number(digits.replace(/(?<=\..*)\./g, ''));
    const isYear = value > 31 && MONTHS.includes(unit);
    const upTo =
      /^(?: [a-z]+)? (?:to|through) (\d+(?:\.\d+)?)/.exec(after)?.[1] ??
      (/between $/.test(before) ? /^(?: [a-z]+)? and (\d+)/.exec(after)?.[1] : undefined);
    const column =
      /([^;:]*):[^;:]*$/.exec(text.slice(0, at))?.[1] ?? /(?<!\d )\b[a-z]+ [a-z]+ $/.exec(before)?.[0] ?? '';
    const per = PER.exec(after)?.slice(1).join('') ?? '';
    const bound = boundOf(before, after);
    return [{ value, unit: isYear ? '' : unit, basis, per, bound, ...(upTo && { upTo: Number(upTo) }), column, at }];
  });
}

/** Whether a sentence's figure restates a passage's. `around` is its clause, under its headings. */
export function restates(claimed: Figure, stated: Figure, around: string): boolean {
  if (claimed.value !== stated.value) return false;
  const mentions = (word: string): boolean => termsOf(word).every((term) => termsOf(around).includes(term));
  const hasUnit =
    !claimed.unit || claimed.unit === stated.unit || (!stated.unit && stated.column.includes(claimed.unit));
  const hasBasis =
    claimed.basis === stated.basis ||
    (!stated.basis && (claimed.basis === 'calendar' || /business|working/.test(around)));
  const isForSame =
    !claimed.per ||
    (stated.per
      ? termsOf(claimed.per).join() === termsOf(stated.per).join() || around.includes(`per ${claimed.per}`)
      : mentions(claimed.per) || (claimed.per === 'year' && mentions('annual')));
  return hasUnit && (hasBasis || !claimed.unit) && isForSame;
}

/** Figures of one kind can be mistaken for one another. */
export function kindOf({ unit }: Figure): string {
  if (MONTHS.includes(unit)) return 'date';
  return /^(?:minute|hour|day|week|month|year)$/.test(unit) ? 'time' : unit;
}
