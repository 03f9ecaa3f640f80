import { quantitiesAndLabelsIn, type Quantity } from '../../english/quantities.ts';
import { dimensionOf } from '../../english/units.ts';
import { termsOf } from '../../english/words.ts';
import { topicOf } from './statements.ts';
import { MONTHS } from './wording.ts';

/** A number of a sentence or passage. Every one must be accounted for, so those of dates and sections count too. */
export interface Figure extends Pick<Quantity, 'value' | 'basis' | 'period' | 'upTo'> {
  /** A quantity's unit, or the month of a date. */
  unit: string;
  bound?: 'most' | 'least';
  /** Where a unit may stand ahead of it: its column's name, or the words before it. */
  column: string;
  /** Where it stands in the text. */
  at: number;
}

const MONTH_AFTER = new RegExp(`^(?: of)? (${MONTHS.join('|')})\\b`);
const MONTH_BEFORE = new RegExp(`\\b(${MONTHS.join('|')}) $`);

function sideOf({ bound }: Quantity, before: string, after: string): Figure['bound'] {
  if (bound) return ['at most', 'under', 'within'].includes(bound) ? 'most' : 'least';
  // Whoever must have a year's service may have more.
  const isQualifying =
    /\b(?:ha(?:ve|s)|requires?|needs?) $/.test(before) &&
    /^ \w+'? (?:of )?(?:\w+ )?(?:service|experience|employment)/.test(after);
  return isQualifying ? 'least' : undefined;
}

/** The figures of a text in plain wording. */
export function figuresIn(text: string): Figure[] {
  return quantitiesAndLabelsIn(text).flatMap((quantity): Figure[] => {
    const { start: at, numberEnd, basis, period, upTo } = quantity;
    const [before, after] = [text.slice(Math.max(0, at - 40), at), text.slice(numberEnd)];
    const value = Number.isNaN(quantity.value) ? Number(text.slice(at, numberEnd).replace(/\D/g, '')) : quantity.value;
    const month = value <= 31 ? (MONTH_AFTER.exec(after) ?? MONTH_BEFORE.exec(before))?.[1] : undefined;
    const unit = quantity.unit || (month ?? '');
    // "One of them" and "the new one" count nothing.
    const isPronoun =
      value === 1 && !unit && !topicOf(/^[ -][a-z]+/.exec(after)?.[0] ?? '').length && !/[a-z]$|[-:]\W*$/.test(before);
    const column =
      /([^;:]*):[^;:]*$/.exec(text.slice(0, at))?.[1] ?? /(?<!\d )\b[a-z]+ [a-z]+ $/.exec(before)?.[0] ?? '';
    return isPronoun ? [] : [{ value, unit, basis, period, bound: sideOf(quantity, before, after), upTo, column, at }];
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
    !claimed.period ||
    (stated.period
      ? termsOf(claimed.period).join() === termsOf(stated.period).join() || around.includes(`per ${claimed.period}`)
      : mentions(claimed.period) || (claimed.period === 'year' && mentions('annual')));
  return hasUnit && (hasBasis || !claimed.unit) && isForSame;
}

/** Figures of one kind can be mistaken for one another. */
export function kindOf({ unit }: Figure): string {
  if (MONTHS.includes(unit)) return 'date';
  return dimensionOf(unit);
}
