import type { Excerpt } from '../../answers/types.ts';
import { holdsFigure } from '../../english/cues.ts';
import { termsOf } from '../../english/words.ts';
import { isNegative, stancesIn } from './stance.ts';
import { verdictHolds } from './stance-check.ts';
import { nearestTo, sharedWith, statementsOf } from './statements.ts';
import { plainWording } from './wording.ts';

const VERDICT = /^(?:the answer is:? )?(yes|no)(?:[,.:;!]| [-–—]) *(?=\S)/i;

/** These are judged by how the rule leans, and not by whether it repeats them. */
const STANCE_WORDS = /\b(?:must|may|need|required|allowed|permitted|ok|okay)\b/g;

export type Verdict = 'Yes' | 'No';

/** A sentence's opening yes or no, if it has one, and the rest as a sentence of its own. */
export function verdictOf(sentence: string): { verdict?: Verdict; rule: string } {
  const [opening, word = ''] = VERDICT.exec(sentence) ?? [];
  if (!opening) return { rule: sentence };
  const rest = sentence.slice(opening.length);
  return { verdict: /yes/i.test(word) ? 'Yes' : 'No', rule: rest.charAt(0).toUpperCase() + rest.slice(1) };
}

/**
 * Whether the clause that a sentence restates speaks of all that was asked, and leans the same way. A small model says
 * yes to whatever is near the topic, while the rule that it then gives is right.
 */
export function givesVerdict(verdict: Verdict, sentence: string, cited: readonly Excerpt[], question: string): boolean {
  const [rule, asking, statements] = [plainWording(sentence), plainWording(question), cited.flatMap(statementsOf)];
  const asked = termsOf(asking.replace(STANCE_WORDS, ''));
  const isCovered = nearestTo(rule, statements).some(
    ({ heading, lead, text }) => sharedWith(asked, termsOf(`${heading} ${lead} ${text}`)).length === asked.length,
  );
  const denies = stancesIn(rule).some(({ force, isCondition }) => !isCondition && isNegative(force));
  const demands = (text: string): boolean => stancesIn(text).some(({ force }) => force === 'requires');
  const isDutyGiven = verdict === 'No' || !demands(asking) || demands(rule);
  const leans =
    isDutyGiven && denies === (verdict === 'No') && verdictHolds(verdict.toLowerCase(), rule, statements, asking);
  // It cannot be trusted to set the asker's own figure against the rule's.
  return asked.length > 0 && isCovered && leans && !holdsFigure(question);
}
