import { randomBytes } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WEIGHTS } from '../support/host.ts';
import { addFiles, openTab, PATIENCE, press, visit, waitUntilOffline, waitUntilReady } from '../support/page.ts';
import { publishedSite } from '../support/sites.ts';
import {
  expectAnswer,
  goTo,
  mileage,
  newFolder,
  newHost,
  newVisitor,
  openProfile,
  PASSWORDS,
  SICK_LEAVE,
  storedKeys,
  waitForNotice,
} from './stage.ts';

test('with storage full it still answers, names what it could not keep, and recovers when there is room', async () => {
  const host = await newHost(await publishedSite(mileage().files));
  const visitor = await openProfile(await newFolder());
  const session = await visitor.newCDPSession(await visitor.newPage());
  await session.send('Storage.overrideQuotaForOrigin', { origin: host.origin, quotaSize: 8e6 });
  const page = await visit(visitor, host.url);
  await waitForNotice(page, /will not work offline yet\. The browser's storage is full/);
  expect(await page.getByText('Ready offline').count()).toBe(0);

  // Random, so that the browser cannot compress it to fit.
  const heavy = {
    'heavy.html': `<p>${Object.values(PASSWORDS.files)}</p><script>${randomBytes(12e6).toString('base64')}</script>`,
  };
  await addFiles(page, { ...SICK_LEAVE.files, ...heavy });
  await waitForNotice(page, /heavy\.html was not added\.\s+The browser's storage is full/);
  expect([await storedKeys(page, 'hashes'), await storedKeys(page, 'originals')]).toEqual([
    ['sick-leave.md'],
    ['sick-leave.md'],
  ]);
  await expectAnswer(page, SICK_LEAVE);

  await session.send('Storage.overrideQuotaForOrigin', { origin: host.origin });
  await press(page, 'Try again');
  await waitUntilOffline(page);
  expect(host.requests.filter(({ path }) => WEIGHTS.test(path))).toHaveLength(2);
});

test('with storage forbidden it works in memory, and says so', async () => {
  const host = await newHost(await publishedSite(mileage().files));
  const profile = await newFolder();
  await mkdir(join(profile, 'Default'));
  const blockSiteData = { profile: { default_content_setting_values: { cookies: 2 } } };
  await writeFile(join(profile, 'Default', 'Preferences'), JSON.stringify(blockSiteData));
  const page = await visit(await openProfile(profile), host.url);
  await waitForNotice(page, /storage is unavailable.*kept in memory/);
  await addFiles(page, SICK_LEAVE.files);
  await expectAnswer(page, SICK_LEAVE);
  await expectAnswer(page, mileage());
  expect(await page.getByText('Ready offline').count()).toBe(0);
});

test('after eviction it stores the site again, and says what became of the documents', async () => {
  const host = await newHost(await publishedSite(mileage().files));
  const visitor = await newVisitor();
  await visitor.addInitScript(() => {
    const { storage } = navigator;
    const persist = storage?.persist.bind(storage);
    if (storage) storage.persist = () => (Object.assign(window, { askedToPersist: true }), persist());
  });
  const page = await visit(visitor, host.url);
  await addFiles(page, SICK_LEAVE.files);
  await waitUntilOffline(page);
  expect(await page.evaluate('window.askedToPersist')).toBe(true);
  const session = await visitor.newCDPSession(await visitor.newPage());
  const evict = () =>
    session.send('Storage.clearDataForOrigin', {
      origin: host.origin,
      storageTypes: 'indexeddb,cache_storage,service_workers',
    });
  const modelDownloads = () => host.requests.filter(({ path }) => WEIGHTS.test(path)).length;

  await evict();
  await waitForNotice(page, /only until this tab closes/);
  await expectAnswer(page, SICK_LEAVE);
  await expect.poll(modelDownloads, { timeout: PATIENCE }).toBe(4);
  await waitUntilOffline(page);
  await goTo(page, 'library');
  await Promise.all([page.waitForEvent('download'), press(page, 'Export library')]);
  await addFiles(page, PASSWORDS.files);
  expect(await storedKeys(page, 'hashes')).toEqual(['passwords.md']);
  await page.close();

  await evict();
  const later = await openTab(visitor, host.url);
  await waitForNotice(later, /cleared this site's storage since your last visit/);
  await waitUntilReady(later);
  await expectAnswer(later, mileage());
  await waitUntilOffline(later);
});
