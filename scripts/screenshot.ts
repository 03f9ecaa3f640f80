// Makes docs/screenshot.png from the real page, models and samples.
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { packageRoot } from '../src/node/folders.ts';
import { launchBrowser } from '../tests/support/browser.ts';
import { hostSite } from '../tests/support/host.ts';
import setup from '../tests/support/page-setup.ts';
import { ask, visit, waitUntilOffline, waitUntilReady } from '../tests/support/page.ts';
import { publishedSite } from '../tests/support/sites.ts';

async function askFor(page: Page, question: string, wanted: string): Promise<Locator> {
  const { article, status } = await ask(page, question);
  if (status !== wanted) throw new Error(`"${question}" was ${status}, not ${wanted}, so no screenshot was made.`);
  return article;
}

await setup();
const host = await hostSite(await publishedSite());
const browser = await launchBrowser();
try {
  const context = await browser.newContext({ viewport: { width: 1280, height: 840 }, deviceScaleFactor: 2 });
  const page = await visit(context, host.url);

  // The picture is of a later visit, without what the page says only once.
  await askFor(page, 'What is the hotel limit in London?', 'answered');
  await page.getByRole('button', { name: 'New thread' }).click();
  await waitUntilOffline(page);
  await page.reload();
  await waitUntilReady(page);
  await waitUntilOffline(page);

  const answer = await askFor(page, 'How many unused PTO days can I carry into next year?', 'answered');
  await askFor(page, 'Does the company pay for pet insurance?', 'refused');
  await answer.getByRole('button', { name: /^Source 1/ }).click();
  await page.locator('dialog mark').first().waitFor();
  await page.locator('main').evaluate((main) => main.scrollTo(0, 0));
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(packageRoot(), 'docs', 'screenshot.png') });
} finally {
  await browser.close();
  await host.close();
}
