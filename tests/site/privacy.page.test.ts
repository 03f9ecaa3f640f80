import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { SUB_PATH } from '../support/host.ts';
import { addFiles, PATIENCE, visit, waitUntilOffline } from '../support/page.ts';
import { publishedSite } from '../support/sites.ts';
import { expectAnswer, expectRefusal, goTo, mileage, newHost, newVisitor, PASSWORDS, SICK_LEAVE } from './stage.ts';

const tryToReach = (url: string): Promise<boolean> =>
  fetch(url, { mode: 'no-cors' }).then(
    () => true,
    () => false,
  );

test('from the first visit, neither the page nor any worker can reach another origin', async () => {
  const host = await newHost(await publishedSite(mileage().files));
  const elsewhere = await newHost(new Map());
  // With the service worker missing, the page's own policy is all that binds them.
  host.fault = (request, response) => Boolean(request.url?.endsWith('/sw.js') && response.writeHead(404).end());
  const page = await visit(await newVisitor(), host.url);
  await expectAnswer(page, mileage());

  const names = await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.name)));
  expect(names.toSorted().join()).toMatch(/engine.*models/);
  for (const scope of [page, ...page.workers()] as Pick<Page, 'evaluate'>[]) {
    expect(await scope.evaluate(tryToReach, `${host.url}icon.svg`)).toBe(true);
    expect(await scope.evaluate(tryToReach, elsewhere.url)).toBe(false);
  }
  expect(elsewhere.requests).toEqual([]);
  expect(await page.getByText('Ready offline').count()).toBe(0);
});

async function everythingStored(page: Page): Promise<string[]> {
  const names = await page.evaluate(async () => [
    ...(await indexedDB.databases()).map(({ name }) => name ?? ''),
    ...(await caches.keys()),
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
    ...(await navigator.serviceWorker.getRegistrations()).map(({ scope }) => `worker:${new URL(scope).pathname}:`),
  ]);
  return names.sort();
}

test('two sites on one origin keep apart, and erasing one, in all its tabs, leaves the other whole', async () => {
  const host = await newHost(await publishedSite(mileage('$0.60').files));
  // One inside the other's path is the hardest case.
  const innerPath = `${SUB_PATH}sales/`;
  host.sites.set(innerPath, await publishedSite(mileage('$0.45').files));
  const visitor = await newVisitor();
  const outer = await visit(visitor, host.url);
  await addFiles(outer, SICK_LEAVE.files);
  await expectAnswer(outer, mileage('$0.60'));
  const inner = await visit(visitor, host.origin + innerPath);
  await addFiles(inner, PASSWORDS.files);
  await expectRefusal(inner, SICK_LEAVE);
  const secondTab = await visit(visitor, host.url);
  await expectRefusal(secondTab, PASSWORDS);
  for (const tab of [outer, inner, secondTab]) await waitUntilOffline(tab);

  const before = await everythingStored(inner);
  await goTo(outer, 'privacy');
  await outer.getByRole('button', { name: 'Erase everything' }).click();
  await outer.getByRole('button', { name: 'Erase', exact: true }).click();
  for (const tab of [outer, secondTab]) {
    await tab.getByText('Everything is erased').waitFor();
    expect((await everythingStored(tab)).filter((name) => !name.includes(`:${innerPath}:`))).toEqual([]);
  }
  expect(await everythingStored(inner)).toEqual(before.filter((name) => !name.includes(`:${SUB_PATH}:`)));

  await host.close();
  await inner.reload();
  await expectAnswer(inner, mileage('$0.45'));
  await expectAnswer(inner, PASSWORDS);
});

test('erasing does not wait for an update that is being downloaded, and leaves none of it', async () => {
  const host = await newHost(await publishedSite(mileage('$0.60').files));
  const page = await visit(await newVisitor(), host.url);
  await waitUntilOffline(page);
  host.sites.set(SUB_PATH, await publishedSite(mileage('$0.45').files));
  const held = new Promise<void>((resolve) => {
    host.fault = ({ url }) => Boolean(url?.endsWith('.proviso') && (resolve(), true));
  });
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await held;
  await goTo(page, 'privacy');
  await page.getByRole('button', { name: 'Erase everything' }).click();
  await page.getByRole('button', { name: 'Erase', exact: true }).click();
  await page.getByText('Everything is erased').waitFor();
  await expect.poll(() => everythingStored(page), { timeout: PATIENCE }).toEqual([]);
  // A download that had only stalled would have been tried again.
  const pieces = host.requests.map(({ path }) => path).filter((path) => path.endsWith('.proviso'));
  expect(pieces).toEqual([...new Set(pieces)]);
});
