import { zipSync, strToU8 } from 'fflate';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ProvisoError } from '../errors.ts';
import { expandFiles } from './expand.ts';
import { sheetRow, webArchive, workbookFile } from './testing/office-files.ts';
import { lines, pdfFile, rule } from './testing/pdf-file.ts';
import { read } from './testing/reading.ts';
import { checkShape } from './testing/shape.ts';
import { paragraph, wordFile } from './testing/word-file.ts';

/** FUZZ=50 makes fifty times the runs, from a new seed. */
const EFFORT = Number(process.env.FUZZ ?? 1);
const runs = (count: number) => ({ numRuns: count * EFFORT, ...(EFFORT === 1 && { seed: 7 }) });
const soup = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 50, size: 'max' }).map((parts) => parts.join(''));
const tags = (names: string) => names.split(' ').flatMap((name) => [`<${name}>`, `</${name}>`]);

const WORDS = [
  'Leave',
  'word ',
  'DRAFT',
  '. ',
  ': ',
  ' ',
  '30',
  '😀',
  'Contents',
  'Effective date: ',
  '3/4/2025',
  '.... 4',
  '1.1 ',
];
const MARKDOWN = [
  ...WORDS,
  ...'\n \n\n \t # ## > - 1. ** * _ ` ``` ~~ | |-|-| --- === [ ] (a) \\ <!-- --> {{< >}} &amp; \u00A0'.split(' '),
  '- ',
  '1. ',
  '# ',
  '    ',
  '{% comment %}',
  '{% endcomment %}',
  '%%',
  '[^1]',
  '- [ ] ',
  '=== "A"\n',
  '<Tab title="A">',
  '</Tab>',
];
const HTML = [
  ...WORDS,
  ...tags('table tr td th thead ul ol li p h1 h2 b dl dt dd pre main sup del'),
  '<br>',
  '<td rowspan=9 colspan=3>',
  '<td colspan=1e9>',
  '<ol start=-4>',
  '\n\n',
  '*',
  '|',
];
const WORD = [
  ...tags('w:p w:tbl w:tr w:tc w:del w:sdt w:txbxContent'),
  ...WORDS.map((word) => `<w:r><w:t>${word}</w:t></w:r>`),
  ...WORDS.map((word) => paragraph(word)),
  ...['<w:vMerge/>', '<w:hMerge/>', '<w:gridSpan w:val="-2"/>', '<w:gridSpan w:val="99999999"/>'].map(
    (property) => `<w:tc><w:tcPr>${property}</w:tcPr>`,
  ),
  ...['0', '8', '99', 'x'].map(
    (level) =>
      `<w:p><w:pPr><w:outlineLvl w:val="${level}"/><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr></w:pPr>`,
  ),
  '<w:r><w:br/><w:footnoteReference w:id="1"/><w:fldChar w:fldCharType="begin"/></w:r>',
];

/** Any input is either read into a sound document, or refused in words meant for the user. */
async function survives(file: string, content: string | Uint8Array) {
  const result = await read(file, content).catch((error: unknown) => error as Error);
  if (!(result instanceof Error)) checkShape(result);
  else if (!(result instanceof ProvisoError)) throw result;
}

it.each([
  ['a.md', [...MARKDOWN, ...HTML]],
  ['a.txt', MARKDOWN],
  ['a.html', HTML],
  ['a.csv', [...WORDS, ',', ',', ';', '\t', '"', '\n', '\n', '*', '|', '#']],
])('survives any %s', (file, pieces) =>
  fc.assert(
    fc.asyncProperty(soup(pieces), (source) => survives(file, source)),
    runs(600),
  ),
);

it('survives any Word body', () => {
  const numbering =
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1e99"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1.%9"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>';
  const property = fc.asyncProperty(soup(WORD), soup(WORD), (body, note) =>
    survives('a.docx', wordFile(body, { numbering, footnotes: `<w:footnote w:id="1">${note}</w:footnote>` })),
  );
  return fc.assert(property, runs(200));
});

it('keeps the words of a converted paragraph, whatever Markdown would make of them', () => {
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  const property = fc.asyncProperty(
    soup([...MARKDOWN, '<b>', '</b>', '{% x %}', ':::', '[a]: b'].filter((piece) => !/Contents|\.\.\./.test(piece))),
    async (text) => {
      const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\n', '<br>');
      const { sections, clauses } = await read('a.html', `<p>Start.</p><p>${escaped}</p><p>End.</p>`);
      const headings = sections.flatMap(({ start, headings, headingSpans }) =>
        headingSpans.at(-1)?.start === start ? [{ start, plain: headings.at(-1) }] : [],
      );
      const inOrder = [...headings, ...clauses].sort((a, b) => a.start - b.start).map(({ plain }) => plain);
      expect(letters(inOrder.join(''))).toBe(`Start${letters(text)}End`);
    },
  );
  return fc.assert(property, runs(400));
});

it('loses no word of a PDF, wherever on the page it stands', () => {
  const [x, y] = [
    fc.integer({ min: 1, max: 7 }).map((at) => at * 60),
    fc.integer({ min: 10, max: 24 }).map((at) => at * 13),
  ];
  const word = fc.record({
    x,
    y,
    size: fc.constantFrom(7, 11, 11, 16),
    isBold: fc.boolean(),
    frame: fc.constantFrom('%', '%.', '• %', '1. %', 'a %-', '% and more words after it'),
  });
  const box = fc
    .tuple(x, y, x, y)
    .map(([a, b, c, d]) => rule(a, b, c, b) + rule(c, b, c, d) + rule(c, d, a, d) + rule(a, d, a, b));
  const page = fc.tuple(fc.array(word, { minLength: 1, maxLength: 30, size: 'max' }), fc.array(box, { maxLength: 5 }));
  const property = fc.asyncProperty(fc.array(page, { minLength: 1, maxLength: 3 }), async (pages) => {
    let count = 0;
    const drawn = pages.map(
      ([words, boxes]) =>
        words.map((one) => lines(one.x, one.y, [one.frame.replace('%', `W${count++}x`)], one)).join('') +
        boxes.join(''),
    );
    const document = await read('a.pdf', pdfFile(drawn));
    checkShape(document);
    expect(document.pageStarts).toHaveLength(pages.length);
    expect(new Set(document.text.match(/W\d+x/g)).size).toBe(count);
  });
  return fc.assert(property, runs(60));
});

it.each([
  ['a.pdf', pdfFile([lines(72, 200, ['Book early.'])])],
  ['a.docx', wordFile(paragraph('Book early.'))],
  ['a.xlsx', workbookFile([{ name: 'A', rows: [sheetRow(['Book early.'])] }])],
  ['a.mhtml', strToU8(webArchive('<p>Book early.</p>'))],
  ['a.zip', zipSync({ 'a.md': strToU8('Book early. '.repeat(9)) })],
])('survives damage to the bytes of %s', (file, whole) => {
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1 }),
    async (changes) => {
      const bytes = whole.slice();
      for (const [at, byte] of changes) bytes[at] = byte;
      for await (const source of expandFiles([{ file, size: bytes.length, read: () => bytes }])) {
        if ('failure' in source) expect(source.failure.code).not.toBe('unexpected');
        else await survives(source.file, source.bytes);
      }
    },
  );
  return fc.assert(property, runs(80));
});
