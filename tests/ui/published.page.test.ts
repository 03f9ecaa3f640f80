import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { WEIGHTS } from '../support/host.ts';
import { ask, openTab, outcomeOf, press, submit, waitUntilReady } from '../support/page.ts';
import { publishedSite } from '../support/sites.ts';
import { button, goTo, newThread, openSession, shows } from './session.ts';

const session = openSession(publishedSite);
const HOTEL = 'What is the hotel limit in London?';
const clipboard = () => session.page.evaluate(() => navigator.clipboard.readText());

test('every suggested question gets an answer', async () => {
  const { page } = session;
  const questions = await page.locator('main li button').allInnerTexts();
  expect(questions.length).toBeGreaterThan(1);
  for (const question of questions) {
    await newThread(page);
    await button(page, question).click();
    expect.soft((await outcomeOf(page.locator('article'))).status, question).toBe('answered');
  }
});

test('an answer is copied and printed with its source, and its clause has a link', async () => {
  const { page } = session;
  await newThread(page);
  await ask(page, 'Hello');
  const { article } = await ask(page, 'How many days of paid sick leave do I get?');
  await button(article, 'Copy').click();
  await button(article, 'Copied').waitFor();
  expect(await clipboard()).toMatch(/12 days of paid sick leave[^]*\[1\] .*Sick leave.*people\/leave\.md/);

  await page.evaluate(() => void (window.print = () => {}));
  await button(article, 'Print').click();
  await page.emulateMedia({ media: 'print' });
  const printed = await page.locator('body').innerText();
  await page.emulateMedia({ media: null });
  expect(printed).toMatch(/12 days[^]*people\/leave\.md/);
  expect(printed).not.toMatch(/Hello|Add documents|How it got there|Privacy/);

  await button(article, /^Source 1/).click();
  await button(page, 'Copy link').click();
  await button(page.getByRole('dialog'), 'Copied').waitFor();
  const link = await clipboard();
  expect(link).not.toMatch(/sick/i);
  await page.goto('about:blank');
  await page.goto(link);
  await shows(page.locator('dialog mark:focus'), '12 days of paid sick leave');
  await page.keyboard.press('Escape');
  await waitUntilReady(page);
});

test('the library filters by category, and restricts a question to chosen policies', async () => {
  const { page } = session;
  await newThread(page);
  await goTo(page, 'Library');
  await page
    .getByLabel('Category')
    .selectOption({ label: await page.locator('option', { hasText: /security/i }).innerText() });
  expect(await page.locator('main li').count()).toBe(2);
  expect(await button(page, /^Remove/).count()).toBe(0);
  await page.getByLabel('Choose all').check();
  await button(page, 'Look only in these').click();
  expect(await ask(page, HOTEL)).toMatchObject({ status: 'refused', text: expect.stringContaining('Only 2 policies') });
  await button(page, 'Look everywhere').click();
});

test('a question as of another day is answered from the version then in force', async () => {
  const { page } = session;
  await newThread(page);
  await button(page, /^Where to look/).click();
  await page.getByLabel('As of').fill('2024-06-01');
  await button(page, 'Done').click();
  const { text } = await ask(page, HOTEL);
  for (const words of ['$280', 'As of 1 Jun 2024', 'A later version is in force today']) expect(text).toContain(words);
  await button(page, 'Look everywhere').click();
});

test('threads are searched, renamed, exported, deleted and brought back', async () => {
  const { page } = session;
  await newThread(page);
  await ask(page, 'Hello');
  await goTo(page, 'Threads');
  await page.getByLabel('Search threads').fill('$280');
  const row = page.locator('main li');
  await shows(page.getByRole('status'), '1 of');
  await button(row, 'Rename').click();
  await page.keyboard.type('Old rates\n');
  await shows(row, 'Old rates');
  const downloading = page.waitForEvent('download');
  await button(row, 'Export').click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('old-rates.md');
  expect(await readFile(await download.path(), 'utf8')).toMatch(/^# Old rates[^]*London \| \$280/);
  await button(row, 'Delete').click();
  await shows(page.getByRole('status'), '0 of');
  await button(page, 'Undo').click();
  await shows(row, 'Old rates');
});

test('on a phone, buttons fit a finger, a cut table says so, and Back closes a source', async () => {
  const { page, host } = session;
  const desktop = page.viewportSize();
  await page.setViewportSize({ width: 320, height: 640 });
  await newThread(page);
  const { article } = await ask(page, HOTEL);
  const heights = await page.locator('main button').evaluateAll((all) => all.map(({ offsetHeight }) => offsetHeight));
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
  await article
    .locator('table')
    .first()
    .evaluate((table) => (table.style.minWidth = '500px'));
  await article.locator('.table[data-wide][data-cut]').waitFor();

  await button(article, /^Source 1/).click();
  await page.getByRole('dialog').waitFor();
  await page.goBack();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect([page.url(), await article.isVisible()]).toEqual([`${host.url}#/`, true]);
  await page.setViewportSize(desktop);
});

test('settings last, and with saving off a question is gone after a reload', async () => {
  const { page } = session;
  await goTo(page, 'Settings');
  for (const name of [/^Strict /, 'Dark', /^Do not save/]) await page.getByRole('radio', { name }).press('Space');
  await newThread(page);
  const { article } = await ask(page, 'Is there a private matter of parrots?');
  await button(article, /^How it got there/).click();
  await shows(article, 'strict strictness');

  await page.reload();
  await goTo(page, 'Threads');
  await shows(page.locator('main'), 'Old rates');
  expect(await page.locator('main').innerText()).not.toContain('parrots');
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('dark');
});

test('a question sent before the models arrive shows search results, and can be stopped or waits, over a reload too', async () => {
  const { host } = session;
  const held = [];
  host.fault = (request, response, bytes) => WEIGHTS.test(request.url) && held.push(() => response.end(bytes)) > 0;
  const page = await openTab(await session.page.context().browser().newContext(), host.url);
  const results = page.getByRole('group', { name: 'Search results' });
  await page.getByRole('textbox', { name: 'Ask a question' }).fill('hotel in Lond');
  await shows(results.getByRole('listitem').first(), '$310');
  await results.getByRole('link').first().press('Enter');
  await shows(page.locator('dialog mark, dialog [data-target]'), '$310');
  await page.keyboard.press('Escape');

  await shows(await submit(page, HOTEL), 'Waiting for the models');
  await shows(page.locator('article[data-status="working"]').locator(results), /have not been checked[^]*\$310/);
  await press(page, 'Stop');
  expect(await page.getByRole('textbox', { name: 'Ask a question' }).inputValue()).toBe(HOTEL);

  const article = await submit(page, HOTEL);
  await page.getByRole('textbox', { name: 'Ask a question' }).fill('And in Par');
  await page.reload();
  expect(await article.getAttribute('data-status')).toBe('working');
  expect(await page.getByRole('textbox', { name: 'Ask a question' }).inputValue()).toBe('And in Par');
  host.fault = undefined;
  for (const release of held) release();
  expect((await outcomeOf(article)).status).toBe('answered');
  expect(await results.count()).toBe(0);
});
