import { readFileSync } from 'node:fs';
import { ProvisoError } from '../src/core/errors.ts';

export interface Fact {
  file: string;
  /** Words of the document that locate the fact. */
  quote: string;
  /** Wordings of it; an answer must hold one. */
  says: string[];
}

export interface Question {
  id: string;
  kind: string;
  question: string;
  history: string[];
  /** Empty when nothing answers. */
  facts: Fact[];
}

const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
const isTextList = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

function parseQuestion(line: string, fallbackId: string): Question {
  const { id = fallbackId, kind, question, history = [], facts = [] } = JSON.parse(line) as Partial<Question>;
  if (!isText(question)) throw new Error('it has no "question"');
  if (!isTextList(history)) throw new Error('"history" is not a list of questions');
  if (
    !Array.isArray(facts) ||
    !facts.every(({ file, quote, says }) => isText(file) && isText(quote) && isTextList(says))
  ) {
    throw new Error('each fact needs "file", "quote" and "says"');
  }
  return { id: String(id), kind: kind ?? (facts.length ? 'fact' : 'unanswerable'), question, history, facts };
}

export function readQuestions(path: string): Question[] {
  const remedy = 'docs/quality.md shows the format of a question file.';
  let lines: string[];
  try {
    lines = readFileSync(path, 'utf8')
      .replace(/^\uFEFF/, '')
      .split('\n');
  } catch {
    throw new ProvisoError('unreadable', `Cannot read ${path}.`, 'Check the path.');
  }
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [parseQuestion(line, String(index + 1))] : [];
    } catch (error) {
      throw new ProvisoError(
        'unreadable',
        `Line ${index + 1} of ${path} is not a question: ${(error as Error).message}.`,
        remedy,
      );
    }
  });
}
