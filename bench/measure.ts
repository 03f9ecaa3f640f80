import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { countWords } from '../src/core/documents/plain-text.ts';
import type { ReadFile } from '../src/node/collection.ts';
import type { Contestant } from './contestants.ts';
import type { LargeLibrary } from './large-library.ts';
import { databaseBytes, inBrowser, longestTaskDuring, residentBytes } from './session.ts';
import { inTurn, median, spread, timed } from './statistics.ts';

const REOPENINGS = 3;
export const WARM_UP = 'Who approves an exception to a policy?';

type Spread = ReturnType<typeof spread>;

export interface Answering {
  answer: Spread;
  passages: Spread;
}

export interface Figures extends Answering {
  wordsPerSecond: number;
  longestTask: number;
  reopen: number;
  storedBytes: number;
}

export interface Workload {
  files: readonly ReadFile[];
  questions: readonly string[];
  large: LargeLibrary;
  workFolder: string;
}

export const wordsIn = (files: readonly ReadFile[]): number =>
  files.reduce((sum, { document }) => sum + countWords(document.text), 0);

async function answering(contestant: Contestant, page: Page, questions: readonly string[]): Promise<Answering> {
  await contestant.ask(page, WARM_UP);
  const times = await inTurn(questions, (question) => contestant.ask(page, question));
  return { answer: spread(times.map(({ answer }) => answer)), passages: spread(times.map(({ passages }) => passages)) };
}

/** Each time in a newly started browser. */
async function reopening(contestant: Contestant, profile: string, questions: readonly string[]): Promise<number> {
  const asked = Array.from({ length: REOPENINGS }, (_, at) => questions[at] ?? WARM_UP);
  const times = await inTurn(asked, (question) =>
    inBrowser(profile, contestant.url, (page) => contestant.firstResults(page, question)),
  );
  return Math.round(median(times));
}

async function prepare(contestant: Contestant, page: Page): Promise<void> {
  await contestant.open(page);
  await contestant.settle(page);
}

/** `afterAnswers` is given the page while it holds the real documents, and nothing is being timed. */
export async function measure(
  contestant: Contestant,
  { files, questions, large, workFolder }: Workload,
  afterAnswers?: (page: Page) => Promise<void>,
): Promise<Figures> {
  const small = await inBrowser(join(workFolder, `${contestant.name}-small`), contestant.url, async (page) => {
    await prepare(contestant, page);
    const [{ indexing, answers }, longestTask] = await longestTaskDuring(page, async () => ({
      indexing: await timed(() => contestant.index(page, files)),
      answers: await answering(contestant, page, questions),
    }));
    await afterAnswers?.(page);
    return { ...answers, longestTask, wordsPerSecond: Math.round((1000 * wordsIn(files)) / indexing) };
  });
  const profile = join(workFolder, `${contestant.name}-large`);
  await inBrowser(profile, contestant.url, (page) =>
    prepare(contestant, page).then(() => contestant.fill(page, large)),
  );
  const reopen = await reopening(contestant, profile, questions);
  return { ...small, reopen, storedBytes: databaseBytes(profile) };
}

export interface AtScale extends Answering {
  chunks: number;
  reopen: number;
  residentBytes: number;
  longestTask: number;
}

export async function measureAtScale(
  contestant: Contestant,
  { questions, large, workFolder }: Workload,
): Promise<AtScale> {
  const profile = join(workFolder, `profile-${large.chunks}`);
  const [, whileAdding] = await inBrowser(profile, contestant.url, async (page) => {
    await prepare(contestant, page);
    return longestTaskDuring(page, () => contestant.fill(page, large));
  });
  const reopen = await reopening(contestant, profile, questions);
  return inBrowser(profile, contestant.url, async (page) => {
    await contestant.open(page);
    const [answers, whileAnswering] = await longestTaskDuring(page, () => answering(contestant, page, questions));
    const longestTask = Math.max(whileAdding, whileAnswering);
    return { chunks: large.chunks, ...answers, reopen, longestTask, residentBytes: await residentBytes(page) };
  });
}
