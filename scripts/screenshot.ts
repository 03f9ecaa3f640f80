// Makes docs/screenshot.png from the real page, models and samples.
import { join } from 'node:path';
import { packageRoot } from '../src/node/folders.ts';
import { launchBrowser } from '../tests/support/browser.ts';
import { hostSite } from '../tests/support/host.ts';
import setup from '../tests/support/page-setup.ts';
import { ask, visit, waitUntilOffline } from '../tests/support/page.ts';
import { publishedSite } from '../tests/support/sites.ts';

const ANSWERED = 'How many unused PTO days can I carry into next year?';

await setup();
const host = await hostSite(await publishedSite());
const browser = await launchBrowser();
try {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 760 },
    deviceScaleFactor: 2,
    colorScheme: 'light',
  });
  const page = await visit(context, host.url);
  await waitUntilOffline(page);
  const { article, status } = await ask(page, ANSWERED);
  if (status !== 'answered') throw new Error(`"${ANSWERED}" was ${status}, so no screenshot was made.`);
  await article.getByRole('button', { name: /^Source 1/ }).click();
  await page.locator('dialog mark').first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(packageRoot(), 'docs', 'screenshot.png') });
} finally {
  await browser.close();
  await host.close();
}
