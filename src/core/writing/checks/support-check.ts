import { termsOf, wordsOf } from '../../english/words.ts';
import type { Embedder } from '../../models/types.ts';
import { isAbsolute, isNegationOf, isWeighty } from './lexicon.ts';
import { nearestWord } from './nearest-word.ts';
import { isNegative, stancesIn } from './stance.ts';
import { nearestTo, sharedWith, topicOf, type Statement } from './statements.ts';

/** A word this near in meaning to one of the passage's restates it. */
const SAME_MEANING = 0.65;
/** The reranker has matched the question to the passage, so the asker's own words need come less near. */
const ASKERS_MEANING = 0.55;
/** A sentence may hold one word that nothing bears out for each so many that one clause does. */
const TERMS_FOR_A_LOOSE_WORD = 2;
const MAX_LOOSE_WORDS = 2;
/** What a model may call the policy's "we". */
const ORGANISATIONS = termsOf('hospital firm bank university institution charity');

export interface Grounds {
  statements: readonly Statement[];
  question: string;
  /** Stems of the passage's names. One name never stands for another, however near they are. */
  names: readonly string[];
  initials: string;
}

export interface Support {
  /** Whether all that the sentence speaks of is in the passage, in the same words or in others. */
  isSupported: boolean;
  /** The sentence with the passage's own words put back: "alcohol" for "wine". */
  restated: string;
}

const termOf = (word: string): string => termsOf(word)[0] ?? '';
const topicWords = (text: string): string[] =>
  [...new Set(wordsOf(text))].filter((word) => !/^\d/.test(word) && topicOf(word).length);
const isAskers = (word: string, question: string): boolean => sharedWith(termsOf(word), termsOf(question)).length > 0;

/** A paraphrase puts one verb for another. An invention brings in new things, or one more verb. */
function isOtherVerb(word: string, sentence: string, statements: readonly Statement[]): boolean {
  const afterSubject = String.raw`\b(?:you|they|we|it|must|may|can|will|should|not|be|also) ${word}\b`;
  const beforeObject = String.raw`(?:(?:^|\b(?:to|is|are|which|and) )${word}|\b${word}(?<=s)) (?:the|an?|your|you|it|them|their|to|for|with|in|on|at|from|by|that|as|any|all)\b`;
  const isVerb =
    !word.endsWith('ly') && (word.endsWith('ed') || new RegExp(`${afterSubject}|${beforeObject}`).test(sentence));
  const isAdded = new RegExp(
    String.raw`ed (?:and|or) ${word}\b|\b${word} (?:and|or) |\b(?:even|unless|except)\b.*\b${word}\b`,
  ).test(sentence);
  const replacesAWord = nearestTo(sentence, statements).some(
    ({ text }) => sharedWith(termsOf(text), termsOf(sentence)).length < termsOf(text).length,
  );
  return isVerb && !isAdded && replacesAWord && !isWeighty(termOf(word));
}

/** What the asker brought up may be described or ruled out, but not allowed on the asker's word alone. */
function isAskersCase(word: string, sentence: string, question: string): boolean {
  const stance = stancesIn(sentence).find(({ text }) => text.includes(word));
  if (!stance || !isAskers(word, question)) return false;
  return stance.isCondition || isNegative(stance.force) || stance.force === 'requires';
}

/** "You may … any …", where the passage has no such sweep. */
function widens(sentence: string, body: string): boolean {
  const isSweeping =
    /\b(?:may|can)\b[^,;]*\b(?:any|anywhere|anytime)\b/.test(sentence) && !/\b(?:not|no)\b/.test(sentence);
  return isSweeping && !/\b(?:any\w*|all|every\w*|each|whatever|wherever|always)\b/.test(body);
}

export async function supportFor(
  sentence: string,
  { statements, question, names, initials }: Grounds,
  embedder: Embedder,
): Promise<Support> {
  const body = statements.map(({ text, lead }) => `${lead} ${text}`).join(' ');
  const passage = `${body} ${statements.map(({ heading }) => heading).join(' ')}`;
  // An amount of money is something paid, whatever verb the passage has for it.
  const paying = /\d (?:dollar|euro|pound)|salary/.test(body) ? ['paid', 'pays'] : [];
  const known = [
    ...ORGANISATIONS,
    ...termsOf(`${passage} ${initials}`),
    ...termsOf(passage.replace(/\bnot (?:be |been )?/g, 'un')),
  ];
  const candidates = topicWords(passage).filter((word) => !names.includes(termOf(word)));

  let restated = sentence;
  const loose: string[] = [];
  for (const word of topicWords(sentence)) {
    if (sharedWith(termsOf(word), known).length || paying.includes(word)) continue;
    if (isAbsolute(termOf(word))) return { isSupported: false, restated };
    const others = candidates.filter((other) => !isNegationOf(word, other));
    const { other, cosine } = await nearestWord(word, others, embedder);
    if (cosine < (isAskers(word, question) ? ASKERS_MEANING : SAME_MEANING)) loose.push(word);
    else restated = restated.replace(new RegExp(`\\b${word}\\b`, 'g'), other);
  }

  const topic = topicOf(restated);
  // "You are not eligible" has no topic of its own, and is left to the check of what is allowed.
  if (!topic.length) return { isSupported: /\bnot\b/.test(sentence), restated };
  const borneOut = Math.max(
    ...statements.map(({ text, lead }) => sharedWith(topic, termsOf(`${lead} ${text}`)).length),
  );
  const isFew = loose.length <= Math.min(MAX_LOOSE_WORDS, borneOut / TERMS_FOR_A_LOOSE_WORD);
  const areHarmless = loose.every(
    (word) => isAskersCase(word, sentence, question) || isOtherVerb(word, sentence, statements),
  );
  return { isSupported: borneOut > 0 && isFew && areHarmless && !widens(sentence, body), restated };
}
