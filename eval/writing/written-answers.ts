// Generating written answers, and keeping them so that they can be scored again.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { toResult, type Result } from '../../src/core/answers/result.ts';
import { ProvisoError } from '../../src/core/errors.ts';
import type { ChatModel } from '../../src/core/writing/chat.ts';
import { showProgress } from '../../src/node/cli/terminal.ts';
import type { Policies } from '../../src/node/open.ts';
import { askWithWriter } from '../../src/node/writer/writer.ts';
import type { Question } from '../questions.ts';

export interface WrittenAnswer {
  /** The row of the table that it counts towards. */
  variant: string;
  question: Question;
  result: Result;
}

export const QUOTES_ONLY = 'quotes only';

/** Each answer is appended to `path` as it comes, so that a long run can be cut short and still be scored. */
export async function generate(
  questions: readonly Question[],
  policies: Pick<Policies, 'ask' | 'models'>,
  model: ChatModel,
  path: string,
): Promise<WrittenAnswer[]> {
  await model.prepare(AbortSignal.timeout(60_000));
  const answers: WrittenAnswer[] = [];
  mkdirSync(dirname(path), { recursive: true });
  for (const [done, question] of questions.entries()) {
    for (const variant of [QUOTES_ONLY, 'written']) {
      const writer = variant === QUOTES_ONLY ? undefined : model;
      const answer = await askWithWriter(policies, writer, question.question, {
        history: question.history,
      });
      const written = { variant, question, result: toResult(answer) };
      writeFileSync(path, `${JSON.stringify(written)}\n`, { flag: answers.length ? 'a' : 'w' });
      answers.push(written);
    }
    showProgress('Writing answers', done + 1, questions.length);
  }
  return answers;
}

const savedSchema = z.array(
  z.object({
    variant: z.string(),
    question: z.object({ facts: z.array(z.unknown()) }),
    result: z.object({ citations: z.array(z.unknown()) }),
  }),
);

export function readWrittenAnswers(path: string): WrittenAnswer[] {
  try {
    const answers = readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as WrittenAnswer);
    if (z.safeParse(savedSchema, answers).success) return answers;
  } catch {
    // Reported below.
  }
  throw new ProvisoError('unreadable', `Cannot read written answers from ${path}.`, 'Name a file that --llm saved.');
}
