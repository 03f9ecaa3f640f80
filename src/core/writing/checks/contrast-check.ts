import { termsOf, wordsOf } from '../../language/words.ts';
import { contrasts, isNegationOf } from './lexicon.ts';
import { sharedWith, topicOf, type Statement } from './statements.ts';

function swapsIn(sentence: string, { text, lead, heading }: Statement): boolean {
  // "Not paid" is no opposite of "unpaid".
  const affirmed = sentence.replace(/\bnot (?:be )?\w+/g, '');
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
    wordsOf(text).filter((word) => !wordsOf(sentence).includes(word)),
  ];
  return hasRival || added.some((word) => dropped.some((other) => isNegationOf(word, other)));
}

/** Whether no word of the nearest clause was swapped for its opposite: "before" for "after", "unpaid" for "paid". */
export function contrastsHold(sentence: string, statements: readonly Statement[]): boolean {
  const fits = statements.map(({ text }) => sharedWith(topicOf(sentence), termsOf(text)).length);
  return statements.some((statement, at) => fits[at] === Math.max(...fits) && !swapsIn(sentence, statement));
}
