import axe from 'axe-core';
import { expect, test } from 'vitest';
import { addFiles, ask, chooseFiles, waitUntilOffline, waitUntilReady } from '../support/page.ts';
import { emptySite } from '../support/sites.ts';
import { LIBRARY_HTML, parkingPolicy } from './policies.ts';
import { button, goTo, newThread, openSession, pdfOf, shows } from './session.ts';

const DESKTOP = { width: 1280, height: 800 };
const session = openSession(emptySite, { viewport: DESKTOP, reducedMotion: 'reduce' });

const CONDITIONS = [
  { colorScheme: 'light', viewport: DESKTOP, runsAxe: true },
  { colorScheme: 'dark', viewport: DESKTOP, runsAxe: true },
  { colorScheme: 'light', viewport: { width: 320, height: 640 }, runsAxe: true },
  // What 200% zoom leaves of the desktop.
  { colorScheme: 'light', viewport: { width: 640, height: 400 }, runsAxe: false },
];

async function check(view: string) {
  const { page } = session;
  // These go by themselves, and must not go while axe is at work.
  await page.locator('.toast.news, [data-announcements] p').first().waitFor({ state: 'detached' });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const { colorScheme, viewport, runsAxe } of CONDITIONS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const faults = await page.evaluate(async (runsAxe) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const options = { resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } };
      const { violations } = runsAxe ? await window.axe.run(options) : { violations: [] };
      const tooWide = [...document.querySelectorAll('html, main, dialog, dialog .scroller')].filter(
        ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth,
      );
      return [
        ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`)),
        ...tooWide.map(({ tagName }) => `scrolls sideways: ${tagName}`),
      ];
    }, runsAxe);
    expect.soft(faults, `${view}, ${colorScheme}, ${viewport.width} px`).toEqual([]);
  }
  await page.setViewportSize(DESKTOP);
}

async function tabTo(target) {
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await session.page.keyboard.press('Tab');
  }
  throw new Error(`The Tab key never reached ${target}.`);
}

const focusedText = () =>
  session.page.evaluate(() => `${document.activeElement.tagName} ${document.activeElement.innerText}`);

test('the first visit passes axe and fits', async () => {
  await button(session.page, 'Load the sample policies').waitFor();
  await waitUntilOffline(session.page);
  await check('first visit');
});

test('the keyboard alone goes from adding a file to the highlighted clause, and back', async () => {
  const { page } = session;
  await page.evaluate(() => {
    window.heard = [];
    const listen = (changes) =>
      window.heard.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)));
    new MutationObserver(listen).observe(document.querySelector('[data-announcements]'), { childList: true });
  });
  await page.getByText('The models are ready.').waitFor({ state: 'detached' });
  const choosing = page.waitForEvent('filechooser');
  await tabTo(page.getByLabel('Add documents'));
  await page.keyboard.press('Space');
  await (
    await choosing
  ).setFiles({ name: 'parking.md', mimeType: 'text/markdown', buffer: Buffer.from(parkingPolicy('$45')) });
  await waitUntilReady(page);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('How much does a parking permit cost?');
  await page.keyboard.press('Enter');
  const source = button(page.locator('article[data-status="answered"]'), /^Source 1/);
  await source.waitFor();
  await tabTo(source);
  await page.keyboard.press('Enter');
  await expect.poll(focusedText, { timeout: 60_000 }).toBe('MARK A parking permit costs $45 a month.');
  await page.keyboard.press('Escape');
  expect(await focusedText()).toMatch(/^BUTTON Source/);

  const heard = (await page.evaluate(() => window.heard)).filter(Boolean);
  expect(heard).toEqual(['Reading the documents.', 'Added 1 document.', expect.stringContaining('$45 a month')]);
});

test('answers, refusals and their sources pass axe and fit', async () => {
  const { page } = session;
  await goTo(page, 'Library');
  await button(page, 'Remove Parking Policy').click();
  await button(page, 'Undo').waitFor();
  await check('empty library with Undo');
  await button(page, 'Load the sample policies').click();
  await waitUntilReady(page);
  await goTo(page, 'Questions');
  await ask(page, 'What is the fine for losing a company parrot on a business trip?');
  const disclosure = await ask(page, 'My manager keeps making sexual comments about me and I am scared.');
  expect(await disclosure.article.getByRole('link').first().getAttribute('href')).toBe('mailto:speakup@example.com');
  const { article } = await ask(page, 'What is the hotel limit in London?');
  await button(article, /^How it got there/).click();
  await shows(article, 'Retrieved, not cited');
  await check('thread');

  await button(page, /^Where to look/).click();
  await page.getByLabel('As of').waitFor();
  await check('where to look');
  await page.keyboard.press('Escape');

  await button(article, /^Source 1/).click();
  const pane = page.getByRole('dialog');
  await pane.getByText('Outline').click();
  await check('source');
  await button(pane, 'Versions').click();
  await pane.getByText('Correct this file').click();
  await shows(pane, 'Figure changed');
  await check('versions');
  await button(pane, 'Details').click();
  await check('details');
  await page.keyboard.press('Escape');
});

test('adding files and reading a PDF pass axe and fit', async () => {
  const { page } = session;
  await newThread(page);
  await page.getByRole('textbox', { name: 'Ask a question' }).fill('hotel limit');
  await page.getByRole('group', { name: 'Search results' }).waitFor();
  await check('search results');
  await addFiles(page, {
    'library.pdf': await pdfOf(page, LIBRARY_HTML),
    'empty.md': '',
    'parking.md': parkingPolicy('$45'),
  });
  await shows(page.locator('[data-notice]'), 'empty.md was not added');
  const { article } = await ask(page, 'How many books can I borrow?');
  await button(article, /^Source 1/).click();
  await page.getByRole('img', { name: /^Page 2/ }).waitFor();
  await check('PDF page and a notice');
  await page.keyboard.press('Escape');

  await chooseFiles(page, { 'parking.md': parkingPolicy('$50') });
  await button(page, 'Replace').waitFor();
  await check('replace or keep');
  await button(page, 'Skip').click();
});

test.each([
  ['Threads', /parking permit/],
  ['Library', /\d+ policies/],
  ['Audit', /in \d+ documents/],
  ['Settings', /graphics processor[^]*The browser counts/],
  ['Privacy', /The browser counts/],
])('%s passes axe and fits', async (view, lastToArrive) => {
  await goTo(session.page, view);
  await shows(session.page.locator('main'), lastToArrive);
  if (view === 'Library') await session.page.locator('main summary').click();
  await check(view);
});

test('erasing passes axe and fits', async () => {
  const { page } = session;
  await button(page, 'Erase everything').click();
  await check('erase?');
  await button(page, 'Erase').click();
  await page.getByRole('heading', { name: 'Everything is erased' }).waitFor();
  await check('erased');
});
