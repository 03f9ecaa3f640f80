import { chunkText } from '../src/core/documents/chunks.ts';
import type { Document } from '../src/core/documents/types.ts';
import { hashOf } from '../src/core/hash.ts';
import type { Passage } from '../src/core/models/types.ts';
import type { Question } from './corpus.ts';

/** Some clauses of one section, to be read against a question. */
export interface Pair {
  /** `home` is what the question was written about, `twin` that without its answer, and `rival` what else the search found. */
  role: 'home' | 'twin' | 'rival';
  file: string;
  clauses: number[];
}

/** One question's pairs, with the logit that the model of the round before gave each, and its likeliest clause. */
export interface Mined {
  question: string;
  pairs: (Pair & { logit: number; best: number })[];
}

export function keyOfQuestion(collection: string, { file, near, context, text }: Question): string {
  return hashOf(`${collection} ${file} ${near} ${context} ${text}`).slice(0, 12);
}

export function clausesOfChunk(document: Document, chunk: number): number[] {
  const found = document.chunks[chunk];
  return found ? chunkText(document, found).indexes : [];
}

export function passageOf(document: Document, clauses: number[]): Passage {
  const chunk = document.chunks.find(({ section }) => section === document.clauses[clauses[0] ?? 0]?.section);
  return {
    heading: chunk ? chunkText(document, chunk).heading : document.title,
    clauses: clauses.map((index) => document.clauses[index]?.plain ?? ''),
  };
}

/** Names a pair by its words, so that a verdict on it outlives a change of clause numbers. */
export function keyOfPair(question: Question, passage: Passage): string {
  return hashOf(`${question.text} ${passage.clauses.join(' ')}`).slice(0, 8);
}
