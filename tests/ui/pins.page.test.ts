import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { proviso } from '../cli/handbook.ts';
import { newHost, newVisitor } from '../site/stage.ts';
import { temporaryFolder } from '../support/folders.ts';
import { SUB_PATH } from '../support/host.ts';
import { ask, outcomeOf, press, visit } from '../support/page.ts';
import { publishedSite } from '../support/sites.ts';
import { goTo } from './session.ts';

// No model can know what the staff call this allowance, so the question is a miss for any of them.
const QUESTION = 'What is the Bluebird scheme?';
const CLAUSE = 'Each team may spend $40 a head on a meal together every quarter.';
const policy = (clause: string): string =>
  `# Expenses Policy\n\n## Teams\n\n${clause}\n\n## Mileage\n\nMileage is reimbursed at $0.60 per mile.\n`;

test('a miss is reported, pinned and released, and a change to its clause stops the next release', async () => {
  const settings = { help: 'Write to people@example.com.', exclude: ['Private/'] };
  const docs = temporaryFolder({
    'expenses.md': policy(CLAUSE),
    'Private/pay.md': '# Pay\n\nPay bands are secret.',
    'proviso.json': JSON.stringify(settings),
  });
  const host = await newHost(await publishedSite(docs));
  const page = await visit(await newVisitor(), host.url);

  const miss = await ask(page, QUESTION);
  expect(miss.status).toBe('refused');
  await press(miss.article, 'Ask…');
  const link = new URL((await page.getByRole('link', { name: 'Open in your mail program' }).getAttribute('href'))!);
  expect(link.pathname).toBe('people@example.com');
  await press(page.getByRole('dialog'), 'Close');

  await goTo(page, 'Library');
  await page.getByRole('link', { name: 'Pins' }).click();
  await page.getByLabel('Paste the messages').fill(link.searchParams.get('body')!);
  await press(page, 'List them');
  await press(page.getByRole('listitem').filter({ hasText: QUESTION }), 'Find the clause');
  await outcomeOf(page.locator('article[data-status]'));
  await goTo(page, 'Library');
  await page
    .getByRole('button', { name: /^Expenses Policy/ })
    .first()
    .press('Enter');
  await press(page, `This clause answers it: ${CLAUSE}`);
  await page.getByText('Pinned. In this browser').first().waitFor();
  await goTo(page, 'Questions');
  expect(await ask(page, QUESTION)).toMatchObject({
    status: 'answered',
    text: expect.stringContaining('Chosen by you'),
  });

  await goTo(page, 'Library');
  await page.getByRole('link', { name: 'Pins' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByLabel('Add to your proviso.json').setInputFiles(join(docs, 'proviso.json')),
  ]);
  await download.saveAs(join(docs, 'proviso.json'));
  expect(JSON.parse(readFileSync(join(docs, 'proviso.json'), 'utf8'))).toEqual({
    ...settings,
    answers: [{ questions: [QUESTION], file: 'expenses.md', quote: CLAUSE }],
  });

  await goTo(page, 'Privacy');
  await press(page, 'Erase everything');
  await press(page, 'Erase');
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage)), { timeout: 60_000 }).toEqual([]);
  await page.close();

  host.sites.set(SUB_PATH, await publishedSite(docs));
  const { status, text } = await ask(await visit(await newVisitor(), host.url), 'tell me what the bluebird scheme is');
  expect(status).toBe('answered');
  expect(text).toContain(CLAUSE);
  expect(text).toContain('Chosen by the publisher');

  const changed = CLAUSE.replace('$40', '$25');
  writeFileSync(join(docs, 'expenses.md'), policy(changed));
  const elsewhere = temporaryFolder({ 'questions.csv': 'question,must not say\nWhat is the mileage rate?,$0.45\n' });
  const stopped = { status: 1, stderr: expect.stringContaining(`In its place (expenses.md, Teams): ${changed}`) };
  expect(await proviso(['publish', '--docs', docs, '--out', join(elsewhere, 'site')])).toMatchObject(stopped);
  expect(await proviso(['check', '--docs', docs, '--questions', join(elsewhere, 'questions.csv')])).toMatchObject({
    ...stopped,
    stdout: expect.stringContaining('1 passed, 0 failed'),
  });
}, 600_000);
