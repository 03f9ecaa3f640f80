// What the tests of this folder share: three small policies, and a host and a browser that go when the test ends.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import type { Files } from '../../src/node/site/shell.ts';
import { launchBrowser, launchProfile } from '../support/browser.ts';
import { hostSite, type Host } from '../support/host.ts';
import { ask, PATIENCE, stored } from '../support/page.ts';

export interface Policy {
  files: Record<string, string>;
  question: string;
  says: string;
}

export function mileage(rate = '$0.60'): Policy {
  const text = `# Travel Policy\n\n## Mileage\n\nBusiness mileage in your own car is reimbursed at ${rate} per mile.\n`;
  return { files: { 'travel.md': text }, question: 'What is the mileage rate for my own car?', says: rate };
}

export const SICK_LEAVE: Policy = {
  files: {
    'sick-leave.md': '# Sick Leave Policy\n\n## Entitlement\n\nYou have 12 days of paid sick leave each year.\n',
  },
  question: 'How many days of paid sick leave do I get each year?',
  says: '12 days',
};

export const PASSWORDS: Policy = {
  files: { 'passwords.md': '# Password Policy\n\n## Length\n\nA password must be at least 14 characters long.\n' },
  question: 'How many characters long must a password be?',
  says: '14 characters',
};

/** A policy with enough chunks that a test can act while it is being embedded. */
export function padded({ files, ...rest }: Policy, sections = 40): Policy {
  const filler = (number: number): string =>
    `\n## Storeroom ${number}\n\n${`Shelf ${number} of the storeroom holds paper, toner and spare chairs for the building. `.repeat(6)}\n`;
  const padding = Array.from({ length: sections }, (_, number) => filler(number)).join('');
  return { ...rest, files: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text + padding])) };
}

export async function expectAnswer(page: Page, { question, says }: Omit<Policy, 'files'>): Promise<void> {
  const { status, text } = await ask(page, question);
  expect({ status, text }).toEqual({ status: 'answered', text: expect.stringContaining(says) });
}

export async function expectRefusal(page: Page, { question, says }: Policy): Promise<void> {
  const { status, text } = await ask(page, question);
  expect({ status, text }).toEqual({ status: 'refused', text: expect.not.stringContaining(says) });
}

export async function waitForNotice(page: Page, text: RegExp): Promise<void> {
  await page.locator('[data-notice]').filter({ hasText: text }).first().waitFor({ timeout: PATIENCE });
}

export async function goTo(page: Page, view: '' | 'library' | 'privacy' | 'threads'): Promise<void> {
  await page.evaluate((hash) => (location.hash = hash), `#/${view}`);
}

export function storedKeys(page: Page, table: string): Promise<unknown[]> {
  return stored(page, table, 'getAllKeys');
}

/** A name for the test's own server, under which it is no secure context. */
export const INTRANET = 'intranet.test';

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

export async function newVisitor(): Promise<BrowserContext> {
  browser ??= launchBrowser([`--host-resolver-rules=MAP ${INTRANET} 127.0.0.1`, '--no-proxy-server']);
  const context = await (await browser).newContext();
  onTestFinished(() => context.close());
  return context;
}

export async function newHost(files: Files): Promise<Host> {
  const host = await hostSite(files);
  onTestFinished(() => host.close());
  return host;
}

export async function newFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'proviso-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export async function openProfile(folder: string): Promise<BrowserContext> {
  const context = await launchProfile(folder);
  onTestFinished(() => context.close());
  return context;
}
