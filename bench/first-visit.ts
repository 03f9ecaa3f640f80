// A visitor with an empty browser and a slow line asks one question of a published site.
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { Files } from '../src/node/site/shell.ts';
import { hostSite } from '../tests/support/host.ts';
import { waitUntilOffline } from '../tests/support/page.ts';
import { askAtOnce } from './contestants.ts';
import { inBrowser } from './session.ts';
import { SlowLink } from './slow-link.ts';
import { inTurn, median } from './statistics.ts';

const SHORT_VISITS = 3;

/** In milliseconds from the start of the navigation, and the bytes of the whole visit. */
export interface FirstVisit {
  passages: number;
  answer?: number;
  bytes: number;
}

type Times = Omit<FirstVisit, 'bytes'>;

async function visit(
  site: Files,
  workFolder: string,
  task: (page: Page) => Promise<Times>,
  script?: string,
): Promise<FirstVisit> {
  const [host, link] = [await hostSite(site), new SlowLink()];
  host.fault = link.serve;
  try {
    const { passages, answer } = await inBrowser(await mkdtemp(join(workFolder, 'first-')), host.url, task, script);
    return { passages: Math.round(passages), answer: answer && Math.round(answer), bytes: link.sentBytes };
  } finally {
    await host.close();
  }
}

const timeOf = async (page: Page, mark: keyof Times): Promise<number> =>
  (await page.waitForFunction((name) => window.marks[name], mark, { polling: 200 })).jsonValue() as Promise<number>;

/** The first passages come within a second or so, where noise matters, so theirs is the median of several visits. */
export async function provisoFirstVisit(site: Files, question: string, workFolder: string): Promise<FirstVisit> {
  const script = askAtOnce(question);
  const whole = await visit(
    site,
    workFolder,
    async (page) => {
      const times = { passages: await timeOf(page, 'passages'), answer: await timeOf(page, 'answer') };
      await waitUntilOffline(page);
      return times;
    },
    script,
  );
  const others = await shortVisits(site, workFolder, script, SHORT_VISITS - 1);
  return { ...whole, passages: median([whole, ...others].map(({ passages }) => passages)) };
}

function shortVisits(site: Files, workFolder: string, script: string, count: number): Promise<FirstVisit[]> {
  return inTurn(Array.from({ length: count }), () =>
    visit(site, workFolder, async (page) => ({ passages: await timeOf(page, 'passages') }), script),
  );
}

export async function pagefindFirstVisit(site: Files, workFolder: string): Promise<FirstVisit> {
  const visits = await shortVisits(site, workFolder, askAtOnce(''), SHORT_VISITS);
  return { passages: median(visits.map(({ passages }) => passages)), bytes: median(visits.map(({ bytes }) => bytes)) };
}

export function baselineFirstVisit(site: Files, question: string, workFolder: string): Promise<FirstVisit> {
  return visit(site, workFolder, (page) =>
    page.evaluate(async (input) => {
      await window.baseline('openPublished', undefined);
      await window.baseline('answer', input);
      return { passages: performance.now(), answer: performance.now() };
    }, question),
  );
}
