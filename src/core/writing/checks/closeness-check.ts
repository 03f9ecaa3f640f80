// A model is asked to repeat the rule. Where it strays from the passage's words, it is mostly making one up.
import type { Excerpt } from '../../answers/types.ts';
import { termsOf } from '../../english/words.ts';
import { nearestTo, sharedWith, statementsOf, topicOf } from './statements.ts';
import { plainWording } from './wording.ts';

const MIN_SHARE_FROM_PASSAGE = 0.6;
/** What the check of stance looks after. */
const STANCE = /\b(?:yes|not?|never|must|may|needs?|allowed|required)\b/g;

/** Whether a sentence keeps to the passage's words, and does more than turn the question into a statement. */
export function staysClose(claim: string, cited: readonly Excerpt[], question: string): boolean {
  const sentence = plainWording(claim);
  const statements = cited.flatMap(statementsOf);
  const asked = termsOf(plainWording(question));
  const passage = termsOf(statements.map(({ heading, lead, text }) => `${heading} ${lead} ${text}`).join(' '));
  const terms = [...new Set(termsOf(sentence.replace(STANCE, '')))];
  if (sharedWith(terms, passage).length < MIN_SHARE_FROM_PASSAGE * terms.length) return false;

  const topic = topicOf(sentence);
  const news = topic.filter((term) => !asked.includes(term));
  const isEcho = news.length < Math.min(2, topic.length) && !news.some((term) => /^\d/.test(term));
  if (!isEcho) return true;
  return nearestTo(sentence, statements).some(({ heading, lead, text }) => {
    const isAllThere = sharedWith(topic, termsOf(`${heading} ${lead} ${text}`)).length === topic.length;
    return isAllThere && 2 * sharedWith(topicOf(text), topic).length >= topicOf(text).length;
  });
}
