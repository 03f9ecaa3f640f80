import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { WEIGHTS } from '../support/host.ts';
import { addFiles, chooseFiles, outcomeOf, PATIENCE, submit, visit, waitUntilReady } from '../support/page.ts';
import { emptySite } from '../support/sites.ts';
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
} from './stage.ts';

test('indexing that a closed tab left is finished by the next', async () => {
  const host = await newHost(await emptySite());
  const visitor = await newVisitor();
  const page = await visit(visitor, host.url);
  await addFiles(page, mileage().files);
  await chooseFiles(page, { ...padded(SICK_LEAVE, 60).files, ...PASSWORDS.files });
  await expect
    .poll(() => storedKeys(page, 'waiting'), { timeout: PATIENCE })
    .toEqual(['passwords.md', 'sick-leave.md']);
  await page.close();

  const next = await visit(visitor, host.url);
  await expect.poll(() => storedKeys(next, 'waiting'), { timeout: PATIENCE }).toEqual([]);
  expect(await storedKeys(next, 'hashes')).toEqual(['passwords.md', 'sick-leave.md', 'travel.md']);
  await expectAnswer(next, SICK_LEAVE);
});

test("two tabs add files at once, and each answers from the other's and forgets what it removes", async () => {
  const host = await newHost(await emptySite());
  const visitor = await newVisitor();
  const [left, right] = await Promise.all([visit(visitor, host.url), visit(visitor, host.url)]);
  expect(host.requests.filter(({ path }) => WEIGHTS.test(path))).toHaveLength(2);
  await Promise.all([
    addFiles(left, { ...padded(SICK_LEAVE, 10).files, ...mileage().files }),
    addFiles(right, { ...padded(PASSWORDS, 10).files, ...mileage().files }),
  ]);
  await expectAnswer(left, PASSWORDS);
  await expectAnswer(right, SICK_LEAVE);
  expect(await storedKeys(left, 'documents')).toEqual(['passwords.md', 'sick-leave.md', 'travel.md']);

  await goTo(right, 'threads');
  await right.getByRole('link', { name: PASSWORDS.question }).click();
  await expectAnswer(right, mileage());
  await left.locator('article', { hasText: mileage().says }).waitFor();

  await goTo(left, 'library');
  await left.getByRole('button', { name: 'Remove Travel Policy' }).click();
  await left.getByRole('button', { name: 'Undo' }).waitFor();
  await expectRefusal(right, mileage());
});

/** Ends the workers of one role with no error event, as the browser does. */
async function kill(page: Page, role: string): Promise<void> {
  const roles = await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.name).catch(() => '')));
  const doomed = page.workers().filter((_, index) => roles[index]?.includes(role));
  expect(doomed.length).toBeGreaterThan(0);
  await Promise.all(doomed.map((worker) => worker.evaluate(() => self.close()).catch(() => {})));
}

test('a worker that dies is replaced, and the indexing and the question that it held still finish', async () => {
  const host = await newHost(await emptySite());
  const page = await visit(await newVisitor(), host.url);
  // The question is about a stored document: the new worker need not have read the other one again by then.
  await addFiles(page, SICK_LEAVE.files);
  await chooseFiles(page, padded(PASSWORDS, 60).files);
  await page.getByText(/of 6\d passages/).waitFor();
  await kill(page, 'models');
  const article = await submit(page, SICK_LEAVE.question);
  await kill(page, 'engine');
  expect(await outcomeOf(article)).toMatchObject({
    status: 'answered',
    text: expect.stringContaining(SICK_LEAVE.says),
  });
  await waitUntilReady(page);
  expect(await storedKeys(page, 'hashes')).toEqual(['passwords.md', 'sick-leave.md']);

  await kill(page, 'models');
  await expectAnswer(page, PASSWORDS);
});
