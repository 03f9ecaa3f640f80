import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchProfile } from '../tests/support/browser.ts';
import { openTab } from '../tests/support/page.ts';

declare global {
  interface Window {
    longestTask: number;
  }
}

/** Starts a browser on a profile, runs `task` in one tab, and closes the browser. */
export async function inBrowser<Result>(
  profile: string,
  url: string,
  task: (page: Page) => Promise<Result>,
): Promise<Result> {
  const context = await launchProfile(profile);
  try {
    return await task(await openTab(context, url));
  } finally {
    await context.close();
  }
}

/** Gives its result and the longest task on the main thread meanwhile, in milliseconds. Chromium reports none under 50. */
export async function longestTaskDuring<Result>(page: Page, task: () => Promise<Result>): Promise<[Result, number]> {
  await page.evaluate(() => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
      window.longestTask = Math.max(window.longestTask, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: 'longtask' });
  });
  return [await task(), await page.evaluate(() => window.longestTask)];
}

/** What IndexedDB takes on disk, once the browser has closed. The models are elsewhere. */
export function databaseBytes(profile: string): number {
  const paths = readdirSync(profile, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.includes('IndexedDB'),
  );
  return paths
    .map((path) => statSync(join(profile, path)))
    .reduce((sum, found) => sum + (found.isFile() ? found.size : 0), 0);
}

/** The resident size of the largest renderer, which holds the tab and all its workers. It needs `ps`. */
export async function residentBytes(page: Page): Promise<number> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return 1024 * Math.max(...kilobytes.trim().split(/\s+/).map(Number));
}
