import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { sheetRow, workbookFile } from '../../src/core/formats/testing/office-files.ts';
import { openQuestionnaire } from '../../src/core/questionnaires/questionnaire.ts';
import { press } from '../support/page.ts';
import { publishedSite } from '../support/sites.ts';
import { goTo, openSession, shows } from './session.ts';

const POLICY = `# Security Policy

## Incidents

Customers are notified of a data breach within 4 hours.

## Backups

All backups are encrypted.

## Premises

A guard watches the loading bay at night.
`;
const session = openSession(() => publishedSite({ 'security.md': POLICY }));
const SENT = [
  ['Supplier review'],
  ['ID', 'Question', 'Answer'],
  ['1', 'Are customers notified of a data breach within 24 hours? If yes, describe.'],
  ['2', 'What is the capital of Australia?'],
  ['3', 'Are backups encrypted?'],
];

async function choose(name: string, rows: string[][]) {
  const buffer = Buffer.from(workbookFile([{ name: 'Security', rows: rows.map((row) => sheetRow(row)) }]));
  await session.page.getByLabel('Choose a questionnaire').setInputFiles({ name, mimeType: 'application/zip', buffer });
}

test('a workbook is filled, reviewed by keyboard over a reload, given back, remembered and erased', async () => {
  const { page } = session;
  const review = page.getByRole('region', { name: 'Review' });
  await goTo(page, 'Library');
  await page.getByRole('link', { name: 'Questionnaires' }).click();
  await choose('acme.xlsx', SENT);
  await shows(review, 'of 3 rows');
  await page.reload();
  await shows(review, '3 of 3 rows');

  await press(page, SENT[2][1]);
  await page.keyboard.press('s');
  await shows(page.locator('dialog mark'), 'within 4 hours');
  await page.keyboard.press('Escape');
  await page.keyboard.press('a');
  await shows(review.locator('[data-question]:focus'), 'Australia');
  await press(page, 'Choose a clause');
  await page.getByLabel('Look in').selectOption('security.md');
  await page.getByLabel('Words in the clause').fill('guard');
  await press(review.locator('li', { hasText: 'loading bay' }), 'Use this clause');
  await page.getByLabel('Your own words').pressSequentially('=See our guard');
  await page.keyboard.press('Control+Enter');
  await shows(review, '2 approved');
  const downloading = page.waitForEvent('download');
  await press(page, 'Download');
  const download = await downloading;
  const { sheets } = await openQuestionnaire(download.suggestedFilename(), await readFile(await download.path()));
  const cells = sheets[0].rows.map((row) => [...row.cells.values()].map(({ text }) => text));
  const source = (section: string) => `Security Policy > ${section} (security.md)`;
  expect(cells.map((row, at) => row.slice(0, SENT[at].length))).toEqual(SENT);
  expect(cells.slice(2).map((row) => row.slice(2))).toEqual([
    [
      expect.stringContaining('4 hours'),
      source('Incidents'),
      'found',
      'asks: within 24 hours; policy: within 4 hours',
      'approved',
    ],
    [expect.stringContaining('loading bay'), source('Premises'), 'found', '=See our guard', 'approved'],
    [expect.stringContaining('All backups are encrypted.'), source('Backups'), 'found'],
  ]);

  await page.reload();
  await shows(review, '2 approved');
  await choose('globex.xlsx', [['Question'], ['Which city is the capital of Australia?']]);
  await shows(review.locator('tbody', { hasText: 'approved before' }), 'loading bay');

  await goTo(page, 'Privacy');
  await press(page, 'Erase everything');
  await press(page, 'Erase');
  await expect.poll(() => page.evaluate(() => indexedDB.databases()), { timeout: 60_000 }).toEqual([]);
});
