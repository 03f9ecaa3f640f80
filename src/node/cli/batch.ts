import { toResult, type Result } from '../../core/answers/result.ts';
import { blankAnswer } from '../../core/answers/types.ts';
import { ProvisoError, toFailure } from '../../core/errors.ts';
import { dayOf, isTextList } from '../ask-options.ts';
import type { Ask } from './reply.ts';
import { printJson, showProgress, warn } from './terminal.ts';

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

/** A bad line gives a failed result, so that the batch can go on. */
async function answerLine(ask: Ask, line: string, number: number): Promise<{ id: unknown } & Result> {
  let id: unknown = null;
  try {
    const fields = parseLine(line, number);
    id = fields.id ?? null;
    const history = fields.history ?? [];
    if (typeof fields.question !== 'string') throw badLine(number, 'has no "question" text');
    if (!isTextList(history)) throw badLine(number, 'has a "history" that is not a list of questions');
    const asOf = dayOf((fields.asOf ?? undefined) as string | undefined);
    return { id, ...toResult(await ask(fields.question, { history, ...(asOf && { asOf }) })) };
  } catch (error) {
    return { id, ...toResult({ ...blankAnswer('', 'failed'), error: toFailure(error) }) };
  }
}

/** Prints one result for each line that is not blank, as soon as it is known. */
export async function answerBatch(ask: Ask, batch: string): Promise<void> {
  const lines = batch.trimEnd().split(/\r?\n/);
  const failed: number[] = [];
  for (const [index, line] of lines.entries()) {
    const result = line.trim() && (await answerLine(ask, line, index + 1));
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
