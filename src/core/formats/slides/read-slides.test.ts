import { expect, it } from 'vitest';
import { drawnLine as line, shape, slidesFile } from '../testing/office-files.ts';
import { outlineOf, read } from '../testing/reading.ts';

it('names each slide by its number, and reads only what an audience sees', async () => {
  const cells = (...texts: string[]) =>
    `<a:tr>${texts.map((text) => `<a:tc><a:txBody>${line(text)}</a:txBody></a:tc>`).join('')}</a:tr>`;
  const table = `<p:graphicFrame><a:tbl><a:tblPr firstRow="1"/>${cells('City', 'Cap')}${cells('Paris', '220')}</a:tbl></p:graphicFrame>`;
  const file = slidesFile([
    {
      shapes: [
        shape([line('Travel Policy')], { role: 'ctrTitle' }),
        shape([line('Effective date: 1 May 2025')], { role: 'ftr' }),
      ],
    },
    { shapes: [shape([line('Secret')])], attributes: 'show="0"' },
    {
      shapes: [
        shape([line('Never claim:'), line('fines', '<a:pPr lvl="1"/>')], { role: 'body' }),
        shape([line('Limits')], { role: 'title' }),
        shape([line('Secret')], { about: 'hidden="1"' }),
        shape([line('Secret')], { left: 2000 }),
        shape([line('3')], { role: 'sldNum' }),
      ],
      notes: 'Secret',
    },
    { shapes: [table, '<p:graphicFrame><c:chart/></p:graphicFrame>'] },
  ]);
  const document = await read('a.pptx', file);
  expect(document).toMatchObject({
    title: 'Travel Policy',
    effectiveDate: '2025-05-01',
    warnings: [expect.stringContaining('charts')],
  });
  expect(outlineOf(document)).toEqual([
    'Slide 3: Limits | Never claim:',
    'Slide 3: Limits | fines',
    'Slide 4 | City; Cap',
    'Slide 4 | City: Paris; Cap: 220',
  ]);
  expect(document.clauses[1]?.lead).toBe(0);
});
