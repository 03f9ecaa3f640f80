import * as z from 'zod/mini';
import type { Result } from '../../core/answers/result.ts';
import { blankAnswer } from '../../core/answers/types.ts';
import { ProvisoError, toFailure } from '../../core/errors.ts';
import { formatByName } from '../../core/formats/registry.ts';
import { validated } from '../../core/validation.ts';
import { dayOf } from '../ask-options.ts';
import type { Ask, ToResult } from './reply.ts';
import { printJson, showProgress, warn } from './terminal.ts';
import { readText } from './text-file.ts';

const USE_FILL = 'For a spreadsheet of questions, run "proviso fill FILE --docs PATH --out FILE".';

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

function isReadable(line: string): boolean {
  try {
    return lineSchema.safeParse(JSON.parse(line)).success;
  } catch {
    return false;
  }
}

export async function readBatch(path: string): Promise<string> {
  const batch = await readText(path);
  const isSpreadsheet = ['csv', 'xlsx'].includes(formatByName(path) ?? '') || batch.startsWith('PK\x03\x04');
  if (!isSpreadsheet || batch.split('\n').some(isReadable)) return batch;
  throw new ProvisoError('unreadable', '--batch takes one JSON object a line.', USE_FILL);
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

/** Prints one result for each line that is not blank, as soon as it is known. Gives the exit status. */
export async function answerBatch(ask: Ask, batch: string, resultOf: ToResult): Promise<number> {
  const lines = batch.trimEnd().split(/\r?\n/);
  const failed: number[] = [];
  for (const [index, line] of lines.entries()) {
    const result = line.trim() && (await answerLine(ask, resultOf, line, index + 1));
    if (result) printJson(result);
    if (result && result.status === 'failed') failed.push(index + 1);
    showProgress('Answering', index + 1, lines.length);
  }
  if (!failed.length) return 0;
  if (!lines.some(isReadable)) {
    warn(`No line could be read. See "error" in the results. ${USE_FILL}`);
    return 1;
  }
  // The results usually go to a file, and the exit status is 0.
  const which =
    failed.length === 1 ? `Line ${failed[0]} failed` : `${failed.length} lines failed, from line ${failed[0]}`;
  warn(`${which}. See "error" in the results.`);
  return 0;
}
