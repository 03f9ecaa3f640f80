import { areSetApart } from '../english/distinctions.ts';
import { inPlainestTerms } from '../english/synonyms.ts';
import { isStopWord, termsOf, wordsOf } from '../english/words.ts';
import { EMBEDDER } from '../models/manifest.ts';
import type { Embedder } from '../models/types.ts';
import { dot } from '../models/vectors.ts';

export interface Rewording {
  /** An index into the kept questions. */
  index: number;
  similarity: number;
}

/** Finds the kept question that a new one rewords, if any. */
export type RewordingFinder = (question: string) => Promise<Rewording | undefined>;

export interface FinderOptions {
  /** Raise it where a wrong match costs more than a missed one. */
  cutOff?: number;
  /** The kept questions' vectors, by question. The finder adds those that are missing. */
  known?: Map<string, Float32Array>;
  /** A further test of the kept question at `index`, given its vector and that of the question asked. */
  accepts?: (index: number, kept: Float32Array, asked: Float32Array) => boolean;
}

function ownWords(ours: string, theirs: string): string[] {
  const shared = new Set(termsOf(theirs));
  return [...new Set(wordsOf(ours))].filter(
    (word) => !isStopWord(word) && !termsOf(word).some((term) => shared.has(term)),
  );
}

interface Embedded {
  text: string;
  vector: Float32Array;
}

/**
 * A claim for "medical" costs reads much like one for "travel", by the words that they share. So the words that only
 * one question has must mean something that the other says too.
 */
async function swapsSubject(a: Embedded, b: Embedded, embedder: Embedder): Promise<boolean> {
  const [inA, inB] = [ownWords(a.text, b.text), ownWords(b.text, a.text)];
  if (!inA.length || !inB.length) return false;
  const isLost = async (words: string[], ours: Embedded, theirs: Embedded): Promise<boolean> => {
    const own = await embedder.embed(words.join(' '));
    return dot(own, theirs.vector) < EMBEDDER.cosines.ownWordsShare * dot(own, ours.vector);
  };
  return (await isLost(inA, a, b)) || isLost(inB, b, a);
}

/** Keep the finder for as long as the questions: it embeds each of them once, when it is first asked. */
export function rewordingFinder(
  kept: readonly string[],
  embedder: Embedder,
  { cutOff = EMBEDDER.cosines.rewording, known = new Map(), accepts = () => true }: FinderOptions = {},
): RewordingFinder {
  const plain = kept.map(inPlainestTerms);
  return async (typed) => {
    if (!kept.length) return undefined;
    for (const text of plain) if (!known.has(text)) known.set(text, await embedder.embed(text));
    const question = inPlainestTerms(typed);
    const asked = { text: question, vector: await embedder.embed(question) };
    const near = plain
      .map((text, index) => {
        const vector = known.get(text) as Float32Array;
        return { text, vector, index, similarity: dot(asked.vector, vector) };
      })
      .filter(({ similarity }) => similarity >= cutOff)
      .sort((a, b) => b.similarity - a.similarity);
    for (const { index, similarity, ...other } of near) {
      if (areSetApart(question, other.text) || (await swapsSubject(asked, other, embedder))) continue;
      if (accepts(index, other.vector, asked.vector)) return { index, similarity };
    }
    return undefined;
  };
}
