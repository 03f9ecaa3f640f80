import { termsOf, wordsOf } from '../../language/words.ts';
import type { Embedder } from '../../models/types.ts';
import { dot } from '../../models/vectors.ts';
import { isAbsolute } from './lexicon.ts';
import { sharedWith, topicOf, type Statement } from './statements.ts';

/** A word this near in meaning to one of the passage's restates it. */
const SAME_MEANING = 0.62;
/** The reranker has matched the question to the passage, so the asker's own words need come less near. */
const ASKERS_MEANING = 0.4;
/** One word that is only this near is put up with, in a sentence that is otherwise borne out. */
const LOOSE_MEANING = 0.45;
const MAX_REMEMBERED_WORDS = 5000;

const remembered = new WeakMap<Embedder, Map<string, Float32Array>>();

async function vectorOf(word: string, embedder: Embedder): Promise<Float32Array> {
  const vectors = remembered.get(embedder) ?? new Map<string, Float32Array>();
  remembered.set(embedder, vectors);
  const vector = vectors.get(word) ?? (await embedder.embed(word));
  if (vectors.size < MAX_REMEMBERED_WORDS) vectors.set(word, vector);
  return vector;
}

async function nearness(word: string, others: readonly string[], embedder: Embedder): Promise<number> {
  const vector = await vectorOf(word, embedder);
  let best = 0;
  for (const other of others) {
    best = Math.max(best, dot(vector, await vectorOf(other, embedder)));
    if (best >= SAME_MEANING) break;
  }
  return best;
}

const topicWords = (text: string): string[] =>
  [...new Set(wordsOf(text))].filter((word) => !/^\d/.test(word) && topicOf(word).length);

export interface Grounds {
  statements: readonly Statement[];
  question: string;
  /** Stems of the passage's names. One name never stands for another, however near they are. */
  names: readonly string[];
}

/** Whether all that a sentence speaks of is in the passage, in the same words or in others. */
export async function isSupported(
  sentence: string,
  { statements, question, names }: Grounds,
  embedder: Embedder,
): Promise<boolean> {
  const body = statements.map(({ text, lead }) => `${lead} ${text}`).join(' ');
  const passage = `${body} ${statements.map(({ heading }) => heading).join(' ')}`;
  const [known, asked] = [termsOf(passage), termsOf(question)];
  const stated = topicOf(sentence);
  if (stated.length ? !sharedWith(stated, termsOf(body)).length : !/\bnot\b/.test(sentence)) return false;

  const novel = topicWords(sentence).filter((word) => !sharedWith(termsOf(word), known).length);
  if (novel.some((word) => isAbsolute(termsOf(word)[0] ?? ''))) return false;
  const candidates = topicWords(passage).filter((word) => !names.includes(termsOf(word)[0] ?? ''));
  let allowance = stated.length - novel.length >= 3 ? 1 : 0;
  for (const word of novel) {
    const near = await nearness(word, candidates, embedder);
    const isAskers = sharedWith(termsOf(word), asked).length > 0;
    if (near >= (isAskers ? ASKERS_MEANING : SAME_MEANING)) continue;
    if ((near < LOOSE_MEANING && !isAskers) || !allowance--) return false;
  }
  return true;
}
