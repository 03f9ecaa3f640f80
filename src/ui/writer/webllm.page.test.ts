// The real WebLLM, in its worker, on SwiftShader. No model can be had, so each download fails, from a local host.
import { createHash } from 'node:crypto';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { launchBrowser } from '../../../tests/support/browser.ts';
import { hostSite, type Fault, type Host } from '../../../tests/support/host.ts';
import { ask, openTab, PATIENCE, press, visit, waitUntilReady } from '../../../tests/support/page.ts';
import { publishedSite } from '../../../tests/support/sites.ts';

const PINNED = 'The library that was pinned, which is no WebAssembly.';
const model_lib = `sha256-${createHash('sha256').update(PINNED).digest('base64')}`;
const models = { 'Qwen3-0.6B-q4f16_1-MLC': {}, 'Qwen3-0.6B-q4f32_1-MLC': { model_lib } };

let browser: Browser;
let site: Host;
let modelHost: Host;
let page: Page;

beforeAll(async () => {
  [browser, modelHost] = await Promise.all([launchBrowser(['--enable-unsafe-webgpu']), hostSite(new Map())]);
  const settings = JSON.stringify({ writer: { host: modelHost.url, models } });
  site = await hostSite(
    await publishedSite({ 'leave.md': '# Leave\n\nYou get 25 days of paid leave a year.\n', 'proviso.json': settings }),
  );
  page = await visit(await browser.newContext(), `${site.url}#/settings`);
});
afterAll(() => Promise.all([browser.close(), site.close(), modelHost.close()]));

const writerCaches = () => page.evaluate(async () => (await caches.keys()).filter((name) => name.includes('webllm')));

/** Serves a config, and leaves the library to `library`. */
function serve(library: (response: Parameters<Fault>[1]) => void, config = '{}') {
  modelHost.fault = ({ url }, response) => {
    response.setHeader('access-control-allow-origin', '*');
    if (url?.endsWith('.wasm')) library(response);
    else response.end(config);
    return true;
  };
}

async function failedDownload(message: RegExp) {
  await press(page, /^Download ?Qwen3-0.6B/);
  await page.locator('main .danger', { hasText: message }).waitFor();
  expect(await page.getByRole('progressbar', { name: /Download of/ }).count()).toBe(0);
}

test('without shader-f16 it offers the 32-bit model, with its size and host, and fetches nothing unasked', async () => {
  const offer = page.locator('[data-model]');
  expect(await offer.getAttribute('data-model')).toBe('Qwen3-0.6B-q4f32_1-MLC');
  expect(await offer.innerText()).toContain(`340 MB from ${new URL(modelHost.url).host}`);
  await page.getByText('only emulates a graphics processor').waitFor();
  expect([...modelHost.requests, ...site.requests.filter(({ path }) => path.includes('webllm'))]).toEqual([]);
});

test('no model is offered until the pack has said which hosts the publisher allows', async () => {
  site.fault = ({ url }, response) => Boolean(url?.endsWith('.proviso') && response.writeHead(503).end());
  const visitor = await browser.newContext();
  const early = await openTab(visitor, `${site.url}#/settings`);
  await early.getByText('The published documents are missing').waitFor();
  await early.getByText('This site offers no model').waitFor();
  site.fault = undefined;
  await visitor.close();
});

test('a download can be cancelled, and what arrived can be deleted', async () => {
  let library: Parameters<Fault>[1] | undefined;
  serve((response) => (library = response));
  await press(page, /^Download ?Qwen3-0.6B/);
  await vi.waitUntil(() => library, PATIENCE);
  await page.getByRole('progressbar', { name: /Download of/ }).waitFor();
  await press(page, 'Cancel');
  await vi.waitUntil(() => library!.closed, PATIENCE);
  expect(await writerCaches()).toContain('proviso:/teams/policies/:writer:Qwen3-0.6B-q4f32_1-MLC:webllm/config');
  await press(page, /^Delete ?Qwen3-0.6B/);
  await expect.poll(writerCaches, { timeout: PATIENCE }).toEqual([]);
});

test('WebLLM itself is kept for use offline, once it has been fetched', async () => {
  const fetches = () => site.requests.filter(({ path }) => path.includes('webllm')).length;
  const before = fetches();
  await page.reload();
  serve((response) => response.writeHead(404).end());
  await failedDownload(/could not be fetched/);
  expect([before > 0, fetches()]).toEqual([true, before]);
});

test('a library with the wrong hash is refused, and not kept', async () => {
  serve((response) => response.end('Another library.'));
  await failedDownload(/pinned hash/);
  expect(await writerCaches()).toEqual([]);
});

test.each([
  ['a web page in place of the config', '<!doctype html>'],
  ['a library that is no WebAssembly', '{}'],
])('%s is reported, and not kept', async (_, config) => {
  serve((response) => response.end(PINNED), config);
  await failedDownload(/damaged/);
  expect(await writerCaches()).toEqual([]);
});

test('a disk that fills during the download is reported', async () => {
  const devtools = await page.context().newCDPSession(page);
  const { usage } = await devtools.send('Storage.getUsageAndQuota', { origin: site.origin });
  const limit = (quotaSize?: number) =>
    devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize });
  serve((response) => void limit(usage).then(() => response.end(Buffer.alloc(20e6))));
  await failedDownload(/no room/);
  await limit();
});

test('a stored model that cannot be loaded leaves a message and the quotes', async () => {
  await page.evaluate(
    (model) => {
      localStorage.setItem(
        'proviso:/teams/policies/:writer',
        JSON.stringify({ source: 'webllm', model, isStored: true }),
      );
      location.hash = '#/';
    },
    { id: 'gone', name: 'Gone', weights: `${modelHost.url}gone`, library: `${modelHost.url}gone.wasm` },
  );
  const requests = modelHost.requests.length;
  await page.reload();
  await waitUntilReady(page);
  const { status, article } = await ask(page, 'How many days of paid leave do I get?');
  await article.and(page.locator(':not([data-writing])')).waitFor();
  expect(status).toBe('answered');
  expect(await article.innerText()).toMatch(/could not be fetched[^]*25 days/);
  // The policy binds the worker: nothing is downloaded again without consent.
  expect(modelHost.requests).toHaveLength(requests);
});
