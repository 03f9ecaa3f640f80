import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunkSource } from '../documents/chunks.ts';
import {
  drawnLine,
  escapeXml,
  odtFile,
  shape,
  sheetRow,
  slidesFile,
  webArchive,
  workbookFile,
} from './testing/office-files.ts';
import { lines, pdfFile } from './testing/pdf-file.ts';
import { read } from './testing/reading.ts';
import { checkShape } from './testing/shape.ts';
import { paragraph, run, wordFile } from './testing/word-file.ts';

const SIGNS =
  String.raw`2~4 8~12 ~~ 8*1.5*base ** * _a_ __ <line manager> <HR> <b> </b> <!-- --> %% > < >= [x] [1] [^1] [[a]] [a](b)
  ![a](b) ${'`'} &amp; & \ \* {{a}} {%b%} {#c} :x: ::: !!! # + = | $5 50% " , ;`.split(/\s+/);
// Each @ becomes a word of its own, so that the loss of any one shows.
const sentence = fc
  .array(fc.constantFrom('@', '@', ...SIGNS), { maxLength: 7 })
  .map((parts) => ['@', ...parts, '@.'].join(' '));
const html = (texts: string[]) => `<html>${texts.map((text) => `<p>${escapeXml(text)}</p>`).join('')}</html>`;

it.each<[string, (texts: string[]) => string | Uint8Array]>([
  ['a.txt', (texts) => texts.join('\n\n')],
  ['a.md', (texts) => texts.map((text) => text.replace(/[!-/:-@[-`{-~]/g, '\\$&')).join('\n\n')],
  ['a.html', html],
  ['a.doc', (texts) => webArchive(html(texts))],
  ['a.docx', (texts) => wordFile(texts.map((text) => paragraph(run(escapeXml(text)))).join(''))],
  ['a.odt', (texts) => odtFile(texts.map((text) => `<text:p>${escapeXml(text)}</text:p>`).join(''))],
  [
    'a.pdf',
    (texts) =>
      pdfFile([
        lines(
          72,
          200,
          texts.flatMap((text) => [text, '']),
        ),
      ]),
  ],
  ['a.pptx', (texts) => slidesFile(texts.map((text) => ({ shapes: [shape([drawnLine(text)])] })))],
  ['a.xlsx', (texts) => workbookFile([{ name: 'A', rows: texts.map((text) => sheetRow([text, 7])) }])],
  ['a.csv', (texts) => texts.map((text) => `"${text.replaceAll('"', '""')}",7\n`).join('')],
])('shows the letters, digits and signs of %s, and no others', (file, write) => {
  const property = fc.asyncProperty(fc.array(sentence, { minLength: 1, maxLength: 5 }), async (frames) => {
    let count = 0;
    const texts = frames.map((frame) => frame.replaceAll('@', () => `W${count++}x`));
    const document = await read(file, write(texts));
    checkShape(document);
    const shown = document.clauses.map(({ plain, cells }) => cells?.[0] ?? plain).join('');
    expect(shown.replace(/\s/g, '')).toBe(texts.join('').replace(/\s/g, ''));
    const quoted = document.chunks.map((chunk) => chunkSource(document, chunk)).join(' ');
    expect(new Set(quoted.match(/W\d+x/g)).size).toBe(count);
  });
  return fc.assert(property, { seed: 5, numRuns: file === 'a.pdf' ? 25 : 60 });
});

it.each([
  '> 5 years: 30 days.',
  '+ 2 days for carers.',
  '# of days: 5.',
  '<line manager> signs.',
  '[1]: see.',
  '<!-- Kept. -->',
  '```Kept.',
])('keeps the opening of the plain text %j', async (text) =>
  expect((await read('a.txt', text)).clauses.map(({ plain }) => plain).join(' ')).toBe(text),
);

it.each([
  'Notice is 2~4 weeks or 8~12 weeks.',
  'Pay is 8*1.5*base.',
  'Write to <line manager> at <username>.',
  'It is 50%% or 25%% more.',
])('does not take the signs in %j for Markdown', async (text) =>
  expect((await read('a.md', text)).clauses[0]?.plain).toBe(text),
);
