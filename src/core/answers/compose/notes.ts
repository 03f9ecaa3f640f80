import { numbersIn } from '../../language/ranges.ts';
import type { Excerpt } from '../types.ts';

const RATE =
  /\d[^.;]{0,30}\b(?:per|each|every|an?) (?:\d+ )?(?:\w+ )?(?:mile|km|kilomet|hour|day|night|week|month|year|person|item)|\d ?%|\d\/[a-z]/i;
const ASKS_FOR_AN_AMOUNT =
  /\b(?:how (?:much|many)|total|calculate|owed?|add up|get back|reimburs\w+|claim|drove|what (?:do|will|would) i get)\b/i;

/** Warns that a rate was quoted and not applied, when the asker gave a number to apply it to. */
export function calculationNote(question: string, excerpts: readonly Excerpt[]): string | undefined {
  const quoted = excerpts
    .flatMap(({ lines }) => lines.filter(({ role }) => role === 'answer').map(({ plain }) => plain))
    .join(' ');
  const hasOwnNumber = numbersIn(question).some((number) => number > 1 && !numbersIn(quoted).includes(number));
  return hasOwnNumber && RATE.test(quoted) && ASKS_FOR_AN_AMOUNT.test(question)
    ? 'Nothing was calculated: this is the rule as written.'
    : undefined;
}
