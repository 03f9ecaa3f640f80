import { franc } from 'franc-min';
import { isStopWord, wordsOf } from '../../english/words.ts';
import type { Glossary } from '../../library/glossary.ts';
import type { Tokenize } from '../../models/types.ts';

const MIN_WORDS = 3;
/** Names and typos are strange to an English vocabulary too, but seldom this many of a question's words. */
const STRANGE_SHARE = 0.3;
const ENGLISH_SHARE = 0.3;

/** A language guesser alone is often wrong on so few words, so the vocabularies must agree with it. */
export function isInAnotherLanguage(question: string, { wordCounts }: Glossary, tokenize: Tokenize): boolean {
  const words = wordsOf(question).filter((word) => !/\d/.test(word));
  const shareOf = (test: (word: string) => boolean): number => words.filter(test).length / words.length;
  const isStrange = (word: string): boolean =>
    !wordCounts.has(word) && (tokenize(word).length > 1 || !/\p{sc=Latin}/u.test(word));
  return (
    words.length >= MIN_WORDS &&
    shareOf(isStrange) >= STRANGE_SHARE &&
    shareOf((word) => word.length > 1 && (isStopWord(word) || wordCounts.has(word))) < ENGLISH_SHARE &&
    !['eng', 'und'].includes(franc(question, { minLength: MIN_WORDS }))
  );
}
