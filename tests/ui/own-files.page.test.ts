import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { addFiles, ask, chooseFiles, PATIENCE, waitUntilReady } from '../support/page.ts';
import { emptySite } from '../support/sites.ts';
import { LIBRARY_HTML, parkingPolicy } from './policies.ts';
import { button, goTo, newThread, openSession, pdfOf, shows } from './session.ts';

const session = openSession(emptySite);
const PERMIT = 'How much does a parking permit cost?';

async function addAgain(fee: string, choice: string) {
  await chooseFiles(session.page, { 'parking.md': parkingPolicy(fee) });
  await button(session.page, choice).click();
  await waitUntilReady(session.page);
}

test('an old answer says when its source has changed or gone, and removing can be undone', async () => {
  const { page } = session;
  expect((await ask(page, PERMIT)).text).toContain('There are no documents yet');
  await addFiles(page, { 'parking.md': parkingPolicy('$45') });
  const { article } = await ask(page, PERMIT);
  expect(await article.locator('blockquote strong').allInnerTexts()).toEqual(['$45']);

  // The message goes by itself, so the wait for it starts first.
  await Promise.all([
    shows(page.getByRole('region', { name: 'Message' }), 'already here'),
    addFiles(page, { 'parking.md': parkingPolicy('$45') }),
  ]);
  await addAgain('$50', 'Replace');
  await shows(article, 'has changed since');
  await button(article, /^Source 1/).click();
  await shows(page.getByRole('dialog'), 'no longer where it was');
  expect(await page.locator('dialog mark', { hasText: '$50' }).count()).toBe(0);

  await goTo(page, 'Library');
  await button(page, 'Remove Parking Policy').click();
  await shows(page.getByRole('region', { name: 'Message' }), 'Removed parking.md');
  await goTo(page, 'Questions');
  await shows(article, 'has since been removed');
  await button(page, 'Undo').click();
  await shows(article, 'has changed since');
});

test('a new version answers, and shows what changed', async () => {
  const { page } = session;
  await addAgain('$55', 'Keep as a new version');
  await newThread(page);
  const { article, text } = await ask(page, PERMIT);
  expect(text).toContain('$55');
  expect(text).not.toContain('$50');
  await button(article, /^Source 1/).click();
  await button(page, 'Versions').click();
  expect([await page.locator('del.figure').innerText(), await page.locator('ins.figure').innerText()]).toEqual([
    '$50',
    '$55',
  ]);
});

test('versions with no order show as a conflict, until the user dates them', async () => {
  const { page } = session;
  await page.getByText('Correct this file').click();
  await page.getByRole('checkbox', { name: 'parking.md' }).uncheck();
  await button(page, 'Save').click();
  await shows(page.getByRole('dialog'), 'Order unknown');
  const conflict = await ask(page, PERMIT);
  for (const words of ['These versions disagree', '$50', '$55']) expect(conflict.text).toContain(words);

  await page.keyboard.press('Escape');
  await button(conflict.article, 'Compare or date them').click();
  await shows(page.getByRole('dialog'), 'Figure changed');
  await page.keyboard.press('Escape');
  await button(conflict.article.locator('figure', { hasText: '$55' }), /^Source/).click();
  await button(page, 'Versions').click();
  await page.getByText('Correct this file').click();
  await page.getByLabel('Effective from').fill('2999-01-01');
  await button(page, 'Save').click();
  await shows(page.getByRole('dialog'), 'Not yet in force');
  const { text } = await ask(page, PERMIT);
  expect(text).toContain('$50');
  expect(text).not.toContain('disagree');
  await page.keyboard.press('Escape');
});

test('a PDF opens at the cited page, with the clause marked where it is printed', async () => {
  const { page } = session;
  await addFiles(page, { 'library.pdf': await pdfOf(page, LIBRARY_HTML) });
  await newThread(page);
  const { article, text } = await ask(page, 'How many books can I borrow?');
  expect(text).toContain('Page 2');
  await button(article, /^Source 1/).click();
  const drawn = page.getByRole('img', { name: /^Page 2/ });
  await drawn.locator('.box').first().waitFor();
  const inkUnderMark = await drawn.evaluate((holder) => {
    const canvas = holder.querySelector('canvas');
    const { left, top, width, height } = holder.querySelector('.box').style;
    const [x, y, w, h] = [left, top, width, height].map(
      (share, at) => (parseFloat(share) / 100) * (at % 2 ? canvas.height : canvas.width),
    );
    const { data } = canvas.getContext('2d').getImageData(x, y, w, h);
    return data.filter((value, at) => at % 4 === 0 && value < 128).length / (w * h);
  });
  expect(inkUnderMark).toBeGreaterThan(0.05);
  await button(page, 'Previous').click();
  await page.getByRole('img', { name: /^Page 1/ }).waitFor();
  expect(await page.locator('.box').count()).toBe(0);
  await page.keyboard.press('Escape');
});

test('an exported library comes back whole, with its corrections', async () => {
  const { page } = session;
  await goTo(page, 'Library');
  const listing = page.locator('main ul');
  const before = await listing.innerText();
  const downloading = page.waitForEvent('download');
  await button(page, 'Export library').click();
  const download = await downloading;
  await page.getByLabel('Choose all').check();
  await button(page, 'Remove these').click();
  await shows(page.getByRole('region', { name: 'Message' }), 'Removed 3 documents');
  await page.getByLabel('Import', { exact: true }).setInputFiles({
    name: download.suggestedFilename(),
    mimeType: 'application/octet-stream',
    buffer: await readFile(await download.path()),
  });
  await waitUntilReady(page);
  expect(await listing.innerText()).toBe(before);
});

test('a double click removes one row, and Remove these takes none that the search hides', async () => {
  const { page } = session;
  const titles = () => page.locator('main li .title').allInnerTexts();
  const message = page.getByRole('region', { name: 'Message' });
  await button(page, 'Remove Library Policy').hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await shows(message, 'Removed library.pdf');
  }
  await button(page, 'Undo').click();
  await expect.poll(titles, { timeout: PATIENCE }).toEqual(['Library Policy', 'Parking Policy']);

  await page.getByLabel('Choose all').check();
  await page.getByLabel('Find a policy').fill('library');
  await button(page, 'Remove these').click();
  await shows(message, 'Removed library.pdf');
  await page.getByLabel('Find a policy').fill('');
  expect(await titles()).toEqual(['Parking Policy']);
});

test('a dropped folder is added, with its subfolders as categories', async () => {
  const { page } = session;
  const folder = await mkdtemp(join(tmpdir(), 'proviso-drop-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, 'grounds'));
  await writeFile(join(folder, 'grounds', 'garden.md'), '# Garden Policy\n\nThe roof garden closes at dusk.\n');
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 100, y: 400, data });
  }
  await shows(page.locator('main li'), /Garden Policy\s+grounds · grounds\/garden\.md/);
  await waitUntilReady(page);
});

test('hostile markup in a document, its name and a question stays text in every view', async () => {
  const { page, host } = session;
  const bait = `${host.origin}/bait`;
  const tag = '<img src=bait onerror=window.ran=1>';
  const policy = `---
title: "Canteen ${tag}"
owner: "${tag}"
category: "${tag}"
---
## Lunch \\${tag}

Lunch in the canteen costs $6 \`${tag}\`. ![menu](${bait}.png) [Menu](javascript:window.ran=1) ${tag}

<script>window.ran = 1</script><style>@import "${bait}.css";</style><iframe src="${bait}"></iframe>

<form action="${bait}"><svg onload="window.ran=1"></svg></form>

| Dish \\${tag} | Price |
|-|-|
| Soup &lt;script&gt; | [TBD] |
`;
  const expectInert = async () => {
    await shows(page.locator('main'), '<img');
    const live = 'img, iframe, script, style, [onerror], [onload], [action], a[href^="javascript"]';
    expect(await page.locator('.shell').locator(live).count()).toBe(0);
  };
  await addFiles(page, { [`${tag}.md`]: policy, [`${tag}.exe`]: 'MZ' });
  await newThread(page);
  await ask(page, `${tag} ![x](${bait}.png)`);
  await newThread(page);
  const { article } = await ask(page, 'How much is lunch in the canteen?');
  await button(article, /^How it got there/).click();
  await button(article, /^Source 1/).click();
  for (const tab of ['Text', 'Versions', 'Details']) {
    await button(page, tab).click();
    await shows(page.locator('dialog .scroller'), '<img');
    await expectInert();
  }
  for (const view of ['Library', 'Audit', 'Threads']) {
    await goTo(page, view);
    await expectInert();
  }
  const downloading = page.waitForEvent('download');
  await button(page.getByRole('group', { name: tag }), 'Export').click();
  expect(await readFile(await (await downloading).path(), 'utf8')).not.toMatch(/(?<!\\)<img|(?<!\\)\]\(/);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(host.requests.filter(({ path }) => path.includes('bait'))).toEqual([]);
});

test('a refusal mentions an unread file after a reload too, until it is forgotten', async () => {
  const { page } = session;
  const question = 'What is the fine for losing a company parrot?';
  await addFiles(page, { 'parrots.pdf': 'not a PDF' });
  await page.reload();
  await waitUntilReady(page);
  await newThread(page);
  expect((await ask(page, question)).text).toContain('parrots.pdf');
  await goTo(page, 'Library');
  await page.locator('summary', { hasText: 'could not be read' }).click();
  await button(page, 'Forget these files').click();
  await button(page, 'Forget these files').waitFor({ state: 'detached' });
  await newThread(page);
  expect((await ask(page, question)).text).not.toContain('parrots.pdf');
});

test("beside the user's documents the samples lose their fictional name and helpline, and can be removed", async () => {
  const { page } = session;
  await goTo(page, 'Library');
  await page.getByLabel('Choose all').check();
  await button(page, 'Remove these').click();
  await button(page, 'Load the sample policies').click();
  await waitUntilReady(page);
  expect(await page.title()).toContain('fictional');

  await addFiles(page, { 'parking.md': parkingPolicy('$45') });
  expect(await page.title()).toBe('Library · Proviso');
  await button(page, 'Remove the samples').click();
  await button(page, 'Remove the samples').waitFor({ state: 'detached' });
  expect(await page.locator('main li .title').allInnerTexts()).toEqual(['Parking Policy']);
  await goTo(page, 'Settings');
  await newThread(page);
  const { text } = await ask(page, 'My manager keeps making sexual comments about me and I am scared.');
  expect(text).not.toContain('speakup@example.com');
});
