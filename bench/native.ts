// The command line's side: the same pipeline on the same tokens, in native ONNX Runtime.
import type { Page } from 'playwright-core';
import type { Question } from '../eval/questions.ts';
import type { Thread } from '../src/browser/client-types.ts';
import { toResult } from '../src/core/answers/result.ts';
import type { Answer } from '../src/core/answers/types.ts';
import { embedDocument } from '../src/core/library/entry.ts';
import type { Policies } from '../src/node/open.ts';
import type { ReadFile } from '../src/node/collection.ts';
import { askInNewThread } from './contestants.ts';
import { wordsIn } from './measure.ts';
import { evenSample, inTurn, spread, timed } from './statistics.ts';

const EMBEDDED_FILES = 40;
const SAVE_ATTEMPTS = 100;

export async function measureNative(
  { ask, models }: Policies,
  files: readonly ReadFile[],
  questions: readonly string[],
): Promise<{ answer: ReturnType<typeof spread>; wordsPerSecond: number }> {
  const sample = evenSample(files, EMBEDDED_FILES);
  const indexing = await timed(() => inTurn(sample, ({ document }) => embedDocument(document, models.embedder)));
  const times = await inTurn(questions, (question) => timed(() => ask(question)));
  return { answer: spread(times), wordsPerSecond: Math.round((1000 * wordsIn(sample)) / indexing) };
}

function savedThreads(page: Page): Promise<Thread[]> {
  return page.evaluate(async () => {
    const opening = indexedDB.open(`proviso:${location.pathname}:library`);
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const reading = opening.result.transaction('threads').objectStore('threads').getAll();
    await new Promise((resolve) => reading.addEventListener('success', resolve));
    opening.result.close();
    return reading.result as Thread[];
  });
}

/** The answer to the last of `asked`, as the page saves it a moment after showing it. */
async function answerInPage(page: Page, asked: readonly string[]): Promise<Answer> {
  await askInNewThread(page, asked);
  const isIt = ({ turns }: Thread): boolean =>
    turns.length === asked.length && turns.every(({ answer }, at) => answer.question === asked[at]?.trim());
  for (let attempt = 0; attempt < SAVE_ATTEMPTS; attempt++) {
    const answer = (await savedThreads(page)).find(isIt)?.turns.at(-1)?.answer;
    if (answer) return answer;
    await page.waitForTimeout(100);
  }
  throw new Error(`The page did not save its answer to "${asked.at(-1)}".`);
}

function gistOf(answer: Answer): string {
  const { status, citations } = toResult(answer);
  return JSON.stringify([status, citations[0]?.file, citations[0]?.quote]);
}

/** The questions on which the page and the command line differ, in status or in first citation. */
export async function disagreements(page: Page, { ask }: Policies, questions: readonly Question[]): Promise<string[]> {
  const differing: string[] = [];
  for (const { id, question, history } of questions) {
    const shown = await answerInPage(page, [...history, question]);
    if (gistOf(shown) !== gistOf(await ask(question, { history }))) differing.push(id);
  }
  return differing;
}
