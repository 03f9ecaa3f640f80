import { termsOf, wordsOf } from '../../language/words.ts';
import type { Embedder } from '../../models/types.ts';
import { dot } from '../../models/vectors.ts';
import { isAbsolute, isNegationOf, isWeighty } from './lexicon.ts';
import { isNegative, stancesIn } from './stance.ts';
import { sharedWith, topicOf, type Statement } from './statements.ts';

/** A word this near in meaning to one of the passage's restates it. */
const SAME_MEANING = 0.65;
/** The reranker has matched the question to the passage, so the asker's own words need come less near. */
const ASKERS_MEANING = 0.55;
/** A sentence with this many terms from the passage may hold one loose word. */
const TERMS_FOR_A_LOOSE_WORD = 2;
const MAX_REMEMBERED_WORDS = 5000;

const remembered = new WeakMap<Embedder, Map<string, Float32Array>>();

async function vectorOf(word: string, embedder: Embedder): Promise<Float32Array> {
  const vectors = remembered.get(embedder) ?? new Map<string, Float32Array>();
  remembered.set(embedder, vectors);
  const vector = vectors.get(word) ?? (await embedder.embed(word));
  if (vectors.size < MAX_REMEMBERED_WORDS) vectors.set(word, vector);
  return vector;
}

async function nearest(
  word: string,
  others: readonly string[],
  embedder: Embedder,
): Promise<{ other: string; cosine: number }> {
  const vector = await vectorOf(word, embedder);
  let best = { other: word, cosine: 0 };
  for (const other of others) {
    const cosine = dot(vector, await vectorOf(other, embedder));
    if (cosine > best.cosine) best = { other, cosine };
  }
  return best;
}

const termOf = (word: string): string => termsOf(word)[0] ?? '';
const topicWords = (text: string): string[] =>
  [...new Set(wordsOf(text))].filter((word) => !/^\d/.test(word) && topicOf(word).length);

/** A paraphrase changes verbs and adverbs. An invention brings in new things. */
function isVerbOrAdverb(word: string, sentence: string): boolean {
  const afterSubject = String.raw`\b(?:you|they|we|it|must|may|can|will|should|not|be|also) ${word}\b`;
  const beforeObject = String.raw`(?:(?:^|\b(?:to|is|are|which|and) )${word}|\b${word}(?<=s)) (?:the|an?|your|you|it|them|their|to|for|with|in|on|at|from|by|that|as|any|all)\b`;
  return /(?:ly|ed)$/.test(word) || new RegExp(`${afterSubject}|${beforeObject}`).test(sentence);
}

export interface Grounds {
  statements: readonly Statement[];
  question: string;
  /** Stems of the passage's names. One name never stands for another, however near they are. */
  names: readonly string[];
}

export interface Support {
  /** Whether all that the sentence speaks of is in the passage, in the same words or in others. */
  isSupported: boolean;
  /** The sentence with the passage's own words put back: "alcohol" for "wine". */
  restated: string;
}

export async function supportFor(
  sentence: string,
  { statements, question, names }: Grounds,
  embedder: Embedder,
): Promise<Support> {
  const body = statements.map(({ text, lead }) => `${lead} ${text}`).join(' ');
  const passage = `${body} ${statements.map(({ heading }) => heading).join(' ')}`;
  const [known, asked] = [
    termsOf(
      `${passage} ${
        passage
          .match(/(?<=\bnot (?:be |been )?)\w+/g)
          ?.map((word) => `un${word}`)
          .join(' ') ?? ''
      }`,
    ),
    termsOf(question),
  ];
  const candidates = topicWords(passage).filter((word) => !names.includes(termOf(word)));
  const isAskers = (word: string): boolean => sharedWith(termsOf(word), asked).length > 0;

  let restated = sentence;
  const loose: string[] = [];
  for (const word of topicWords(sentence).filter((word) => !sharedWith(termsOf(word), known).length)) {
    const { other, cosine } = await nearest(
      word,
      candidates.filter((other) => !isNegationOf(word, other)),
      embedder,
    );
    if (isAbsolute(termOf(word)) || cosine < (isAskers(word) ? ASKERS_MEANING : SAME_MEANING)) loose.push(word);
    else restated = restated.replace(new RegExp(`\\b${word}\\b`, 'g'), other);
  }

  const borneOut = Math.max(
    ...statements.map(({ text, lead }) => sharedWith(topicOf(restated), termsOf(`${lead} ${text}`)).length),
  );
  // "You are not eligible" has no topic of its own, and is left to the check of what is allowed.
  if (!topicOf(restated).length) return { isSupported: /\bnot\b/.test(sentence), restated };
  // What the asker brought up may be described or ruled out, but not allowed on the asker's word alone.
  const isOfAskersCase = (word: string): boolean =>
    stancesIn(sentence).some(
      ({ text, force, isCondition }) =>
        text.includes(word) && (isCondition || isNegative(force) || force === 'requires'),
    );
  const widens =
    /\b(?:may|can)\b[^,;]*\b(?:any|anywhere|anytime)\b/.test(sentence) &&
    !/\b(?:any\w*|all|every\w*|each|whatever|wherever)\b/.test(body) &&
    !/\b(?:not|no)\b/.test(sentence);
  const isHarmless = (word: string): boolean =>
    !isAbsolute(termOf(word)) &&
    ((isAskers(word) && isOfAskersCase(word)) || (isVerbOrAdverb(word, sentence) && !isWeighty(termOf(word))));
  const allowance = Math.min(2, Math.floor(borneOut / TERMS_FOR_A_LOOSE_WORD));
  return { isSupported: borneOut > 0 && !widens && loose.length <= allowance && loose.every(isHarmless), restated };
}
