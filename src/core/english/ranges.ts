import { quantitiesIn, type Quantity } from './quantities.ts';
import { areEqual, unitNamed, valueIn, type Amount } from './units.ts';

export interface NumericRange {
  /** Where it stands in the text. */
  start: number;
  end: number;
  low: number;
  high: number;
  /** That of its numbers, or else of its table column. Empty when neither has one. */
  unit: string;
}

/** A strict bound is nudged inwards, so that "under 5" does not hold 5. */
const NUDGE = 1e-6;
/** What joins the two bounds of "over $500 and up to $1,000" or "1 to less than 3 years". */
const JOINS_BOUNDS = /^,?\s?(?:and|but|to|[-–—])?\s?$/i;

/** A row reads `Column: cell; Column: cell`, and "Years of service: 2 to 5" has its unit in the column's name. */
function unitOfColumn(text: string, start: number): string {
  const column = /([^;:]*):[^;:]*$/.exec(text.slice(Math.max(0, start - 80), start))?.[1] ?? '';
  return (column.match(/\p{L}+|[\p{Sc}%]/gu) ?? []).map(unitNamed).find(Boolean) ?? '';
}

function limitsOf({ value, upTo, bound }: Quantity): [low: number, high: number] | undefined {
  if (upTo !== undefined) return [bound === 'over' ? value + NUDGE : value, upTo];
  if (bound === 'at most' || bound === 'under') return [0, bound === 'under' ? value - NUDGE : value];
  if (bound === 'at least' || bound === 'over') return [bound === 'over' ? value + NUDGE : value, Infinity];
  return undefined;
}

/** The ranges that a text states: "6 to 9 years", "$50-250k", "under $500", "10+". */
export function rangesIn(text: string): NumericRange[] {
  const quantities = quantitiesIn(text);
  const ranges: NumericRange[] = [];
  for (let at = 0; at < quantities.length; at++) {
    const [first, next] = [quantities[at] as Quantity, quantities[at + 1]];
    let [limits, last, unit] = [limitsOf(first), first, first.unit];
    if (next && first.upTo !== undefined) last = next;
    else if (next?.bound === 'at most' || next?.bound === 'under') {
      const between = text.slice(first.end, Math.min(next.start, next.boundSpan?.start ?? Infinity));
      const isOpen = limits ? limits[1] === Infinity : /to|[-–—]/.test(between) || text.startsWith(' up to', first.end);
      const high = valueIn(unit || next.unit, { value: limitsOf(next)?.[1] ?? 0, unit: next.unit || unit });
      if (isOpen && JOINS_BOUNDS.test(between) && high !== undefined && high > first.value)
        [limits, last, unit] = [[limits?.[0] ?? first.value, high], next, unit || next.unit];
    }
    if (!limits) continue;
    if (last !== first) at++;
    const start = Math.min(first.start, first.boundSpan?.start ?? Infinity);
    const end = Math.max(last.numberEnd, last.boundSpan?.end ?? 0);
    ranges.push({ start, end, low: limits[0], high: limits[1], unit: unit || unitOfColumn(text, start) });
  }
  return ranges;
}

/** Whether a range holds an amount, as "under 2 years" holds 18 months. Undefined when they measure different things. */
export function holds({ low, high, unit }: NumericRange, amount: Amount): boolean | undefined {
  const value = unit && amount.unit ? valueIn(unit, amount) : amount.value;
  if (value === undefined) return undefined;
  return (low <= value && value <= high) || [low, high].some((limit) => areEqual({ value: limit, unit }, amount));
}

/**
 * Whether a clause's ranges hold an amount that the question gives with its unit. Undefined when the clause has no
 * range in any such unit.
 */
export function fitsQuestion(clause: string, question: string): boolean | undefined {
  const given = quantitiesIn(question).filter(({ unit }) => unit);
  const ranges = given.length ? rangesIn(clause).filter(({ unit }) => unit) : [];
  const verdicts = ranges.flatMap((range) => given.flatMap((amount) => holds(range, amount) ?? []));
  return verdicts.length ? verdicts.includes(true) : undefined;
}

/** The values of a text's quantities. */
export function numbersIn(text: string): number[] {
  return quantitiesIn(text).map(({ value }) => value);
}

/** Whether a range holds one of some numbers, whatever their units. */
export function holdsAny({ low, high }: NumericRange, numbers: readonly number[]): boolean {
  return numbers.some((number) => low <= number && number <= high);
}
