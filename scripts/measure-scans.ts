// Scans five evenly spaced pages of each PDF that is named, and holds the recognised text against the PDF's own.
import { readFileSync } from 'node:fs';
import { PDFDocument } from '@cantoo/pdf-lib';
import { diffArrays } from 'diff';
import { readPdf } from '../src/core/formats/pdf/read-pdf.ts';
import { readingAids } from '../src/node/reading-aids.ts';
import { scanned } from '../tests/support/scanner.ts';

const PAGES = 5;
/** A figure counts as one word, with its signs and the marks inside it. */
const WORD = /[$€£]?[\p{L}\d]+(?:[.,:/]\d[\p{L}\d]*)*%?/gu;

async function extractOf(file: string): Promise<Uint8Array> {
  const [whole, extract] = await Promise.all([PDFDocument.load(readFileSync(file)), PDFDocument.create()]);
  const places = Array.from({ length: PAGES }, (_, at) => Math.floor(((at + 0.5) * whole.getPageCount()) / PAGES));
  for (const page of await extract.copyPages(whole, [...new Set(places)])) extract.addPage(page);
  return extract.save();
}

const totals = {
  pages: 0,
  words: 0,
  right: 0,
  added: 0,
  flagged: 0,
  figures: 0,
  flaggedFigures: 0,
  wrongFigures: 0,
  unflaggedWrongFigures: 0,
  seconds: 0,
};
for (const file of process.argv.slice(2)) {
  const typed = await extractOf(file);
  const [truth, scan] = [await readPdf(typed), await scanned(typed)];
  const start = performance.now();
  const read = await readPdf(scan, { aids: { ...readingAids(file, console.warn), scanCache: undefined } });
  totals.seconds += Math.round((performance.now() - start) / 1000);
  totals.pages += read.pageStarts?.length ?? 0;
  const doubted = new Set(read.recognisedPages?.flatMap(({ doubts }) => doubts.map(({ start }) => start)));
  const [expected, words] = [truth.text.match(WORD) ?? [], [...read.text.matchAll(WORD)]];
  totals.words += expected.length;
  let at = 0;
  for (const { added, removed, count } of diffArrays(
    expected,
    words.map(([word]) => word),
  )) {
    if (removed) continue;
    totals[added ? 'added' : 'right'] += count;
    for (const { 0: word, index } of words.slice(at, (at += count))) {
      const [isFigure, isFlagged] = [/\d/.test(word), doubted.has(index)];
      totals.flagged += Number(isFlagged);
      totals.figures += Number(isFigure);
      totals.flaggedFigures += Number(isFigure && isFlagged);
      totals.wrongFigures += Number(isFigure && !!added);
      if (!isFigure || !added || isFlagged) continue;
      totals.unflaggedWrongFigures++;
      console.log(`${file}: "${word}" in ${JSON.stringify(read.text.slice(Math.max(0, index - 30), index + 30))}`);
    }
  }
}
console.log(JSON.stringify({ ...totals, shareRight: totals.right / totals.words }));
