import { termsOf, wordsOf } from '../../english/words.ts';
import { contrasts, isNegationOf } from './lexicon.ts';
import { nearestTo, type Statement } from './statements.ts';

/** "Not paid" is no opposite of "unpaid". */
const withoutDenied = (text: string): string => text.replace(/\bnot (?:be |been )?\w+/g, '');

const ORGANISATION = String.raw`(?:the )?(?:company|employer|firm|organi[sz]ation|university|hospital|we|us)\b`;
const ON_THE_ORGANISATION = new RegExp(
  `(?:by|to|at) ${ORGANISATION}|${ORGANISATION} (?:will )?(?:pay|cover|reimburse|own)`,
);
const ON_THE_READER = /\b(?:(?:own|owner|employee) (?:cost|expense)|yours\b|belongs? to you|yourself)/;

/** Whether what falls to the reader is said to fall to the organisation, or the other way round. */
function shiftsBurden(sentence: string, text: string): boolean {
  const isOnly = (one: RegExp, other: RegExp, wording: string): boolean => one.test(wording) && !other.test(wording);
  if (/\b(?:not|no|never)\b/.test(`${sentence} ${text}`)) return false;
  return (
    (isOnly(ON_THE_ORGANISATION, ON_THE_READER, sentence) && isOnly(ON_THE_READER, ON_THE_ORGANISATION, text)) ||
    (isOnly(ON_THE_READER, ON_THE_ORGANISATION, sentence) && isOnly(ON_THE_ORGANISATION, ON_THE_READER, text))
  );
}

function swapsIn(sentence: string, { text, lead, heading }: Statement): boolean {
  const affirmed = withoutDenied(sentence);
  const [ours, all, theirs] = [termsOf(affirmed), termsOf(sentence), termsOf(text)];
  const known = [...theirs, ...termsOf(`${lead} ${heading.replace(/^[^>]*>/, '')}`)];
  const has = (terms: readonly string[], meaning: readonly string[]): boolean =>
    meaning.some((term) => terms.includes(term));
  const hasRival = contrasts.some(
    (meanings) =>
      meanings.some((meaning) => has(ours, meaning) && !has(known, meaning)) &&
      meanings.some((meaning) => has(theirs, meaning) && !has(all, meaning)),
  );
  const [added, dropped] = [
    wordsOf(affirmed).filter((word) => !wordsOf(text).includes(word)),
    wordsOf(withoutDenied(text)).filter((word) => !wordsOf(sentence).includes(word)),
  ];
  return (
    hasRival || shiftsBurden(sentence, text) || added.some((word) => dropped.some((other) => isNegationOf(word, other)))
  );
}

/** Whether no word of the nearest clause was swapped for its opposite: "before" for "after", "unpaid" for "paid". */
export function contrastsHold(sentence: string, statements: readonly Statement[]): boolean {
  return nearestTo(sentence, statements).some((statement) => !swapsIn(sentence, statement));
}
