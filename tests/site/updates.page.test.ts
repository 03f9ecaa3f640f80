import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { SUB_PATH } from '../support/host.ts';
import { addFiles, openTab, PATIENCE, visit, waitUntilOffline, waitUntilReady } from '../support/page.ts';
import { publishedSite } from '../support/sites.ts';
import {
  expectAnswer,
  expectRefusal,
  mileage,
  newHost,
  newVisitor,
  PASSWORDS,
  SICK_LEAVE,
  storedKeys,
} from './stage.ts';

/** Has the browser look for an update, and gives how its installation ended. */
function lookForUpdate(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting!;
    while (worker.state === 'installing') await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state;
  });
}

function storedPacks(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const keys = await (await caches.open(`proviso:${location.pathname}:files`)).keys();
    // Each is stored in three pieces.
    return keys.filter(({ url }) => url.includes('/packs/')).length / 3;
  });
}

test("an update arrives whole or not at all, under an open tab, and leaves the user's things alone", async () => {
  const host = await newHost(await publishedSite({ ...mileage('$0.45').files, ...PASSWORDS.files }));
  const visitor = await newVisitor();
  const page = await visit(visitor, host.url);
  await addFiles(page, SICK_LEAVE.files);
  await expectAnswer(page, mileage('$0.45'));
  await waitUntilOffline(page);

  host.sites.set(SUB_PATH, await publishedSite(mileage('$0.60').files));
  host.requests.length = 0;
  host.fault = (request, response) => Boolean(request.url?.endsWith('.proviso') && response.writeHead(404).end());
  expect(await lookForUpdate(page)).toBe('redundant');
  expect(await page.getByRole('button', { name: 'Update now' }).count()).toBe(0);

  host.fault = undefined;
  expect(await lookForUpdate(page)).toBe('installed');
  await page.getByRole('button', { name: 'Update now' }).waitFor();
  const fetched = new Set(host.requests.map(({ path }) => path.slice(SUB_PATH.length).split('/')[0]));
  expect([...fetched].sort()).toEqual(['packs', 'sw.js']);
  await host.close();

  // A tab that is only now opened goes to the new version unasked. The old one carries on as it was.
  const newTab = await openTab(visitor, host.url);
  const howLoaded = () => performance.getEntriesByType('navigation')[0].toJSON().type;
  await expect.poll(() => newTab.evaluate(howLoaded).catch(() => 'loading'), { timeout: PATIENCE }).toBe('reload');
  await waitUntilReady(newTab);
  await expectAnswer(newTab, mileage('$0.60'));
  await newTab.close();
  await expectAnswer(page, PASSWORDS);
  expect(await storedPacks(page)).toBe(2);

  const box = page.getByRole('textbox', { name: 'Ask a question' });
  await box.fill('Half a quest');
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Update now' }).click()]);
  await waitUntilReady(page);
  expect(await box.inputValue()).toBe('Half a quest');
  await page.locator('article', { hasText: '$0.45' }).waitFor();
  await expectAnswer(page, SICK_LEAVE);
  await expectRefusal(page, PASSWORDS);
  expect(await storedKeys(page, 'hashes')).toEqual(['sick-leave.md']);
  await expect.poll(() => storedPacks(page), { timeout: PATIENCE }).toBe(1);
});
