import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { launchBrowser } from '../../../tests/support/browser.ts';
import { hostSite, type Host } from '../../../tests/support/host.ts';
import { ask, PATIENCE, press, stored, visit, waitUntilReady } from '../../../tests/support/page.ts';
import { publishedSite } from '../../../tests/support/sites.ts';
import {
  sendText,
  startScriptedServer,
  type ScriptedServer,
} from '../../../tests/support/test-model/scripted-server.ts';
import { hasTestModel, startLlamaServer } from '../../../tests/support/test-model/server.ts';

const QUESTION = 'How many days of paid leave do I get?';
const DOCUMENTS = {
  'leave.md':
    '# Leave Policy\n\n## Paid leave\n\nYou get 25 days of paid leave a year.\n\n## Desks\n\nDesks are shared.\n',
  'proviso.json': JSON.stringify({ sampleQuestions: [QUESTION] }),
};

let browser: Browser;
let host: Host;
let server: ScriptedServer;
let page: Page;

beforeAll(async () => {
  [browser, host, server] = await Promise.all([
    launchBrowser(),
    publishedSite(DOCUMENTS).then(hostSite),
    startScriptedServer(),
  ]);
  page = await visit(await browser.newContext(), host.url);
});
afterAll(() => Promise.all([browser.close(), host.close(), server.close()]));

const goTo = (view: string) => page.evaluate((hash) => (location.hash = hash), `#/${view}`);
const written = (article: Locator) => article.and(page.locator(':not([data-writing])')).waitFor();

async function useServer(url: string) {
  await goTo('settings');
  await page.getByLabel('Server address').fill(url);
  await Promise.all([page.waitForEvent('load'), press(page, 'Use this server')]);
  await page.getByText('The server answers.').waitFor();
  await waitUntilReady(page);
  await page
    .getByText(/graphics processor/)
    .first()
    .waitFor();
  await goTo('');
}

/** Asks, and gives the model's end of a reply that it has not begun. */
async function askAndHold() {
  let held: ServerResponse | undefined;
  server.script = (_, response) => void (held = response);
  const shown = await ask(page, QUESTION);
  return { ...shown, response: await vi.waitUntil(() => held, PATIENCE) };
}

test('with no adapter, only Settings says so, and the page loads nothing of WebLLM', async () => {
  await ask(page, QUESTION);
  await goTo('settings');
  await page.getByText('Quoted answers need none.').waitFor();
  await goTo('');
  await page.locator('article').waitFor();
  expect(await page.locator('main').innerText()).not.toMatch(/graphics processor|pick out the paragraph/);
  expect(host.requests.filter(({ path }) => path.includes('webllm'))).toEqual([]);
});

test('a server on another machine is refused', async () => {
  await goTo('settings');
  await page.getByLabel('Server address').fill('http://models.invalid/v1');
  await press(page, 'Use this server');
  await page.getByText('models.invalid is not on this machine').waitFor();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('models.invalid');
});

test('the quotes do not wait; checked sentences stream in above them, and are saved', async () => {
  await useServer(server.url);
  const { status, text, article, response } = await askAndHold();
  expect([status, await article.getAttribute('data-writing')]).toEqual(['answered', 'true']);
  expect(text).toContain('25 days');
  expect(server.requests.at(-1)!.messages.at(-1)!.content).toContain(`Asked: ${QUESTION}`);

  sendText(response, 'You get 25 days of paid leave each year [1]. ');
  const prose = article.getByRole('region', { name: 'Written answer' });
  await prose.getByText('each year').waitFor();
  sendText(response, 'You get 99 days of <img src=x> leave [1].', 'stop');
  await written(article);
  expect(await article.innerText()).toMatch(/each year[^]*One sentence was withheld[^]*leave a year/);
  expect(await article.innerHTML()).not.toMatch(/99 days|<img|verified/i);

  await article.getByRole('button', { name: /How it got there/ }).click();
  await article.getByText(/About \d+ of [\d,]+ tokens/).waitFor();
  await prose.getByRole('button', { name: /^Source 1/ }).click();
  await page.getByRole('dialog').getByText('Desks are shared.').waitFor();
  await vi.waitUntil(
    async () => JSON.stringify(await stored(page, 'threads', 'getAll')).includes('each year'),
    PATIENCE,
  );
  await page.reload();
  await prose.getByText('each year').waitFor();
});

test('a reply that hangs holds up no other question, and Stop ends it', async () => {
  const { article, response } = await askAndHold();
  expect((await ask(page, 'Hello')).status).toBe('refused');
  await press(article, 'Stop');
  await written(article);
  expect(await article.innerText()).toMatch(/Stopped[^]*25 days/);
  await page.waitForFunction(() => document.activeElement !== document.body);
  await vi.waitUntil(() => response.closed, PATIENCE);
});

test('a server that fails leaves a message and the quotes', async () => {
  const { article, response } = await askAndHold();
  response.writeHead(500).end();
  await written(article);
  expect(await article.innerText()).toMatch(/answered 500[^]*25 days/);
});

test('the sample questions can be run, and the report exported', async () => {
  server.script = () => 'You get 25 days of paid leave [1]. Leave is not paid [1].';
  await goTo('settings');
  await press(page, 'Run the sample questions');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export the report')]);
  expect(JSON.parse(await readFile(await download.path(), 'utf8'))).toMatchObject({
    writer: 'scripted',
    sentences: { shown: 1, withheld: 1 },
    answers: [{ question: QUESTION, firstSentenceMilliseconds: expect.any(Number) }],
  });
});

test('the privacy page names the server, until it is turned off', async () => {
  const { host: name } = new URL(server.url);
  await goTo('privacy');
  await page.locator('strong', { hasText: name }).waitFor();
  await goTo('settings');
  await press(page, 'Turn off');
  await goTo('privacy');
  await page.reload();
  await page.getByText('What may be contacted').waitFor();
  expect(await page.content()).not.toContain(name);
});

test.runIf(hasTestModel())('llama-server writes in the page, and can be stopped', async () => {
  const llama = await startLlamaServer();
  try {
    await useServer(llama.url);
    await press(page, 'New thread');
    // Pressed as the reply begins. Any later, and a quick machine would have finished it.
    await page.evaluate(() => {
      const { fetch } = window;
      window.fetch = async (...request) => {
        const response = await fetch(...request);
        if (!response.url.endsWith('/chat/completions')) return response;
        window.fetch = fetch;
        const buttons = [...document.querySelectorAll<HTMLElement>('article button')];
        buttons.find(({ innerText }) => innerText === 'Stop')!.click();
        return response;
      };
    });
    const stopped = (await ask(page, QUESTION)).article;
    await stopped.getByText('Stopped.').waitFor();
    const { article } = await ask(page, QUESTION);
    await written(article);
    expect(await article.innerText()).toMatch(/(?:Written by SmolLM2|was withheld)[^]*25 days/);
  } finally {
    llama.stop();
  }
});
