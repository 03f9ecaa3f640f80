import { readFile } from 'node:fs/promises';
import type { AskOptions } from '../../core/answers/options.ts';
import { toResult, type Result } from '../../core/answers/result.ts';
import { blankAnswer } from '../../core/answers/types.ts';
import { ProvisoError, toFailure } from '../../core/errors.ts';
import type { Policies } from '../open.ts';

export async function readBatch(path: string): Promise<string[]> {
  const text = await readFile(path, 'utf8').catch(() => {
    throw new ProvisoError('unreadable', `Cannot read the batch file ${path}.`, 'Check the path.');
  });
  return text.replace(/^\uFEFF/, '').split(/\r?\n/);
}

function badLine(number: number, problem: string): ProvisoError {
  return new ProvisoError(
    'usage',
    `Line ${number} ${problem}.`,
    'Write it as {"id": "1", "question": "…", "history": ["…"]}.',
  );
}

function parseLine(line: string, number: number): Record<string, unknown> {
  try {
    return { ...(JSON.parse(line) as object) };
  } catch {
    throw badLine(number, 'is not JSON');
  }
}

/** The result for one line of a batch. A bad line gives a failed result, so that the batch can go on. */
export async function answerLine(
  policies: Policies,
  line: string,
  number: number,
  options: AskOptions,
): Promise<{ id: unknown } & Result> {
  let id: unknown = null;
  try {
    const fields = parseLine(line, number);
    id = fields.id ?? null;
    const history = fields.history ?? [];
    if (typeof fields.question !== 'string') throw badLine(number, 'has no "question" text');
    if (!Array.isArray(history) || !history.every((turn) => typeof turn === 'string')) {
      throw badLine(number, 'has a "history" that is not a list of questions');
    }
    return { id, ...toResult(await policies.ask(fields.question, { ...options, history })) };
  } catch (error) {
    return { id, ...toResult({ ...blankAnswer('', 'failed'), error: toFailure(error) }) };
  }
}
