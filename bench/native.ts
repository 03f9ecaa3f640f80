// The command line's side: the same pipeline on the same tokens, in native ONNX Runtime.
import type { Page } from 'playwright-core';
import type { Question } from '../eval/questions.ts';
import type { Thread } from '../src/browser/client-types.ts';
import { toResult } from '../src/core/answers/result.ts';
import type { Answer } from '../src/core/answers/types.ts';
import { embedDocument } from '../src/core/library/entry.ts';
import type { Policies } from '../src/node/open.ts';
import type { ReadFile } from '../src/node/read-documents.ts';
import { askInNewThread } from './contestants.ts';
import { wordsIn } from './measure.ts';
import { evenSample, inTurn, spread, timed } from './statistics.ts';

const EMBEDDED_FILES = 40;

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

function savedAnswers(page: Page): Promise<Answer[]> {
  return page.evaluate(async () => {
    const opening = indexedDB.open(`proviso:${location.pathname}:library`);
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const reading = opening.result.transaction('threads').objectStore('threads').getAll();
    await new Promise((resolve) => reading.addEventListener('success', resolve));
    opening.result.close();
    return (reading.result as Thread[])
      .sort((a, b) => a.updatedAt - b.updatedAt)
      .flatMap(({ turns }) => turns.at(-1)?.answer ?? []);
  });
}

function gistOf(answer: Answer): string {
  const { status, citations } = toResult(answer);
  return JSON.stringify([status, citations[0]?.file, citations[0]?.quote]);
}

/** The questions on which the page and the command line differ, in status or in first citation. */
export async function disagreements(page: Page, { ask }: Policies, questions: readonly Question[]): Promise<string[]> {
  const before = (await savedAnswers(page)).length;
  await inTurn(questions, ({ history, question }) => askInNewThread(page, [...history, question]));
  let shown: Answer[] = [];
  while (shown.length < questions.length) shown = (await savedAnswers(page)).slice(before);
  const native = await inTurn(questions, ({ question, history }) => ask(question, { history }));
  return questions.filter((_, at) => gistOf(native[at] as Answer) !== gistOf(shown[at] as Answer)).map(({ id }) => id);
}
