import { describe, expect, it } from 'vitest';
import { pageAt } from '../../documents/pages.ts';
import { grid, lines, pdfFile, rule } from '../testing/pdf-file.ts';
import { outlineOf, plains, read } from '../testing/reading.ts';

const readPages = (...pages: string[]) => read('policy.pdf', pdfFile(pages));
const heading = (top: number, text: string, size = 11) => lines(72, top, [text], { size, isBold: true });
const FULL = 'Everyone who travels for the company must keep each receipt and hand it to the finance';

describe('headings', () => {
  it('are found by size, weight and number', async () => {
    const document = await readPages(
      heading(80, 'Travel Policy', 22) +
        lines(72, 110, ['Document ID: FIN-7', 'Effective date: 3 March 2025']) +
        heading(160, '1. Booking', 14) +
        heading(185, '1.1 Flights') +
        lines(72, 200, ['Book economy class on every flight.']) +
        heading(230, 'Exceptions') +
        lines(72, 244, ['Ask your director about anything else.']) +
        heading(280, '2. Claims', 14) +
        lines(72, 300, ['Claim within 30 days of your return.']),
    );
    expect(document).toMatchObject({
      title: 'Travel Policy',
      documentId: 'FIN-7',
      effectiveDate: '2025-03-03',
      format: 'pdf',
    });
    expect(outlineOf(document).slice(2)).toEqual([
      '1. Booking > 1.1 Flights | Book economy class on every flight.',
      '1. Booking > 1.1 Flights > Exceptions | Ask your director about anything else.',
      '2. Claims | Claim within 30 days of your return.',
    ]);
  });

  it('are found by number alone in a document of one typeface', async () => {
    const document = await readPages(
      lines(72, 80, ['Leave Policy', '', '1. Annual leave', 'You have 25 days.', '2. Sick leave', 'Call before ten.']),
    );
    expect(document.title).toBe('Leave Policy');
    expect(outlineOf(document)).toEqual(['1. Annual leave | You have 25 days.', '2. Sick leave | Call before ten.']);
  });

  it('leave out the table of contents', async () => {
    const document = await readPages(
      heading(80, 'Contents', 14) +
        lines(72, 110, ['1. Booking ........................ 2', '2. Claims ......................... 2']),
      heading(80, '1. Booking', 14) +
        lines(72, 100, ['Book early.']) +
        heading(140, '2. Claims', 14) +
        lines(72, 160, ['Claim soon.']),
    );
    expect(plains(document)).toEqual(['Book early.', 'Claim soon.']);
  });
});

describe('reading order', () => {
  const left = [
    'Staff may work from home on up to',
    'three days in any week, provided that',
    'their manager has agreed to it first.',
    'Equipment stays the property of the',
  ];
  const right = [
    'company and must be returned on',
    'the last day of employment. Visitors',
    'sign in at the front desk and wear a',
    'badge while they are in the building.',
  ];
  const sentences = [
    'Staff may work from home on up to three days in any week, provided that their manager has agreed to it first.',
    'Equipment stays the property of the company and must be returned on the last day of employment.',
    'Visitors sign in at the front desk and wear a badge while they are in the building.',
  ];

  it.each([0, 6])('goes down each column in turn, with baselines %i points apart', async (shift) => {
    const interleaved = left.map(
      (text, at) => lines(72, 130 + 14 * at, [text]) + lines(320, 130 + shift + 14 * at, [right[at]!]),
    );
    const document = await readPages(
      heading(90, 'Rules for Working at Home and in the Office', 18) +
        interleaved.join('') +
        lines(72, 230, [`${FULL} team.`]),
    );
    expect(plains(document)).toEqual([...sentences, `${FULL} team.`]);
  });

  it('keeps apart columns that hold headings and short lines, and a narrow gutter', async () => {
    const column = (x: number, name: string, texts: string[]) =>
      lines(x, 100, [name], { size: 14, isBold: true }) + lines(x, 120, texts);
    const document = await readPages(
      column(72, '1. Meals', ['The allowance is $70 for each day away.', 'Tips are included.', '', 'Wine is not.']) +
        column(278, '2. Hotels', ['Book a standard room for each night.', 'Keep the bill.', '', 'Laundry is extra.']),
    );
    expect(outlineOf(document).map((line) => line.split(' | ')[0])).toEqual([
      ...Array(3).fill('1. Meals'),
      ...Array(3).fill('2. Hotels'),
    ]);
  });

  it('follows text that is turned on its page', async () => {
    expect(plains(await readPages(`0 1 -1 0 800 0 cm\n${lines(72, 300, [...left, ...right])}`))).toEqual(sentences);
  });

  it('joins a paragraph across pages, past the footer and header, and knows each page', async () => {
    const framed = (number: number, body: string) =>
      lines(72, 40, ['Larkspur Travel Policy'], { size: 9 }) +
      lines(400, 40, ['Effective date: 2025-06-01'], { size: 9 }) +
      body +
      lines(280, 760, [`Page ${number} of 3`]);
    const document = await readPages(
      framed(1, lines(72, 700, [FULL])),
      framed(2, lines(72, 90, ['team within 30 days. Late claims are refused.'])),
      framed(3, lines(72, 90, ['Hotels are capped at 180 a night.'])),
    );
    expect(document.clauses.map(({ plain, start }) => [plain, pageAt(document, start)])).toEqual([
      [`${FULL} team within 30 days.`, 1],
      ['Late claims are refused.', 2],
      ['Hotels are capped at 180 a night.', 3],
    ]);
    expect(document.effectiveDate).toBe('2025-06-01');
  });

  it('keeps lines that only resemble a running header', async () => {
    const pages = [1, 2, 3].map(
      (number) => heading(80, `Section ${number}`, 14) + lines(72, 110, [`The limit is ${number}0 euros.`]),
    );
    expect(outlineOf(await readPages(...pages))).toEqual(
      [1, 2, 3].map((number) => `Section ${number} | The limit is ${number}0 euros.`),
    );
  });

  it('mends words broken at the end of a line, and keeps a hyphen that belongs', async () => {
    const document = await readPages(
      lines(72, 90, [
        'Claims are paid once the reim-',
        'bursement form is in. A non-',
        'refundable fare needs sign-',
        'off. Ask for sign-off early.',
      ]),
    );
    expect(plains(document).slice(0, 2)).toEqual([
      'Claims are paid once the reimbursement form is in.',
      'A non-refundable fare needs sign-off.',
    ]);
  });

  it('hangs list items from their lead-in', async () => {
    const item = (x: number, top: number, marker: string, texts: string[]) =>
      lines(x, top, [marker]) + lines(x + 18, top, texts);
    const { clauses } = await readPages(
      lines(72, 90, ['You may claim:']) +
        item(80, 104, '•', ['meals, including']) +
        item(110, 118, '•', ['tips']) +
        item(80, 132, '•', ['taxis']),
    );
    expect(clauses.map(({ plain, lead }) => [plain, lead])).toEqual([
      ['You may claim:', undefined],
      ['meals, including', 0],
      ['tips', 1],
      ['taxis', 0],
    ]);
  });

  it('sees bullets that are drawn', async () => {
    const dots = [100, 114].map((top) => `80 ${792 - top + 2} 3.5 3.5 re f\n`).join('');
    const { clauses } = await readPages(dots + lines(90, 100, ['meals', 'taxis']));
    expect(clauses.map(({ marker, plain }) => `${marker} ${plain}`)).toEqual(['- meals', '- taxis']);
  });

  it('keeps the mark of a footnote out of a figure', async () => {
    const document = await readPages(
      'BT /R 11 Tf 72 700 Td (The daily cap is 30) Tj /R 7 Tf 4 Ts (1) Tj /R 11 Tf 0 Ts ( euros.) Tj ET',
    );
    expect(plains(document)).toEqual(['The daily cap is 30 ¹ euros.']);
  });

  it('takes a slanted watermark as a status, not as text', async () => {
    const document = await readPages(
      `${lines(72, 90, ['Book early.'])} BT /B 90 Tf 0.7 0.7 -0.7 0.7 150 250 Tm (DRAFT) Tj ET`,
    );
    expect([plains(document), document.status]).toEqual([['Book early.'], 'draft']);
  });
});

describe('tables', () => {
  const xs = [72, 220, 370, 520];
  const header = ['City', 'Hotel', 'Meals'];
  const rows = ['City: New York and Boston; Hotel: $300; Meals: $80', 'City: Lisbon; Hotel: $140; Meals: $45'];

  it('are read by their rules, with wrapped cells, across pages', async () => {
    const document = await readPages(
      grid(xs, 600, [header, ['New York and\nBoston', '$300', '$80']]),
      grid(xs, 80, [header, ['Lisbon', '$140', '$45']]),
    );
    expect(plains(document)).toEqual(['City; Hotel; Meals', ...rows]);
    expect(pageAt(document, document.clauses[2]!.start)).toBe(2);
  });

  it('keep their header on a page that does not repeat it', async () => {
    const document = await readPages(
      grid(xs, 600, [header, ['New York and\nBoston', '$300', '$80']]),
      grid(xs, 80, [['Lisbon', '$140', '$45']], false),
    );
    expect(plains(document).slice(1)).toEqual(rows);
  });

  it('are read by alignment when they have no rules', async () => {
    const columns = [
      ['City', 'New York', 'and Boston', 'Lisbon'],
      ['Hotel', '$300', '', '$140'],
      ['Meals', '$80', '', '$45'],
    ];
    const document = await readPages(
      lines(72, 90, ['The caps are:']) +
        columns.map((texts, at) => lines(xs[at]!, 115, texts)).join('') +
        lines(72, 190, ['Keep receipts.']),
    );
    expect(plains(document)).toEqual(['The caps are:', 'City; Hotel; Meals', ...rows, 'Keep receipts.']);
  });

  it('are cut between cells that nearly touch', async () => {
    const cells = [
      ['City', 'Cap'],
      ['Paris', '$285'],
      ['San Francisco', '$325'],
      ['Seoul', '$215'],
    ];
    const document = await readPages(
      cells.map(([city, cap], at) => lines(72, 100 + 20 * at, [city!]) + lines(147, 100 + 20 * at, [cap!])).join(''),
    );
    expect(plains(document).slice(2)).toEqual(['City: San Francisco; Cap: $325', 'City: Seoul; Cap: $215']);
  });

  it('repeat a merged cell in each of its rows', async () => {
    const rules =
      [100, 120, 160].map((y) => rule(72, y, 520, y)).join('') +
      rule(220, 140, 520, 140) +
      xs.map((x) => rule(x, 100, x, 160)).join('');
    const texts = [
      ['Region', 'City', 'Hotel'],
      ['Europe', 'Paris', '$220'],
      ['', 'Lisbon', '$140'],
    ];
    const document = await readPages(
      rules +
        texts.flatMap((row, at) => row.map((text, column) => lines(xs[column]! + 5, 114 + 20 * at, [text]))).join(''),
    );
    expect(plains(document).at(-1)).toBe('Region: Europe; City: Lisbon; Hotel: $140');
  });
});
