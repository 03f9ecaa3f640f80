import type { Locator } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { sheetRow, STYLE, workbookFile } from '../../src/core/formats/testing/office-files.ts';
import { lines, pdfFile } from '../../src/core/formats/testing/pdf-file.ts';
import { CHARACTER_MAPS_FILE, RECOGNITION_FILES } from '../../src/core/packs/site.ts';
import { hostSite, type Host } from '../support/host.ts';
import { japanesePdf } from '../support/japanese-pdf.ts';
import { addFiles, ask, chooseFiles, visit, waitUntilOffline, waitUntilReady } from '../support/page.ts';
import { scanned } from '../support/scanner.ts';
import { emptySite, publishedSite } from '../support/sites.ts';
import { button, newThread, openSession, shows } from './session.ts';

// The session fails if any request goes to another origin.
const session = openSession(emptySite);
const QUESTION = 'How much can I spend on a hotel room per night?';
const scan = scanned(
  pdfFile([
    lines(72, 80, ['Travel Policy'], { size: 22, isBold: true }) +
      lines(72, 130, ['Hotels'], { isBold: true }) +
      lines(72, 150, ['You may spend up to $180 a night on a hotel room.']) +
      lines(72, 400, ['Trains'], { isBold: true }) +
      lines(72, 420, ['Book a standard seat on every train.']),
  ]),
);

const asked = ({ requests }: Host, files: string) => requests.some(({ path }) => path.includes(files));

async function expectMarkedClause(article: Locator) {
  await button(article, /^Source 1/).click();
  const box = article
    .page()
    .getByRole('img', { name: /^Page 1/ })
    .locator('.box')
    .first();
  const [left, top] = await box.evaluate(({ style }) => [style.left, style.top].map(parseFloat));
  expect([left / 100, top / 100]).toEqual([expect.closeTo(72 / 612, 1), expect.closeTo(140 / 792, 1)]);
  await article.page().keyboard.press('Escape');
}

test('a scan is recognised on the device, can be cancelled, and is marked where it answers', async () => {
  const { page, host } = session;
  await waitUntilOffline(page);
  expect(asked(host, RECOGNITION_FILES)).toBe(false);

  // The English data is held back, so that recognition cannot end before it is cancelled.
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  host.fault = (request, response, bytes) =>
    !!request.url?.endsWith('.traineddata') && !!held.then(() => response.end(bytes));
  await chooseFiles(page, { 'travel.pdf': await scan });
  await shows(page.locator('p'), 'Recognising page 1 of 1');
  await button(page, 'Cancel').click();
  await waitUntilReady(page);
  release();
  expect((await ask(page, QUESTION)).text).toContain('There are no documents yet');

  await addFiles(page, { 'travel.pdf': await scan });
  const { status, text, article } = await ask(page, QUESTION);
  expect({ status, text }).toEqual({ status: 'answered', text: expect.stringContaining('$180') });
  expect(text).toContain('was recognised from a scan');
  await expectMarkedClause(article);
});

test('a workbook answers with its sheet, and a PDF that needs a character map is read', async () => {
  const { page, host } = session;
  expect(asked(host, CHARACTER_MAPS_FILE)).toBe(false);
  const rows = [
    sheetRow([
      ['Vehicle', STYLE.bold],
      ['Mileage rate per mile', STYLE.bold],
    ]),
    sheetRow(['Car', [0.45, STYLE.pounds]]),
    sheetRow(['Bicycle', [0.2, STYLE.pounds]]),
  ];
  await addFiles(page, {
    'rates.xlsx': workbookFile([{ name: 'Mileage', rows }]),
    'kitei.pdf': await japanesePdf('タクシーの利用は事前に承認を得ること。'),
  });
  await newThread(page);
  expect((await ask(page, 'What is the mileage rate for a bicycle?')).text).toMatch(
    /Mileage[^]*£0\.20|£0\.20[^]*Sheet/,
  );
  await newThread(page);
  expect((await ask(page, 'タクシー')).text).toContain('事前に承認を得ること');
});

test('a visitor to a published scan downloads no recognition', async () => {
  const host = await hostSite(await publishedSite({ 'travel.pdf': await scan }));
  const context = await session.page.context().browser().newContext();
  onTestFinished(async () => void (await Promise.all([context.close(), host.close()])));
  const page = await visit(context, host.url);
  const { text, article } = await ask(page, QUESTION);
  expect(text).toMatch(/\$180[^]*recognised from a scan/);
  await expectMarkedClause(article);
  await waitUntilOffline(page);
  expect(asked(host, RECOGNITION_FILES)).toBe(false);
});
