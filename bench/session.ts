import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { launchProfile } from '../tests/support/browser.ts';
import { openTab } from '../tests/support/page.ts';

declare global {
  interface Window {
    longestTask: number;
  }
}

/** A browser is busy with itself for a moment after it starts. */
const SETTLING_MILLISECONDS = 2000;

let claimedCores: number | undefined;

/** Has every page from now on take the machine for one with this many cores. */
export function claimCores(cores: number): void {
  claimedCores = cores;
}

/** Starts a browser on a profile, runs `task` in one tab, and closes the browser. `script` runs before the page's own. */
export async function inBrowser<Result>(
  profile: string,
  url: string,
  task: (page: Page) => Promise<Result>,
  script?: string,
): Promise<Result> {
  const context = await launchProfile(profile);
  try {
    if (script) await context.addInitScript(script);
    if (claimedCores)
      await context.addInitScript(
        `Object.defineProperty(navigator, 'hardwareConcurrency', { value: ${claimedCores} })`,
      );
    await setTimeout(SETTLING_MILLISECONDS);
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

/** Linux tells a process's own memory from the browser's code, which all tabs share. Elsewhere `ps` counts both. */
function kilobytesOf(id: number): number {
  if (process.platform !== 'linux')
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(id)], { encoding: 'utf8' }));
  const parts = readFileSync(`/proc/${id}/status`, 'utf8').matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm);
  return [...parts].reduce((sum, [, size]) => sum + Number(size), 0);
}

/** Of the largest renderer, which holds the tab and all its workers. */
export async function residentBytes(page: Page): Promise<number> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  return 1024 * Math.max(...ids.map(kilobytesOf));
}
