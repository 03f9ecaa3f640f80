import type { Excerpt } from '../../answers/types.ts';
import { termsOf } from '../../english/words.ts';
import { isNegative, stancesIn } from './stance.ts';
import { nearestTo, sharedWith, statementsOf, topicOf } from './statements.ts';
import { plainWording } from './wording.ts';

const VERDICT = /^(?:the answer is:? )?(yes|no)(?:[,.:;!]| [-–—]) *(?=\S)/i;

/**
 * A sentence less its opening yes or no, unless the clause that it restates speaks of all that was asked. A small model
 * says yes to whatever is near the topic, while the rule that it then gives is right.
 */
export function withoutLooseVerdict(sentence: string, cited: readonly Excerpt[], question: string): string {
  const [opening, verdict = ''] = VERDICT.exec(sentence) ?? [];
  if (!opening) return sentence;
  const rest = sentence.slice(opening.length);
  const [rule, asked] = [plainWording(rest), topicOf(plainWording(question))];
  const isCovered = nearestTo(rule, cited.flatMap(statementsOf)).some(
    ({ heading, lead, text }) => sharedWith(asked, termsOf(`${heading} ${lead} ${text}`)).length === asked.length,
  );
  const denies = stancesIn(rule).some(({ force, isCondition }) => !isCondition && isNegative(force));
  const isGiven = asked.length > 0 && isCovered && denies === (verdict.toLowerCase() === 'no');
  return isGiven ? sentence : rest.charAt(0).toUpperCase() + rest.slice(1);
}
