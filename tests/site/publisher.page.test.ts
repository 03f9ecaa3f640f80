import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { publishCommand } from '../../src/node/cli/publish.ts';
import { readFolder } from '../../src/node/site/shell.ts';
import { SUB_PATH } from '../support/host.ts';
import { openTab, PATIENCE, press, visit, waitUntilReady } from '../support/page.ts';
import { expectAnswer, newFolder, newHost, newVisitor, SICK_LEAVE } from './stage.ts';

vi.mock('../../src/node/cli/terminal.ts');

test('a site inside an MkDocs build opens from its pages, links back to them, and tells what changed', async () => {
  const docs = await newFolder();
  await cp(join(import.meta.dirname, 'fixtures', 'mkdocs'), docs, { recursive: true });
  await writeFile(
    join(docs, 'proviso.json'),
    JSON.stringify({ sourceUrl: `${SUB_PATH}{path}`, strictness: 'lenient' }),
  );
  const publish = () => publishCommand.run(['--docs', docs, '--out', join(docs, 'ask')]).then(() => readFolder(docs));
  const host = await newHost(await publish());
  const visitor = await newVisitor();
  const page = await openTab(visitor, host.url);
  const ownRequests = () => host.requests.map(({ path }) => path).filter((path) => path.includes('/ask/'));
  await page.getByRole('button', { name: 'Ask the policies' }).waitFor();
  expect(ownRequests()).toEqual([`${SUB_PATH}ask/embed.js`]);

  await press(page, 'Ask the policies');
  const frame = page.getByRole('dialog').frameLocator('iframe');
  await frame.getByRole('textbox', { name: 'Ask a question' }).fill(SICK_LEAVE.question);
  await frame.getByRole('button', { name: 'Ask', exact: true }).press('Enter');
  const link = frame.locator('article[data-status="answered"]').getByRole('link', { name: 'Open the original page' });
  expect(await link.getAttribute('href')).toBe(`${SUB_PATH}people/sick%20leave/index.html`);
  await frame.getByRole('link', { name: 'Settings' }).press('Enter');
  expect(await frame.getByRole('radio', { name: 'Lenient' }).isChecked()).toBe(true);
  await frame.getByText('Ready offline').waitFor({ timeout: PATIENCE });
  await page.close();

  const later = await visit(visitor, `${host.url}ask/`);
  await expectAnswer(later, SICK_LEAVE);
  const policy = join(docs, 'people', 'sick leave', 'index.html');
  await writeFile(policy, (await readFile(policy, 'utf8')).replace('12 days', '15 days'));
  host.sites.set(SUB_PATH, await publish());
  await later.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await Promise.all([later.waitForEvent('load'), press(later, 'Update now')]);
  const news = later.getByText('It said: You have 12 days');
  await news.waitFor();
  await waitUntilReady(later);
  await expectAnswer(later, { question: 'What changed recently?', says: '15 days' });
  await press(later, 'Dismiss');
  expect(await news.count()).toBe(0);
});
