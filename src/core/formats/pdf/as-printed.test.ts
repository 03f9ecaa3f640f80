import { describe, expect, it } from 'vitest';
import { grid, lines, pdfFile } from '../testing/pdf-file.ts';
import { plains, read } from '../testing/reading.ts';

const readPages = (pages: string[], entries = '') => read('policy.pdf', pdfFile(pages, { entries }));
const turned = (degrees: number, x: number, y: number, text: string, size = 10) => {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180).toFixed(4));
  return `BT /B ${size} Tf ${cos} ${sin} ${-sin} ${cos} ${x} ${792 - y} Tm (${text}) Tj ET\n`;
};
const row = (top: number, cells: string[], step = 100) =>
  cells.map((text, at) => lines(72 + at * step, top, [text])).join('');
const SENTENCE = [
  'Parcels over twenty kilos are carried by two people and are never left on the',
  'stairs or in front of a door.',
];

describe('drawn marks', () => {
  const at = (x: number, y: number, drawing: string) => `q 1 0 0 1 ${x} ${792 - y} cm ${drawing} Q\n`;
  const table = (yes: string, no: string) =>
    grid([72, 200, 300, 400], 100, [
      ['Paper', 'Leader', 'Director'],
      ['Leases', '', ''],
      ['Orders', '', ''],
    ]) +
    at(210, 158, no) +
    at(310, 158, yes) +
    at(210, 198, yes) +
    at(310, 198, yes);
  const [TICK, CROSS] = ['0 4 m 4 0 l 11 10 l S', '0 0 m 9 9 l S 0 9 m 9 0 l S'];
  const DISC = '0 .5 0 rg -3 5 m -3 16 14 16 14 5 c 14 -6 -3 -6 -3 5 c f 1 G';

  it.each([
    ['strokes', TICK, CROSS, '✓', '✗'],
    [
      'filled shapes',
      '0 5 m 4 0 l 12 9 l 10.5 10.5 l 4 3 l 1.5 6.5 l f',
      '0 1 m 1 0 l 5 4 l 9 0 l 10 1 l 6 5 l 10 9 l 9 10 l 5 6 l 1 10 l 0 9 l 4 5 l f',
      '✓',
      '✗',
    ],
    ['white on a disc', `${DISC} ${TICK}`, `${DISC} ${CROSS}`, '✓', '✗'],
    ['boxes', `-1 -1 13 13 re S ${TICK}`, '-1 -1 13 13 re S', '☑', '☐'],
    ['pictures', '10 0 0 10 0 0 cm /Picture Do', '10 0 0 10 0 0 cm /Picture Do', '(symbol)', '(symbol)'],
  ])('are kept as %s, with a warning', async (_, yes, no, yesSign, noSign) => {
    const document = await readPages([table(yes, no)]);
    expect(plains(document)).toContain(`Paper: Leases; Leader: ${noSign}; Director: ${yesSign}`);
    expect(document.warnings).toEqual([expect.stringMatching(/(Ticks|marks) .*page 1/)]);
  });

  it('open the items of a list', async () => {
    const document = await readPages([lines(90, 100, ['Taxis', 'Minibar']) + at(72, 100, TICK) + at(72, 114, CROSS)]);
    expect(plains(document)).toEqual(['✓ Taxis', '✗ Minibar']);
  });

  it('are not seen in a logo', async () => {
    const document = await readPages([lines(72, 100, SENTENCE) + at(300, 114, '10 0 0 10 0 0 cm /Picture Do')]);
    expect([plains(document), document.warnings]).toEqual([[SENTENCE.join(' ')], []]);
  });
});

describe('turned text', () => {
  const body = row(200, ['Training', '500', '2,000']) + row(220, ['Software', '150', '900']);

  it.each([
    [
      'upwards',
      turned(90, 180, 184, 'Team') +
        turned(90, 192, 184, 'leader') +
        turned(90, 280, 184, 'Head of') +
        turned(90, 292, 184, 'department'),
    ],
    [
      'downwards',
      turned(270, 187, 125, 'Team') +
        turned(270, 175, 125, 'leader') +
        turned(270, 287, 125, 'Head of') +
        turned(270, 275, 125, 'department'),
    ],
    ['at a slant', turned(45, 178, 184, 'Team leader') + turned(45, 278, 184, 'Head of department')],
  ])('heads its column when it runs %s', async (_, headings) => {
    const document = await readPages([lines(72, 180, ['Expense'], { isBold: true }) + headings + body]);
    expect(plains(document)).toContain('Expense: Training; Team leader: 500; Head of department: 2,000');
  });

  it.each([
    ['up the left margin', turned(90, 30, 190, 'Registered copy, not to be removed', 8)],
    ['down the right margin', turned(270, 580, 40, 'Registered copy,') + turned(270, 568, 40, 'not to be removed')],
    ['askew', turned(5, 300, 112, 'RECEIVED', 14)],
  ])('is no part of a sentence when it is stamped %s', async (_, stamp) => {
    expect(plains(await readPages([lines(72, 100, SENTENCE) + stamp]))).toEqual([SENTENCE.join(' ')]);
  });
});

describe('a filled form', () => {
  const field = (left: number, top: number, width: number, entries: string) =>
    `<< /Type /Annot /Rect [${left} ${788 - top} ${left + width} ${804 - top}] /DA (/R 11 Tf) ${entries} >>`;
  const widget = (name: string) => `/Subtype /Widget /T (${name})`;

  it('has its values in their sentences, without comments or hidden fields', async () => {
    const fields = [
      field(146, 100, 60, `${widget('a')} /FT /Tx /V (2,400)`),
      field(165, 140, 40, `${widget('b')} /FT /Ch /Ff 131072 /V (q) /Opt [[(m) (month)] [(q) (quarter)]]`),
      field(125, 180, 60, '/Subtype /FreeText /Contents (Finance)'),
      field(72, 220, 12, `${widget('c')} /FT /Btn /V /Yes /AS /Yes /AP << /N << /Yes 5 0 R >> >>`),
      field(72, 240, 12, `${widget('d')} /FT /Btn /V /Off /AS /Off /AP << /N << /Yes 5 0 R >> >>`),
      field(400, 100, 90, '/Subtype /FreeText /Contents (Too high?)'),
      field(300, 300, 90, `${widget('e')} /FT /Tx /F 2 /V (internal)`),
    ];
    const page =
      lines(72, 100, ['You may spend']) +
      lines(210, 100, ['dollars.']) +
      lines(72, 140, ['Claims are paid each ________ by transfer.']) +
      lines(72, 180, ['Approver:']) +
      lines(90, 220, ['Staff']) +
      lines(90, 240, ['Agency workers']);
    expect(plains(await readPages([page], `/Annots [${fields.join(' ')}]`))).toEqual([
      'You may spend 2,400 dollars.',
      'Claims are paid each quarter by transfer.',
      'Approver: Finance',
      '☑ Staff',
      '☐ Agency workers',
    ]);
  });
});

describe('numbers beside the text', () => {
  const numbers = (left: number, texts: string[]) => lines(left, 100, texts);

  it.each([
    ['each line', numbers(50, ['7', '8'])],
    ['the lines on the right', numbers(560, ['1', '2'])],
  ])('are left out when they count %s', async (_, column) => {
    expect(plains(await readPages([lines(72, 100, SENTENCE) + column]))).toEqual([SENTENCE.join(' ')]);
  });

  it('are left out when they count every fifth line', async () => {
    const text = Array.from({ length: 10 }, (_, at) => `Rule ${'ABCDEFGHIJ'[at]} applies to all.`);
    const document = await readPages([lines(72, 100, text) + numbers(45, ['', '', '', '', '5', '', '', '', '', '10'])]);
    expect(document.text).not.toMatch(/\d/);
  });

  it('are kept when they number paragraphs or rows', async () => {
    const paragraphs = lines(72, 100, [...SENTENCE, ...SENTENCE]) + numbers(50, ['1', '', '2']);
    expect((await readPages([paragraphs])).text).toMatch(/^1 Parcels[^]*2 Parcels/);
    const table = row(100, ['Grade', 'Days']) + row(120, ['Junior', '21']) + row(140, ['Senior', '22']);
    expect(plains(await readPages([table]))).toContain('Grade: Senior; Days: 22');
  });
});

it.each([
  ['narrow spaces', '-2 Tw (Staff must not speak to the press.) Tj'],
  ['spaces of no width', '-3 Tw (Staff must not speak to the press.) Tj'],
  ['small shifts', '[(Staff) -80 (must) -80 (not) -80 (speak) -80 (to) -80 (the) -80 (press.)] TJ'],
])('words are parted by %s', async (_, shown) => {
  expect(plains(await readPages([`BT /R 11 Tf 72 600 Td ${shown} ET`]))).toEqual([
    'Staff must not speak to the press.',
  ]);
});

it('letters that a font does not name are mended in common words, and marked in others', async () => {
  const document = await readPages([lines(72, 100, ['Give no6ce of termina6on in wri6ng to Mar6n.'])]);
  expect(plains(document)).toEqual(['Give notice of termination in writing to Mar\uFFFDn.']);
  expect(document.warnings).toEqual([expect.stringMatching(/font on its page 1/)]);
  const sound = await readPages([lines(72, 100, ['Write to hr@example.org and/or use the b2b portal on macOS.'])]);
  expect(sound.warnings).toEqual([]);
});

it('a raised ending stays with its number', async () => {
  const page =
    lines(72, 100, ['Reminders go out on every Thursday', 'by 2']) +
    lines(93, 108, ['nd'], { size: 7 }) +
    lines(104, 114, ['class post.']);
  expect(plains(await readPages([page]))).toEqual(['Reminders go out on every Thursday by 2nd class post.']);
});

it.each([
  ['between', ['Yearly', 'Excess'], 7],
  ['on', ['Yearly', 'Family', 'Excess'], 14],
])('a row is whole when its figures are centred %s the lines of its label', async (_, label, drop) => {
  const page =
    row(100, ['Item', 'Gold', 'Silver']) +
    lines(72, 125, label) +
    row(125 + drop, ['', '$150', '$300']) +
    row(150 + 2 * drop, ['Filling', '$35', '$55']);
  expect(plains(await readPages([page])).slice(1)).toEqual([
    `Item: ${label.join(' ')}; Gold: $150; Silver: $300`,
    'Item: Filling; Gold: $35; Silver: $55',
  ]);
});

it.each([
  (number: number) => `${number} Staff Manual`,
  (number: number) => (number % 2 ? `Staff Manual | ${number}` : `${number} | Staff Manual`),
  (number: number) => `- ${number} -`,
  (number: number) => `${number}`,
])('the footer of pages taken from a longer document is left out (%#)', async (footer) => {
  const rules = ['Boots are free.', 'Lunch is at one.', 'Lifts carry goods.'];
  const pages = [14, 37, 62].map((number, at) => lines(72, 200, [rules[at]]) + lines(72, 750, [footer(number)]));
  expect(plains(await readPages(pages))).toEqual(rules);
});
