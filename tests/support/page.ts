// Drives the page as a user does, by the names and attributes that it promises.
import type { BrowserContext, Locator, Page } from 'playwright-core';

/** It only ends a hang. */
export const PATIENCE = 180_000;

export async function waitUntilReady(page: Page): Promise<void> {
  await page.waitForSelector('body[data-ready="true"]', { state: 'attached', timeout: PATIENCE });
}

export async function waitUntilOffline(page: Page): Promise<void> {
  await page.getByText('Ready offline').first().waitFor({ timeout: PATIENCE });
}

/** Opens a tab, without waiting for the models. */
export async function openTab(context: BrowserContext, url: string): Promise<Page> {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.goto(url);
  return page;
}

export async function visit(context: BrowserContext, url: string): Promise<Page> {
  const page = await openTab(context, url);
  await waitUntilReady(page);
  return page;
}

/** Hands over the files, without waiting for them to be indexed. */
export async function chooseFiles(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(content),
  }));
  await page.getByLabel('Add documents').first().setInputFiles(payloads);
}

export async function addFiles(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  await chooseFiles(page, files);
  await waitUntilReady(page);
}

export interface Shown {
  status: string | null;
  text: string;
  article: Locator;
}

/** By keyboard, since a click is lost if its button moves between press and release, as one may while a view fills. */
export function press(within: Page | Locator, name: string | RegExp): Promise<void> {
  return within.getByRole('button', { name, exact: true }).press('Enter');
}

/** Sends a question, and gives its article at once. */
export async function submit(page: Page, question: string): Promise<Locator> {
  const articles = page.locator('article[data-status]');
  await page.getByRole('textbox', { name: 'Ask a question' }).fill(question);
  const earlier = await articles.count();
  await press(page, 'Ask');
  await articles.nth(earlier).waitFor();
  // Counted again, since a saved thread may have come back in between.
  return articles.nth((await articles.count()) - 1);
}

export async function outcomeOf(article: Locator): Promise<Shown> {
  await article.and(article.page().locator(':not([data-status="working"])')).waitFor({ timeout: PATIENCE });
  return { status: await article.getAttribute('data-status'), text: await article.innerText(), article };
}

export async function ask(page: Page, question: string): Promise<Shown> {
  await submit(page, question);
  // A saved thread may come back above the question while it waits, so it is the last until it is answered.
  const articles = page.locator('article[data-status]');
  await outcomeOf(articles.last());
  return outcomeOf(articles.nth((await articles.count()) - 1));
}

/** One table of the page's own database. */
export function stored(page: Page, table: string, part: 'getAll' | 'getAllKeys'): Promise<unknown[]> {
  return page.evaluate(
    ([name, method]) =>
      new Promise<unknown[]>((resolve, reject) => {
        const opening = indexedDB.open(`proviso:${location.pathname}:library`);
        opening.onerror = () => reject(opening.error);
        opening.onsuccess = () => {
          const request = opening.result.transaction(name).objectStore(name)[method]();
          request.onerror = () => reject(request.error);
          request.onsuccess = () => resolve(request.result);
          opening.result.close();
        };
      }),
    [table, part] as const,
  );
}

/** A list that gathers every request of the pages and their workers to an origin other than `origin`. */
export function watchForeignRequests(context: BrowserContext, origin: string): string[] {
  const foreign: string[] = [];
  context.on('request', (request) => {
    const url = request.url();
    if (!url.startsWith('data:') && new URL(url).origin !== origin) foreign.push(url);
  });
  return foreign;
}
