import * as z from 'zod/mini';
import type { Result } from '../../core/answers/result.ts';
import { blankAnswer } from '../../core/answers/types.ts';
import { ProvisoError, toFailure } from '../../core/errors.ts';
import { validated } from '../../core/validation.ts';
import { dayOf } from '../ask-options.ts';
import type { Ask, ToResult } from './reply.ts';
import { printJson, showProgress, warn } from './terminal.ts';

const lineSchema = z.object(
  {
    question: z.string('must be text'),
    history: z.nullish(z.array(z.string('must be text'), 'must be a list of questions')),
    asOf: z.nullish(z.string('must be a date written YYYY-MM-DD')),
  },
  'must be an object',
);

function badLine(problem: string): ProvisoError {
  return new ProvisoError('usage', problem, 'Write it as {"id": "1", "question": "…", "history": ["…"]}.');
}

function parseLine(line: string, number: number): { id?: unknown } | null {
  try {
    return JSON.parse(line) as object | null;
  } catch {
    throw badLine(`Line ${number} is not JSON.`);
  }
}

/** A bad line gives a failed result, so that the batch can go on. */
async function answerLine(
  ask: Ask,
  resultOf: ToResult,
  line: string,
  number: number,
): Promise<{ id: unknown } & Result> {
  let id: unknown = null;
  try {
    const fields = parseLine(line, number);
    id = fields?.id ?? null;
    const { question, history, asOf } = validated(lineSchema, fields, `Line ${number}`, badLine);
    return {
      id,
      ...resultOf(await ask(question, { history: history ?? [], ...(asOf != null && { asOf: dayOf(asOf) }) })),
    };
  } catch (error) {
    return { id, ...resultOf({ ...blankAnswer('', 'failed'), error: toFailure(error) }) };
  }
}

/** Prints one result for each line that is not blank, as soon as it is known. */
export async function answerBatch(ask: Ask, batch: string, resultOf: ToResult): Promise<void> {
  const lines = batch.trimEnd().split(/\r?\n/);
  const failed: number[] = [];
  for (const [index, line] of lines.entries()) {
    const result = line.trim() && (await answerLine(ask, resultOf, line, index + 1));
    if (result) printJson(result);
    if (result && result.status === 'failed') failed.push(index + 1);
    showProgress('Answering', index + 1, lines.length);
  }
  // The results usually go to a file, and the exit status is 0.
  if (!failed.length) return;
  const which =
    failed.length === 1 ? `Line ${failed[0]} failed` : `${failed.length} lines failed, from line ${failed[0]}`;
  warn(`${which}. See "error" in the results.`);
}
