import { describePages } from '../../documents/pages.ts';
import type { Document } from '../../documents/types.ts';
import { numbersIn } from '../../english/ranges.ts';
import type { AskOptions } from '../options.ts';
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

const MAX_NAMED_FILES = 3;

/** What was not read must never pass for something that the policies do not say. */
export function unreadNotes(documents: readonly Document[], unreadFiles: readonly string[] = []): string[] {
  const gaps = [
    ...documents.flatMap(({ file, unreadPages }) =>
      unreadPages.length ? [`${describePages(unreadPages)} of ${file}`] : [],
    ),
    ...unreadFiles,
  ];
  if (!gaps.length) return [];
  const more = gaps.length > MAX_NAMED_FILES ? `; and ${gaps.length - MAX_NAMED_FILES} more` : '';
  return [`The answer may be in what could not be read: ${gaps.slice(0, MAX_NAMED_FILES).join('; ')}${more}.`];
}

/** What to do about a question that was not answered. An owner, when there is one, is shown apart. */
export function nextSteps({ help, categories, files }: AskOptions, hasOwner: boolean): string[] {
  const isFiltered = Boolean(categories?.length || files?.length);
  const steps = [
    ...(isFiltered ? ['Only some policies were searched. Look in all of them, and ask again.'] : []),
    ...(help ? [`Whom to ask: ${help}`] : []),
  ];
  return steps.length || hasOwner ? steps : ['Try other words, or ask whoever looks after these policies.'];
}
