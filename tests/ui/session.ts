import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import type { Files } from '../../src/node/site/shell.ts';
import { launchBrowser } from '../support/browser.ts';
import { hostSite, type Host } from '../support/host.ts';
import { openTab, waitUntilReady, watchForeignRequests } from '../support/page.ts';

export interface Session {
  page: Page;
  host: Host;
}

/** One tab for a whole suite, since starting the models is most of a test's time. It must end with no error or stray request. */
export function openSession(site: () => Promise<Files>, options: BrowserContextOptions = {}): Session {
  const session = {} as Session;
  const errors: string[] = [];
  let foreign: string[] = [];
  let browser: Browser;

  beforeAll(async () => {
    session.host = await hostSite(await site());
    browser = await launchBrowser();
    const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
    foreign = watchForeignRequests(context, session.host.origin);
    context.on('weberror', (thrown) => errors.push(thrown.error().message));
    context.on('console', (line) => /Content Security Policy/i.test(line.text()) && errors.push(line.text()));
    session.page = await openTab(context, session.host.url);
    await waitUntilReady(session.page);
    session.page.setDefaultTimeout(60_000);
  });

  afterAll(async () => {
    await browser?.close();
    await session.host?.close();
    expect({ errors, foreign }).toEqual({ errors: [], foreign: [] });
  });
  return session;
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole('button', { name, exact: true });
}

export async function goTo(
  page: Page,
  view: 'Questions' | 'Threads' | 'Library' | 'Settings' | 'Privacy' | 'Audit',
): Promise<void> {
  await page.getByRole('link', { name: view, exact: true }).first().click();
  if (view === 'Questions') await page.getByRole('textbox', { name: 'Ask a question' }).waitFor();
  else await page.getByRole('heading', { name: view, level: 1, exact: true }).waitFor();
}

export async function newThread(page: Page): Promise<void> {
  await goTo(page, 'Threads');
  await page.getByRole('link', { name: 'New thread' }).click();
  await page.getByRole('textbox', { name: 'Ask a question' }).waitFor();
}

/** Waits until the element holds the text. */
export function shows(within: Locator, text: string | RegExp): Promise<void> {
  return within.filter({ hasText: text }).first().waitFor();
}

/** A real PDF, as Chromium prints one. */
export async function pdfOf(page: Page, html: string): Promise<Uint8Array> {
  const printer = await page.context().newPage();
  await printer.setContent(html);
  const bytes = await printer.pdf({ margin: { top: '2cm', bottom: '2cm', left: '2cm', right: '2cm' } });
  await printer.close();
  return bytes;
}
