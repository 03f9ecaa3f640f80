import { expect, onTestFinished, test } from 'vitest';
import { lines, pdfFile } from '../../src/core/formats/testing/pdf-file.ts';
import { paragraph, wordFile } from '../../src/core/formats/testing/word-file.ts';
import { OTHER_BROWSERS, type Driver } from '../support/other-browsers.ts';
import { PATIENCE } from '../support/page.ts';
import { publishedSite } from '../support/sites.ts';
import { mileage, newHost, SICK_LEAVE, type Policy } from './stage.ts';

/** A black square in the middle of the page, compressed as fax machines and scanners do it. */
const FAX =
  'q 60 0 0 60 276 366 cm BI /W 8 /H 8 /BPC 1 /CS /G /F /CCF /DP << /K -1 /Columns 8 /Rows 8 /BlackIs1 true >> ID \xff\x00\x10\x01 EI Q\n';
const BICYCLES = { question: 'How many bicycles does the bicycle shed hold?', says: '48 bicycles' };
const FILES = {
  'bicycles.pdf': pdfFile([lines(72, 72, ['The bicycle shed on the north side holds 48 bicycles.']) + FAX]),
  'sick-leave.docx': wordFile(paragraph('You have 12 days of paid sick leave each year.')),
};

function userOf({ evaluate, open }: Driver) {
  const see = (expression: string) => expect.poll(() => evaluate(expression), { timeout: PATIENCE, interval: 500 });
  const LATEST = `[...document.querySelectorAll('article')].at(-1)`;
  const isReady = () => see(`document.body.dataset.ready === 'true' || document.body.innerText`).toBe(true);
  return {
    async visit(url: string) {
      await open('about:blank');
      await open(url);
      await isReady();
      await see('document.body.innerText').toContain('Ready offline');
    },
    async ask({ question, says }: Omit<Policy, 'files'>) {
      await evaluate(`(() => {
        const box = document.querySelector('[aria-label="Ask a question"]');
        box.value = ${JSON.stringify(question)};
        box.dispatchEvent(new Event('input', { bubbles: true }));
        box.form.requestSubmit();
      })()`);
      await see(`${LATEST}?.querySelector('h2').innerText`).toBe(question);
      await see(`${LATEST}.dataset.status`).not.toBe('working');
      const shown = await evaluate(`[${LATEST}.dataset.status, ${LATEST}.innerText]`);
      expect(shown).toEqual(['answered', expect.stringContaining(says)]);
    },
    async add(files: Record<string, Uint8Array>) {
      const listed = JSON.stringify(Object.entries(files).map(([name, bytes]) => [name, [...bytes]]));
      await evaluate(`(() => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of ${listed}) transfer.items.add(new File([new Uint8Array(bytes)], name));
        const input = document.querySelector('header input[type=file]');
        input.files = transfer.files;
        input.dispatchEvent(new Event('change', { bubbles: true }));
      })()`);
      await isReady();
    },
    async seeScan() {
      await evaluate(`${LATEST}.querySelector('figure button').click()`);
      await see(`!!document.querySelector('dialog .box')`).toBe(true);
      const shades = await evaluate(`[0.5, 0.9].map((share) => {
        const canvas = document.querySelector('dialog canvas');
        return canvas.getContext('2d').getImageData(canvas.width * share, canvas.height / 2, 1, 1).data[0];
      })`);
      expect(shades).toEqual([0, 255]);
    },
  };
}

test.for(OTHER_BROWSERS)(
  '$name answers, reads a PDF and a Word file, draws a scan, and does so again offline',
  async ({ name, start }, { skip }) => {
    // CI has installed them, so there a missing one is a fault.
    if (!start && process.env.PROVISO_ALL_BROWSERS) throw new Error(`${name} is not installed.`);
    if (!start) return skip();
    const host = await newHost(await publishedSite(mileage().files));
    const driver = await start();
    onTestFinished(driver.close);
    const user = userOf(driver);
    await user.visit(host.url);
    await user.ask(mileage());
    await user.add({ 'sick-leave.docx': FILES['sick-leave.docx'] });

    await host.close();
    await user.visit(host.url);
    await user.ask(SICK_LEAVE);
    await user.add({ 'bicycles.pdf': FILES['bicycles.pdf'] });
    await user.ask(BICYCLES);
    await user.seeScan();
  },
);
