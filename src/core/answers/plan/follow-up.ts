import { termsOf } from '../../english/words.ts';
import { smallTalkOf } from './small-talk.ts';

const TURNS_REMEMBERED = 5;

const CONTINUATION =
  /^(?:(?:ok(?:ay)?|so|thanks),? )?(?:and|but|or|also|then|even|same|(?:what|how) about|what if|what else|(?:for|in|during|after|if) [^,]{1,30}$)\b/i;
const REFERENCE =
  /\b(?:it|its|they|them|their|those|these|that|this(?! (?:year|month|week|quarter|company))|he|she|(?<!\b(?:is|are) )there|ones?(?=\W*$)|instead|too|else|the same|such)\b/i;
const QUESTION_WORD = /^(?:who|what|when|where|why|which|how|is|are|do|does|can|any|by|for)\b/i;

/** Whether a question leaves its subject to an earlier one: "and for contractors?", "who approves it?", "how long?". */
export function leansOnContext(question: string): boolean {
  if (CONTINUATION.test(question)) return true;
  const reference = REFERENCE.exec(question);
  // After a few words of substance, a pronoun most likely refers to one of them.
  if (reference && termsOf(question.slice(0, reference.index)).length <= 3 && termsOf(question).length <= 6)
    return true;
  return QUESTION_WORD.test(question) && termsOf(question).length <= 1;
}

/** Terms that two questions may share whatever their subjects. */
const MEASURES = new Set(termsOf('long often far soon need take days weeks months years time'));

/** Whether a question names again what the one before was about, and so needs nothing from it. */
export function restatesSubject(question: string, earlier: string): boolean {
  const before = new Set(termsOf(earlier));
  return termsOf(question).some((term) => before.has(term) && !MEASURES.has(term));
}

/** The last question of a thread, after the one that gave it its subject if it had none of its own. */
export function threadSubject(history: readonly string[]): string {
  const turns = history.slice(-TURNS_REMEMBERED).filter((turn) => !smallTalkOf(turn));
  const root = Math.max(
    0,
    turns.findLastIndex((turn) => !leansOnContext(turn)),
  );
  return [...new Set([turns[root], turns.at(-1)])].filter(Boolean).join(' ');
}
