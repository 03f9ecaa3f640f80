import { expect, test } from 'vitest';
import { publishedSite } from '../support/sites.ts';
import { button, goTo, openSession, shows } from './session.ts';

// What keeps a large library smooth is that little of it is drawn at once.
const sites = Array.from({ length: 1000 }, (_, at) => [
  `region-${at % 10}/site-${at}.md`,
  `# Site ${at}\n\nDoors open at nine.\n`,
]);
const session = openSession(() => publishedSite(Object.fromEntries(sites)));

test('of 1,000 policies a page at a time is drawn, and any one can be found', async () => {
  const { page } = session;
  await goTo(page, 'Library');
  await shows(page.getByRole('status'), '1,000 policies');
  const rows = page.locator('main li');
  expect(await rows.count()).toBe(50);
  await button(page, /^Show more/).click();
  expect(await rows.count()).toBe(100);
  await page.getByLabel('Find a policy').fill('site 987');
  await shows(page.getByRole('status'), '1 of 1,000');
  await button(page, 'Site 987').click();
  await shows(page.getByRole('dialog'), 'Doors open at nine.');
});
