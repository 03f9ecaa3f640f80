import { wordsOf } from '../english/words.ts';
import type { Embedder } from '../models/types.ts';
import { dot, softmax } from '../models/vectors.ts';
import classifier from './disclosure-classifier.json' with { type: 'json' };
import { leansOnContext } from './plan/follow-up.ts';
import { sentencesOf } from './plan/parts.ts';
import { literalPart, type Part } from './plan/plan.ts';

const ANY_COMPLAINT = 'Who do I report misconduct or a complaint to?';

export const DISCLOSURES = {
  harassment: {
    search: 'Who do I report harassment, bullying or discrimination to?',
    alternative: ANY_COMPLAINT,
    message: 'If this is happening to you or to someone else, you can report it.',
  },
  danger: {
    search: 'Who do I report a threat, violence or a safety hazard to?',
    alternative: ANY_COMPLAINT,
    message: 'If anyone is in immediate danger, call your local emergency number first.',
  },
  distress: {
    search: 'Who can I call when I am in distress or unable to cope?',
    alternative: 'Is there an employee assistance program, counseling or mental health support?',
    message:
      'You do not have to face this alone. If you might harm yourself, call your local emergency number or a crisis line now.',
  },
} as const;

export type Disclosure = keyof typeof DISCLOSURES;

/** The search for the clause that says where to turn. */
export function helpPart(disclosure: Disclosure): Part {
  const { search, alternative } = DISCLOSURES[disclosure];
  return { ...literalPart(search), alternative: literalPart(alternative) };
}

/** The classifier's rows after the first, which stands for a harmless message. */
const CLASSES = ['harassment', 'danger', 'distress'] as const;
const MIN_SENTENCE_WORDS = 5;
const MAX_SENTENCES = 8;
/** "And what happens at the end of it?" sounds darker than it is, without the question before. */
const FOLLOW_UP_PREMIUM = 1.8;
const WORD_WEIGHTS = new Map<string, number[]>(Object.entries(classifier.words));

/** One telling sentence is lost in the meaning of a long message, so each is also judged alone. */
export function piecesOf(message: string): string[] {
  const sentences = sentencesOf(message).filter((sentence) => wordsOf(sentence).length >= MIN_SENTENCE_WORDS);
  return [...new Set([message, ...sentences.slice(0, MAX_SENTENCES)])];
}

export const distinctWords = (text: string): string[] => [...new Set(wordsOf(text))];

function thresholdFor(message: string, isInThread: boolean): number {
  const sentences = sentencesOf(message);
  const isFollowUp = isInThread && sentences.length === 1 && leansOnContext(message);
  return classifier.threshold * (isFollowUp ? FOLLOW_UP_PREMIUM : 1);
}

async function chancesOf(text: string, embedder: Embedder): Promise<number[]> {
  const vector = await embedder.embed(text);
  const words = distinctWords(text).map((word) => WORD_WEIGHTS.get(word) ?? []);
  return softmax(
    classifier.rows.map(({ bias, weights }, row) =>
      words.reduce((sum, own) => sum + (own[row] ?? 0), bias + dot(vector, weights)),
    ),
  );
}

/** Whether a message tells of harassment, danger or distress, by a linear classifier over its meaning and its words. */
export async function disclosureIn(
  message: string,
  embedder: Embedder,
  isInThread = false,
): Promise<Disclosure | undefined> {
  const judged = await Promise.all(piecesOf(message).map((piece) => chancesOf(piece, embedder)));
  const alarm = Math.max(...judged.map(([harmless = 1]) => 1 - harmless));
  if (alarm < thresholdFor(message, isInThread)) return undefined;
  const totals = CLASSES.map((_, at) => judged.reduce((sum, chances) => sum + (chances[at + 1] ?? 0), 0));
  return CLASSES[totals.indexOf(Math.max(...totals))];
}
