import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { Site } from '../../src/core/packs/site.ts';
import { SITE_FILE } from '../../src/node/site/site-file.ts';
import { SUB_PATH, WEIGHTS, type Fault, type Host } from '../support/host.ts';
import { ask, chooseFiles, openTab, press, visit, waitUntilOffline, waitUntilReady } from '../support/page.ts';
import { publishedSite } from '../support/sites.ts';
import { expectAnswer, mileage, newHost, newVisitor, SICK_LEAVE, waitForNotice } from './stage.ts';

const EMBEDDER = /embedder.*weights/;
const RERANKER = /reranker.*weights/;

async function hostWith(path: RegExp, fault: Fault): Promise<Host> {
  const host = await newHost(await publishedSite(mileage().files));
  host.fault = (request, ...rest) => path.test(request.url ?? '') && fault(request, ...rest);
  return host;
}

/** The offline copy tries the file too. Until it gives up, a retry would only join its doomed download. */
async function mend(host: Host, page: Page): Promise<void> {
  await waitForNotice(page, /will not work offline yet/);
  host.fault = undefined;
}

test('a download cut halfway carries on by itself, from where it stopped if the server can', async () => {
  const cut = new Set<string | undefined>();
  const resumedAt: number[] = [];
  const host = await hostWith(WEIGHTS, ({ url, headers }, response, bytes) => {
    if (!cut.has(url)) {
      cut.add(url);
      response.write(bytes!.subarray(0, bytes!.length / 2), () => setTimeout(() => response.destroy(), 500));
      return true;
    }
    if (RERANKER.test(url!) || !headers.range) return false;
    const start = Number(/\d+/.exec(headers.range));
    resumedAt.push(start);
    response
      .writeHead(206, { 'content-range': `bytes ${start}-${bytes!.length - 1}/${bytes!.length}` })
      .end(bytes!.subarray(start));
    return true;
  });
  const page = await visit(await newVisitor(), host.url);
  await expectAnswer(page, mileage());
  await waitUntilOffline(page);
  expect(cut.size).toBe(2);
  expect(resumedAt).toHaveLength(1);
});

test('HTML in place of a model is named and not kept, and files added meanwhile are finished later', async () => {
  const host = await hostWith(EMBEDDER, (_, response) =>
    Boolean(response.end('<!doctype html><title>Sign in</title>')),
  );
  const page = await openTab(await newVisitor(), host.url);
  await waitForNotice(page, /embedder.*weights.*: the server sent a web page/);
  expect((await ask(page, mileage().question)).status).toBe('failed');
  await chooseFiles(page, SICK_LEAVE.files);
  await waitForNotice(page, /sick-leave\.md/);
  expect(await page.getByText('Ready offline').count()).toBe(0);

  await mend(host, page);
  await press(page.locator('[data-notice]'), 'Try again');
  await waitUntilOffline(page);
  await waitUntilReady(page);
  await expectAnswer(page, SICK_LEAVE);
});

test('a reranker with the wrong hash is refused, and search results are shown as unchecked until it is right', async () => {
  const host = await hostWith(RERANKER, (_, response, bytes) =>
    Boolean(response.end(bytes!.with(1000, bytes![1000]! ^ 1))),
  );
  const page = await openTab(await newVisitor(), host.url);
  await waitForNotice(page, /does not have the published hash/);
  const { status, text } = await ask(page, mileage().question);
  expect(status).toBe('failed');
  expect(text).toContain('$0.60');
  expect(text).toMatch(/unchecked|not checked|not been checked/i);

  await mend(host, page);
  await expectAnswer(page, mileage());
  expect(host.requests.filter(({ path }) => EMBEDDER.test(path))).toHaveLength(1);
});

test("without the site's pack a question fails, and is not told that no policy covers it", async () => {
  const host = await hostWith(/\.proviso$/, (_, response) => Boolean(response.writeHead(503).end()));
  const page = await openTab(await newVisitor(), host.url);
  await waitForNotice(page, /The published documents are missing.*503/);
  expect((await ask(page, mileage().question)).status).toBe('failed');

  const { pack } = JSON.parse(String(host.sites.get(SUB_PATH)!.get(SITE_FILE))) as Site;
  await mend(host, page);
  host.fault = ({ url }, response) => url!.endsWith(pack!.pieces!.vectors) && Boolean(response.writeHead(503).end());
  expect(await ask(page, mileage().question)).toMatchObject({
    status: 'failed',
    text: expect.stringContaining('missing their index'),
  });
  host.fault = undefined;
  await expectAnswer(page, mileage());
});
