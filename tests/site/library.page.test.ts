import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { readPack } from '../../src/core/packs/pack.ts';
import { addFiles, ask, chooseFiles, PATIENCE, visit, waitUntilReady, watchForeignRequests } from '../support/page.ts';
import { emptySite, publishedSite } from '../support/sites.ts';
import {
  expectAnswer,
  expectRefusal,
  goTo,
  mileage,
  newHost,
  newVisitor,
  padded,
  PASSWORDS,
  SICK_LEAVE,
  storedKeys,
  waitForNotice,
} from './stage.ts';

test('a newcomer adds files, gets a cited answer and a refusal, reloads and asks again, all on one origin', async () => {
  const host = await newHost(await emptySite());
  const visitor = await newVisitor();
  const foreign = watchForeignRequests(visitor, host.origin);
  const page = await visit(visitor, host.url);
  const tracker = { 'tracker.md': '# Logo\n\n![logo](https://images.example/logo.png) The logo is always green.' };
  await addFiles(page, { ...mileage().files, ...SICK_LEAVE.files, ...tracker, 'broken.pdf': 'not a PDF' });
  await waitForNotice(page, /broken\.pdf/);

  const { status, text } = await ask(page, SICK_LEAVE.question);
  expect(status).toBe('answered');
  expect(text).toContain('You have 12 days of paid sick leave each year.');
  expect(text).toContain('sick-leave.md');
  expect((await ask(page, 'What is the capital of Australia?')).status).toBe('refused');

  const workers: Promise<string>[] = [];
  page.on('worker', (worker) => workers.push(worker.evaluate(() => self.name).catch(() => '')));
  await page.reload();
  await waitUntilReady(page);
  await expectAnswer(page, mileage());
  // Nothing is embedded without being read first.
  const names = (await Promise.all(workers)).join();
  expect(names).toContain('engine');
  expect(names).not.toContain('reader');

  await goTo(page, 'library');
  await page.getByRole('button', { name: 'Remove Sick Leave Policy' }).click();
  await page.getByRole('button', { name: 'Undo' }).waitFor();
  await goTo(page, '');
  await expectRefusal(page, SICK_LEAVE);
  expect(await storedKeys(page, 'originals')).toEqual(['tracker.md', 'travel.md']);
  expect(foreign).toEqual([]);
});

test('a document answers while it is being indexed, and cancelling leaves nothing of it', async () => {
  const host = await newHost(await emptySite());
  const page = await visit(await newVisitor(), host.url);
  await chooseFiles(page, padded(PASSWORDS, 1500).files);
  await page.getByText(/of 1,50\d passages/).waitFor();
  await expectAnswer(page, PASSWORDS);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await waitUntilReady(page);
  expect([await storedKeys(page, 'hashes'), await storedKeys(page, 'waiting')]).toEqual([[], []]);
  await expectRefusal(page, PASSWORDS);
});

test("a library travels as one file, with the publisher's documents and the user's", async () => {
  const host = await newHost(await publishedSite(mileage().files));
  host.sites.set('/empty/', await emptySite());
  const visitor = await newVisitor();
  const page = await visit(visitor, host.url);
  await addFiles(page, SICK_LEAVE.files);
  await goTo(page, 'library');
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: PATIENCE }),
    page.getByRole('button', { name: 'Export library' }).click(),
  ]);
  const pack = await readFile(await download.path());
  const originals = readPack(pack).documents.map(({ file, original }) => [file, Buffer.from(original).toString()]);
  expect(Object.fromEntries(originals)).toEqual({ ...mileage().files, ...SICK_LEAVE.files });
  await page.close();

  const other = await visit(visitor, `${host.origin}/empty/`);
  await addFiles(other, { 'cut.proviso': pack.subarray(0, pack.length / 2) });
  await waitForNotice(other, /The pack is damaged/);
  expect(await storedKeys(other, 'hashes')).toEqual([]);
  await addFiles(other, { [download.suggestedFilename()]: pack });
  await expectAnswer(other, mileage());
  expect(await storedKeys(other, 'hashes')).toEqual(['sick-leave.md', 'travel.md']);
});
