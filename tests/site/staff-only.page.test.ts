import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { assembleSite } from '../../src/node/site/assemble.ts';
import { SUB_PATH } from '../support/host.ts';
import { addFiles, ask, press, visit, waitUntilOffline, waitUntilReady } from '../support/page.ts';
import { packOf, publishedSite } from '../support/sites.ts';
import { expectAnswer, mileage, newHost, newVisitor, SICK_LEAVE } from './stage.ts';

const [FIRST, SECOND] = ['violet anchor meadow kettle plinth', 'walnut harbour gravel signal tapestry'];

async function unlock(page: Page, passphrase: string): Promise<void> {
  await page.getByLabel('Passphrase').fill(passphrase);
  await press(page, 'Unlock');
}

async function reload(page: Page): Promise<void> {
  await page.reload();
  await waitUntilReady(page);
}

async function expectLocked(page: Page): Promise<void> {
  const { status, text } = await ask(page, mileage().question);
  expect({ status, text }).toEqual({
    status: expect.not.stringMatching('answered'),
    text: expect.stringContaining('locked'),
  });
}

test('a locked site opens with its passphrase, offline too, until the passphrase changes', async () => {
  const pack = await packOf({ ...mileage().files, 'proviso.json': '{"title": "Quillfeather"}' });
  const site = await assembleSite({ pack, passphrase: FIRST });
  const telling = [...site].filter(([, bytes]) =>
    ['Quillfeather', 'travel.md'].some((text) => Buffer.from(bytes).includes(text)),
  );
  expect(telling.map(([path]) => path)).toEqual([]);
  const host = await newHost(site);
  const page = await visit(await newVisitor(), host.url);
  await expectLocked(page);
  await unlock(page, SECOND);
  await page.getByText('That passphrase does not fit').waitFor();
  await unlock(page, FIRST);
  await expectAnswer(page, mileage());
  await waitUntilOffline(page);

  host.fault = (_, response) => Boolean(response.destroy());
  await reload(page);
  await expectAnswer(page, mileage());
  expect(await page.title()).toBe('Quillfeather');

  host.fault = undefined;
  host.sites.set(SUB_PATH, await assembleSite({ pack, passphrase: SECOND }));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await Promise.all([page.waitForEvent('load'), press(page, 'Update now')]);
  await expectLocked(page);
  await unlock(page, SECOND);
  await expectAnswer(page, mileage());
});

test("a host's refusal takes the policies away until it lets the visitor in, and leaves their own files", async () => {
  const host = await newHost(await publishedSite(mileage().files));
  const page = await visit(await newVisitor(), host.url);
  await addFiles(page, SICK_LEAVE.files);
  await waitUntilOffline(page);

  host.fault = (_, response) => Boolean(response.writeHead(403).end());
  await reload(page);
  await expectLocked(page);
  host.fault = (_, response) => Boolean(response.destroy());
  await reload(page);
  await expectLocked(page);
  await expectAnswer(page, SICK_LEAVE);
  expect(await page.getByText('Ready offline').count()).toBe(0);
  const stored = await page.evaluate(async () =>
    (await (await caches.open(`proviso:${location.pathname}:files`)).keys()).map(({ url }) => url),
  );
  expect(stored.filter((url) => url.includes('/packs/'))).toEqual([]);

  host.fault = undefined;
  await page.getByRole('link', { name: 'Sign in' }).click();
  await waitUntilOffline(page);
  await expectAnswer(page, mileage());
  expect(host.requests.map(({ path }) => path)).toContain(`${SUB_PATH}sign-in.html`);
});
