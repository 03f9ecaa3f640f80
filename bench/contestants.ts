// Proviso and the baseline behind one interface, so that both are measured by the same code.
import { writeFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import type { ReadFile } from '../src/node/collection.ts';
import { chooseFiles, waitUntilOffline } from '../tests/support/page.ts';
import type { LargeLibrary } from './large-library.ts';

/** In milliseconds from sending the question. */
export interface Times {
  passages: number;
  answer: number;
}

declare global {
  interface Window {
    marks: Partial<Times>;
  }
}

/**
 * A script for a page that has yet to load. It sends the question once there is a box for it, and notes in `marks` the
 * frames that show passages and the answer. From outside, the browser's driver would add its own delays.
 */
export function askAtOnce(question: string): string {
  return `window.marks = {};
let isSent = false;
requestAnimationFrame(function look() {
  const box = document.querySelector('[aria-label="Ask a question"]');
  if (box && !isSent) {
    isSent = true;
    box.value = ${JSON.stringify(question)};
    box.dispatchEvent(new Event('input', { bubbles: true }));
    box.form.requestSubmit();
  }
  const status = document.querySelector('article[data-status]')?.dataset.status ?? 'working';
  const hasEnded = status !== 'working' && status !== 'failed';
  if (hasEnded || document.querySelector('[data-passages]')) marks.passages ??= performance.now();
  if (hasEnded) marks.answer = performance.now();
  else requestAnimationFrame(look);
});`;
}

export interface Contestant {
  name: string;
  url: string;
  /** Ends when the models are loaded and any stored library is open. */
  open(page: Page): Promise<void>;
  /** Ends when a first visit has nothing more to do in the background. */
  settle(page: Page): Promise<void>;
  index(page: Page, files: readonly ReadFile[]): Promise<void>;
  fill(page: Page, library: LargeLibrary): Promise<void>;
  ask(page: Page, question: string): Promise<Times>;
  /** Milliseconds from the start of the page's navigation to its first search results. */
  firstResults(page: Page, question: string): Promise<number>;
}

/** Watched from within, since the browser's driver would look only twice a second. */
const ready = (page: Page): Promise<void> =>
  page.evaluate(
    () =>
      new Promise<void>((resolve) => {
        const watcher = new MutationObserver(() => document.body.dataset.ready === 'true' && resolve());
        watcher.observe(document.body, { attributeFilter: ['data-ready'] });
        if (document.body.dataset.ready === 'true') resolve();
      }),
  );

/** Times, on the page's own clock, from the click to the frame after each thing appears. */
async function askInPage(page: Page, question: string): Promise<Times & { sent: number }> {
  await page.getByRole('textbox', { name: 'Ask a question' }).fill(question);
  return page.getByRole('button', { name: 'Ask', exact: true }).evaluate(async (button: HTMLElement) => {
    const earlier = document.querySelectorAll('article[data-status]').length;
    const sent = performance.now();
    button.click();
    let passages: number | undefined;
    for (;;) {
      await new Promise(requestAnimationFrame);
      const article = document.querySelectorAll<HTMLElement>('article[data-status]')[earlier];
      const elapsed = performance.now() - sent;
      if (article?.querySelector('[data-passages]')) passages ??= elapsed;
      if (article?.dataset.status === 'failed') throw new Error(article.innerText);
      if (article && article.dataset.status !== 'working')
        return { sent, passages: passages ?? elapsed, answer: elapsed };
    }
  });
}

export async function askInNewThread(page: Page, questions: readonly string[]): Promise<Times & { sent: number }> {
  const newThread = page.getByRole('button', { name: 'New thread' }).first();
  if (await newThread.isVisible()) await newThread.click();
  for (const earlier of questions.slice(0, -1)) await askInPage(page, earlier);
  return askInPage(page, questions.at(-1) ?? '');
}

export function proviso(url: string, packPath: string): Contestant {
  return {
    name: 'proviso',
    url,
    open: async (page) => void (await ready(page)),
    settle: waitUntilOffline,
    async index(page, files) {
      // As from a chosen folder, whose own name the page leaves out.
      await chooseFiles(page, Object.fromEntries(files.map(({ file, bytes }) => [`documents/${file}`, bytes])));
      await ready(page);
    },
    async fill(page, { pack }) {
      await writeFile(packPath, pack);
      await page.getByLabel('Add documents').first().setInputFiles(packPath);
      await ready(page);
    },
    ask: (page, question) => askInNewThread(page, [question]),
    async firstResults(page, question) {
      const { sent, passages } = await askInPage(page, question);
      return sent + passages;
    },
  };
}

export function baseline(url: string): Contestant {
  return {
    name: 'baseline',
    url,
    open: (page) => page.evaluate(() => window.baseline('open', undefined)),
    settle: async () => {},
    async index(page, files) {
      const texts = files.map(({ file, document }) => ({ file, text: document.text }));
      await page.evaluate((input) => window.baseline('index', input), texts);
    },
    fill: async (page, { texts, realVectors }) =>
      void (await page.evaluate((input) => window.baseline('fill', input), { texts, realVectors })),
    ask: (page, question) =>
      page.evaluate(async (input) => {
        const sent = performance.now();
        await window.baseline('answer', input);
        // It shows nothing sooner.
        return { passages: performance.now() - sent, answer: performance.now() - sent };
      }, question),
    firstResults: (page, question) =>
      page.evaluate(async (input) => {
        await window.baseline('open', undefined);
        await window.baseline('retrieve', input);
        return performance.now();
      }, question),
  };
}
