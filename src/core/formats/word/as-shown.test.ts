import { expect, it } from 'vitest';
import { plains, read } from '../testing/reading.ts';
import { cell, paragraph, run, styled, table, wordFile } from '../testing/word-file.ts';

const shown = async (runs: string) =>
  plains(await read('a.docx', wordFile(paragraph(`${run('It is ')}${runs}${run('.')}`))));
const field = (data: string, result = '') =>
  `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>${data}</w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r>${result}<w:r><w:fldChar w:fldCharType="end"/></w:r>`;
const math = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`;

it.each([
  ['☑', field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>')],
  ['☐', field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>')],
  [
    'due',
    field(
      '<w:ddList><w:result w:val="1"/><w:listEntry w:val="paid"/><w:listEntry w:val="due"/></w:ddList>',
      run('due'),
    ),
  ],
  ['typed', field('<w:textInput/>', run('typed'))],
  ['✓', '<w:r><w:sym w:font="Wingdings 2" w:char="F050"/></w:r>'],
  ['☐', '<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>'],
  ['✓✗', run('üû', '<w:rFonts w:ascii="Wingdings"/>')],
  ['≤', '<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>'],
  [
    '✓',
    '<w:r><w:drawing><wp:inline><wp:extent cy="9"/><wp:docPr descr="Checkmark with solid fill"/></wp:inline></w:drawing></w:r>',
  ],
  [
    '(pay+bonus)/260',
    `<m:oMath><m:f><m:fPr/><m:num>${math('pay+bonus')}</m:num><m:den>${math('260')}</m:den></m:f></m:oMath>`,
  ],
  ['1.05^2', `<m:oMath><m:sSup><m:e>${math('1.05')}</m:e><m:sup>${math('2')}</m:sup></m:sSup></m:oMath>`],
])('shows %s, which the file does not spell out', async (text, runs) =>
  expect(await shown(runs)).toEqual([`It is ${text}.`]),
);

it('reads SmartArt in the order of its links, and warns of a chart', async () => {
  const point = (id: number, text: string) =>
    `<dgm:pt modelId="${id}"><dgm:t><a:p><a:r><a:t>${text}</a:t></a:r></a:p></dgm:t></dgm:pt>`;
  const links = '<dgm:cxn srcId="0" destId="1" srcOrd="1"/><dgm:cxn srcId="0" destId="2" srcOrd="0"/>';
  const data1 = `<dgm:pt modelId="0" type="doc"/>${point(1, 'Appeal')}${point(2, 'Talk')}${links}`;
  const document = await read(
    'a.docx',
    wordFile(paragraph('<w:r><w:drawing><dgm:relIds r:dm="data1"/><c:chart/></w:drawing></w:r>'), { data1 }),
  );
  expect([...plains(document), ...document.warnings]).toEqual(['Talk', 'Appeal', expect.stringContaining('charts')]);
});

it.each([
  [
    'above',
    [
      ['Version', 'Effective date'],
      ['3.1', '27 November 2023'],
    ],
  ],
  [
    'beside',
    [
      ['Version:', '3.1', 'Effective date:', '27 November 2023'],
      ['Owner', 'Facilities', 'Page', '1'],
    ],
  ],
])("reads a page header's table with its labels %s their values", async (_, rows) => {
  const header1 = table(...rows.map((cells) => cells.map((text) => cell(text))));
  const body = `${paragraph('Keys cost $25.')}<w:sectPr><w:headerReference r:id="header1"/></w:sectPr>`;
  expect(await read('a.docx', wordFile(body, { header1 }))).toMatchObject({
    version: '3.1',
    effectiveDate: '2023-11-27',
  });
});

it('leaves out a table of contents that has no style, but not a link to a page', async () => {
  const link = (content: string) => paragraph(`<w:hyperlink w:anchor="a"><w:r>${content}</w:r></w:hyperlink>`);
  const body =
    link('<w:t>Quorum</w:t><w:tab/><w:t>7</w:t>') + styled('Heading2', 'Quorum') + link('<w:t>See page 4</w:t>');
  expect(plains(await read('a.docx', wordFile(body)))).toEqual(['See page 4']);
});
