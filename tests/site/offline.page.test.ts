import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { Site } from '../../src/core/packs/site.ts';
import { packageRoot } from '../../src/node/folders.ts';
import { readFolder } from '../../src/node/site/shell.ts';
import { SITE_FILE } from '../../src/node/site/site-file.ts';
import { SUB_PATH } from '../support/host.ts';
import { addFiles, PATIENCE, visit, waitUntilOffline, waitUntilReady, watchForeignRequests } from '../support/page.ts';
import { publishedSite, SAMPLES } from '../support/sites.ts';
import {
  expectAnswer,
  INTRANET,
  mileage,
  newFolder,
  newHost,
  newVisitor,
  openProfile,
  PASSWORDS,
  SICK_LEAVE,
} from './stage.ts';

async function pdfOf(html: string): Promise<Buffer> {
  const page = await (await newVisitor()).newPage();
  await page.setContent(html);
  return page.pdf();
}

test('the published samples, visited once, answer and take a PDF after the server and the browser have stopped', async () => {
  const folder = await newFolder();
  const [out, profile] = [join(folder, 'site'), join(folder, 'profile')];
  const command = ['scripts/run.js', 'src/node/cli/main.ts', 'publish', '--docs', SAMPLES, '--out', out];
  await promisify(execFile)(process.execPath, command, { cwd: packageRoot() });
  const files = await readFolder(out);
  const host = await newHost(files);

  const first = await openProfile(profile);
  const foreignAtFirst = watchForeignRequests(first, host.origin);
  const page = await visit(first, host.url);
  await waitUntilOffline(page);
  await expect.poll(() => host.requests.some(({ path }) => `${path}/` === SUB_PATH), { timeout: PATIENCE }).toBe(true);
  expect(await page.title()).toContain('Larkspur Instruments');
  const session = await first.newCDPSession(page);
  expect((await session.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
  // The browser asks for the service worker whenever it looks for an update.
  const paths = host.requests.map(({ path }) => path).filter((path) => path !== `${SUB_PATH}sw.js`);
  expect(paths.toSorted()).toEqual([...new Set(paths)].sort());
  expect(paths.filter((path) => /webllm/i.test(path) || !`${path}/`.startsWith(SUB_PATH))).toEqual([]);
  expect(host.requests.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(40e6);
  const { pieces } = (JSON.parse(String(files.get(SITE_FILE))) as Site).pack!;
  const fetched = paths.filter((path) => path.startsWith(SUB_PATH));
  const [text = NaN, models = NaN, embedder = NaN, reranker = NaN] = [
    pieces!.document,
    'onnx-runtime|/models/',
    '/embedder.*weights',
    '/reranker',
  ].map((pattern) => fetched.findIndex((path) => path.match(pattern)));
  expect([0 < text, text < models, embedder < reranker]).toEqual([true, true, true]);
  expect(fetched.slice(0, reranker).join()).toContain('assets/tokenizer-');
  expect(fetched.at(-1)).toBe(SUB_PATH + pieces!.original);
  await first.close();
  await host.close();

  const second = await openProfile(profile);
  const foreignLater = watchForeignRequests(second, host.origin);
  const cold = await visit(second, host.url.slice(0, -1));
  const scripts = await cold.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const shell = [...files].filter(([path]) => /^(?!.*-worker-).*\.js$/.test(path) && scripts.includes(host.url + path));
  expect(shell.length).toBeGreaterThan(0);
  expect(shell.reduce((sum, [, bytes]) => sum + gzipSync(bytes).length, 0)).toBeLessThan(120_000);
  expect(await cold.evaluate(() => crossOriginIsolated)).toBe(true);
  await expectAnswer(cold, { question: 'What is the hotel limit in London?', says: '$310' });
  const pdf = await pdfOf('<h1>Bicycle Policy</h1><p>The bicycle shed on the north side holds 48 bicycles.</p>');
  await addFiles(cold, { 'bicycles.pdf': pdf });
  await expectAnswer(cold, { question: 'How many bicycles does the bicycle shed hold?', says: '48 bicycles' });
  await waitUntilOffline(cold);
  expect([...foreignAtFirst, ...foreignLater]).toEqual([]);
});

test('on plain HTTP, from a host that compresses again, it answers, keeps documents, and is not ready offline', async () => {
  const host = await newHost(await publishedSite(mileage().files));
  host.fault = ({ url }, response, bytes) =>
    url!.endsWith('.bin') &&
    !!response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(bytes!, { level: 0 }));
  const page = await visit(await newVisitor(), host.url.replace('127.0.0.1', INTRANET));
  expect(await page.evaluate(() => [isSecureContext, 'locks' in navigator])).toEqual([false, false]);
  await expectAnswer(page, mileage());
  await addFiles(page, SICK_LEAVE.files);
  await page.reload();
  await expectAnswer(page, SICK_LEAVE);
  expect(await page.getByText('Ready offline').count()).toBe(0);
});

test('it answers in threads when isolated, and after a hard reload, which is not', async () => {
  const host = await newHost(await publishedSite(PASSWORDS.files));
  const visitor = await newVisitor();
  const page = await visit(visitor, host.url);
  await waitUntilOffline(page);
  const session = await visitor.newCDPSession(page);
  await Promise.all([page.waitForEvent('load'), session.send('Page.reload', { ignoreCache: true })]);
  await waitUntilReady(page);
  expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBeNull();
  await expectAnswer(page, PASSWORDS);

  await page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 16 }));
  await page.goto('about:blank');
  await page.goto(host.url);
  await expectAnswer(page, PASSWORDS);
  expect(page.workers().filter((worker) => worker.url().includes('ort-wasm')).length).toBeGreaterThan(0);
});
