import { PDFDocument, rgb } from '@cantoo/pdf-lib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ask } from '../src/core/answers/ask.ts';
import { toResult } from '../src/core/answers/result.ts';
import { recognitionNote } from '../src/core/documents/recognition.ts';
import type { ReadingAids } from '../src/core/formats/aids.ts';
import { unreadable } from '../src/core/formats/faults.ts';
import { fill, filled } from '../src/core/formats/pdf/scans/bitmap.ts';
import { recognise, type Scan } from '../src/core/formats/pdf/scans/recognise.ts';
import { convert, documentOf, readDocument } from '../src/core/formats/read.ts';
import { grid, lines, pdfFile, picture } from '../src/core/formats/testing/pdf-file.ts';
import { outlineOf, plains } from '../src/core/formats/testing/reading.ts';
import { writeTranscript } from '../src/core/formats/transcript.ts';
import { embedDocument } from '../src/core/library/entry.ts';
import { Library } from '../src/core/library/library.ts';
import { readingAids } from '../src/node/reading-aids.ts';
import { fakeModels } from './support/fake-models.ts';
import { japanesePdf } from './support/japanese-pdf.ts';
import { scanned } from './support/scanner.ts';

const AIDS: ReadingAids = { ...readingAids('a.pdf', () => {}), scanCache: undefined };
const read = (bytes: Uint8Array, aids: Partial<ReadingAids> = {}) =>
  readDocument({ file: 'a.pdf', bytes }, { aids: { ...AIDS, ...aids } });
const PICTURE = picture(612, 792);
const TYPED = lines(72, 200, ['Claim within 30 days.']);

describe('a scan', () => {
  it('that lay upside down gives its headings and table, and not what a box covers', async () => {
    const page =
      lines(72, 80, ['Travel Policy'], { size: 22, isBold: true }) +
      lines(72, 130, ['Hotels'], { isBold: true }) +
      lines(72, 150, ['Book a room through the travel desk before you leave.']) +
      grid([72, 220, 360], 180, [
        ['City', 'Limit'],
        ['Lisbon', '$140'],
        ['Boston', '$300'],
      ]) +
      lines(72, 400, ['Directors may spend whatever they like.']);
    const pdf = await PDFDocument.load(await scanned(pdfFile([page, '']), { turn: 180 }));
    pdf.getPage(0).drawRectangle({ x: 300, y: 380, width: 260, height: 36, color: rgb(1, 1, 1) });
    const source = { file: 'a.pdf', bytes: await pdf.save() };
    const [progress, cache] = [[] as string[], new Map<string, string>()];
    const aids = { ...AIDS, scanCache: cache, onScanProgress: (done, total) => progress.push(`${done}/${total}`) };

    const conversion = await convert(source, { aids });
    const document = documentOf(source, conversion);
    expect(document).toMatchObject({ title: 'Travel Policy', unreadPages: [], recognisedPages: [{ page: 1 }] });
    expect(outlineOf(document)).toEqual([
      'Hotels | Book a room through the travel desk before you leave.',
      'Hotels | City; Limit',
      'Hotels | City: Lisbon; Limit: $140',
      'Hotels | City: Boston; Limit: $300',
    ]);
    expect(conversion.hidesText).toBe(true);
    const [, left, top] = document.recognisedPages[0].words.find(([text]) => text === 'Travel');
    expect([left, top]).toEqual([expect.closeTo(1 - 137 / 612, 1), expect.closeTo(1 - 85 / 792, 1)]);

    expect(await convert(source, { aids })).toEqual(conversion);
    expect(progress).toEqual(['0/2', '1/2', '2/2']);
  });

  it('can be cancelled between pages', async () => {
    const signal = { aborted: false };
    const aids = { ...AIDS, onScanProgress: () => (signal.aborted = true) };
    const bytes = pdfFile([TYPED, PICTURE, PICTURE]);
    await expect(readDocument({ file: 'a.pdf', bytes }, { signal, aids })).rejects.toMatchObject({ code: 'cancelled' });
  });

  it('says why when recognition cannot be loaded, and its typed pages are still read', async () => {
    const tesseractPaths = () => Promise.reject(unreadable('It needs text recognition.', 'Go online.'));
    await expect(read(pdfFile([PICTURE]), { tesseractPaths })).rejects.toMatchObject({ remedy: 'Go online.' });
    expect(await read(pdfFile([TYPED, PICTURE]), { tesseractPaths })).toMatchObject({
      unreadPages: [2],
      warnings: ['Its page 2 could not be read. It needs text recognition. Go online.'],
    });
  });

  it('over the limit is refused', async () => {
    await expect(read(pdfFile(Array(301).fill(PICTURE)))).rejects.toThrow(/300 scanned pages/);
  });
});

describe('recognised words', () => {
  const wordsAt = (line: number, texts: string[], scale = 1) =>
    texts.map((text, at) => {
      const [left, baseline, size] = [300 + at * 140, 600 + line * 60, 45].map((length) => length * scale);
      return { text, left, right: left + 125 * scale, top: baseline - size * 0.7, bottom: baseline, baseline, size };
    });
  const asScan = (texts: string[][], doubtful: string[] = []): Partial<ReadingAids> => {
    const scan: Scan = {
      ...{ width: 2550, height: 3300, toPixels: [4.17, 0, 0, -4.17, 0, 3300], rules: [] },
      ...{ coversPicture: false, wasTurned: false },
      lines: texts.map((line, at) =>
        wordsAt(at, line).map((word) => ({ ...word, weight: 2, isDoubtful: doubtful.includes(word.text) })),
      ),
    };
    return { scanCache: { get: () => JSON.stringify(scan), set() {} } };
  };

  it('all reach the text, and each doubtful one is flagged there', async () => {
    const shape = fc.array(fc.array(fc.boolean(), { minLength: 1, maxLength: 14 }), { minLength: 2, maxLength: 30 });
    const property = fc.asyncProperty(shape, async (flags) => {
      const texts = flags.map((line, y) => line.map((_, x) => `w${y}x${x}`));
      const doubtful = texts.flat().filter((_, at) => flags.flat()[at]);
      const { text, recognisedPages } = await read(pdfFile([PICTURE]), asScan(texts, doubtful));
      expect(text.match(/w\d+x\d+/g)).toEqual(texts.flat());
      expect(recognisedPages[0].doubts.map(({ start, end }) => text.slice(start, end))).toEqual(doubtful);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('bring a note that names the doubtful ones quoted, also from a transcript', async () => {
    const aids = {
      ...AIDS,
      ...asScan(
        [
          ['Meals', 'cost', '$45', 'at', 'most.'],
          ['Keep', 'receipts.'],
        ],
        ['$45'],
      ),
    };
    const conversion = await convert({ file: 'a.pdf', bytes: pdfFile([TYPED, PICTURE]) }, { aids });
    const document = await read(writeTranscript(conversion));
    expect(document.clauses.map((clause) => recognitionNote(document, [clause]))).toEqual([
      undefined,
      'The text from page 2 of a.pdf was recognised from a scan. Check against the page what may be misread: “$45”.',
      'The text from page 2 of a.pdf was recognised from a scan.',
    ]);
    const library = new Library();
    library.set(await embedDocument(document, fakeModels.embedder));
    expect(toResult(await ask(library, fakeModels, 'What do meals cost at most?')).answer).toMatch(
      /\$45[^]*misread: “\$45”/,
    );
  });

  it('are looked for on a faded page, which is unread and not blank if none are found', async () => {
    const bitmap = filled(2550, 3300, 240);
    for (const word of wordsAt(0, Array(6).fill('word'))) fill(bitmap, { ...word, right: word.left + 60 }, 195);
    const recogniser = { read: async () => [], close: async () => {} };
    expect(await recognise({ bitmap, toPixels: [1, 0, 0, 1, 0, 0], coversPicture: false }, recogniser)).toBeUndefined();
  });

  it('are doubted when they are unsure, or are figures that a second reading does not confirm', async () => {
    const bitmap = filled(2550, 3300);
    for (const word of wordsAt(0, Array(6).fill('word'))) fill(bitmap, { ...word, right: word.left + 90 }, 0);
    const readings = {
      page: wordsAt(0, ['Claim', '80', 'or', '45', 'dollors']),
      lines: wordsAt(0, ['Claim', '30', 'or', '45', 'dollors', '7'], 0.72),
    };
    const confidenceOf = (text: string) => (text === 'dollors' ? 50 : 96);
    const scan = await recognise(
      { bitmap, toPixels: [1, 0, 0, 1, 0, 0], coversPicture: false },
      {
        read: async (_, layout) => [readings[layout].map((word) => ({ ...word, confidence: confidenceOf(word.text) }))],
        close: async () => {},
      },
    );
    expect(scan.lines.flat().map(({ text, isDoubtful }) => text + (isDoubtful ? '?' : ''))).toEqual(
      'Claim 80? or 45 dollors? 7?'.split(' '),
    );
  });
});

it('a font that relies on a character map is read', async () => {
  const text = '出張の宿泊費は一泊一万円を上限とする。';
  expect(plains(await read(await japanesePdf(text)))).toEqual([text]);
});
