import { expect, it } from 'vitest';
import { read } from '../formats/testing/reading.ts';
import { paragraph, run, wordFile } from '../formats/testing/word-file.ts';
import { notesOf } from './notes.ts';

/** The notes of the first clause that holds `words`. */
async function notes(file: string, content: string | Uint8Array, words: string) {
  const document = await read(file, content);
  const index = document.clauses.findIndex(({ plain }) => plain.includes(words));
  expect(index).toBeGreaterThanOrEqual(0);
  return notesOf(document, index).map((at) => document.clauses[at]?.plain);
}

const FOOTNOTES = `Work abroad for 40 days.[^1] A desk is paid for.[^desk] So is a chair.[^2][^1] Rooms are 9 m².

## Contact

Write to us.

[^1]: Visa holders get 10. Ask first.
[^desk]: Repayable.
[^3]: Unused.`;

it.each([
  ['40 days', ['¹ Visa holders get 10.', 'Ask first.']],
  ['A desk', ['[desk] Repayable.']],
  ['a chair', ['¹ Visa holders get 10.', 'Ask first.']],
  ['Rooms', []],
  ['Write to', []],
])("finds Markdown's footnotes for %j", async (words, expected) =>
  expect(await notes('a.md', FOOTNOTES, words)).toEqual(expected),
);

it.each([
  [
    'Google Docs',
    '<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup>',
    '<div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a> Only overnight.</p></div>',
  ],
  [
    'Pandoc',
    '<a href="#fn1" class="footnote-ref"><sup>1</sup></a>',
    '<ol><li id="fn1"><p>Only overnight.<a href="#fnref1">↩︎</a></p></li></ol>',
  ],
  [
    'DITA',
    '<a href="#fntarg_1"><sup>1</sup></a>',
    '<div class="fn"><a name="fntarg_1"><sup>1</sup></a> Only overnight.</div>',
  ],
])('finds a footnote in HTML from %s', async (_, link, note) => {
  const page = `<main><h2>Dinner</h2><p>It is $45${link}. Tips count.</p><h2>Receipts</h2><p>Keep them.</p></main><footer>${note}</footer>`;
  expect(await notes('a.html', page, '$45')).toEqual(['¹ Only overnight.']);
  expect(await notes('a.html', page, 'Tips')).toEqual([]);
  expect(await notes('a.html', page.replace('$45', '$1 per km'), 'km ¹')).toEqual(['¹ Only overnight.']);
});

it("finds a Word lead-in's footnote for its list, which still hangs from it", async () => {
  const body =
    paragraph(`${run('You may claim:')}<w:r><w:footnoteReference w:id="2"/></w:r>`) +
    paragraph('• taxis') +
    paragraph('• meals');
  const file = wordFile(body, { footnotes: `<w:footnote w:id="2">${paragraph('With a receipt.')}</w:footnote>` });
  expect(await notes('a.docx', file, 'meals')).toEqual(['¹ With a receipt.']);
});

it.each([
  ['$480\\*', '\\* Halved.', '* Halved.'],
  ['$480*', '* Halved.', 'Halved.'],
  ['$480*', '*Halved.', 'Halved.'],
  ['$480†', '† Halved.', '† Halved.'],
  ['$480<sup>1</sup>', '1. Halved.', 'Halved.'],
  ['$480 (a)', '(a) Halved.', '(a) Halved.'],
  ['$480 (see note 2)', 'Note 2: Halved.', 'Note 2: Halved.'],
])('finds the note of the cell %s under its table, written %j', async (cell, note, expected) => {
  const source = `| Benefit | Amount |\n|-|-|\n| Gym | ${cell} |\n| Eyes | $60 |\n\n${note}`;
  expect(await notes('a.md', source, 'Gym')).toEqual([expected]);
  expect(await notes('a.md', source, 'Eyes')).toEqual([]);
});

it("gives every row its header's note, and each table its own", async () => {
  const table = (name: string, note: string) =>
    `<table><tr><th>Benefit<th>Amount*<tr><td>${name}<td>$60</table><p>* ${note}</p>`;
  const page = table('Gym', 'Taxed.') + table('Eyes', 'Tax-free.');
  expect(await notes('a.html', page, 'Gym')).toEqual(['* Taxed.']);
  expect(await notes('a.html', page, 'Eyes')).toEqual(['* Tax-free.']);
});
