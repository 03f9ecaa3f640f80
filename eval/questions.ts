import { readFileSync } from 'node:fs';
import * as z from 'zod/mini';
import { ProvisoError } from '../src/core/errors.ts';
import { validated } from '../src/core/validation.ts';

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

const text = z.string('must be text').check(z.regex(/\S/, 'must not be empty'));
const questionSchema = z.object({
  id: z.optional(z.union([z.string(), z.number()])),
  kind: z.nullish(text),
  question: text,
  history: z._default(z.array(text, 'must be a list of questions'), []),
  facts: z._default(z.array(z.object({ file: text, quote: text, says: z.array(text) })), []),
});

function parseQuestion(line: string, fallbackId: string): Question {
  const given = validated(questionSchema, JSON.parse(line), 'the line', (problem) => new Error(problem));
  const { id = fallbackId, kind, question, history, facts } = given;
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
        `Line ${index + 1} of ${path} is not a question: ${(error as Error).message.replace(/\.$/, '')}.`,
        remedy,
      );
    }
  });
}
