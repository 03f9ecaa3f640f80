import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { sheetRow, STYLE, workbookFile } from '../formats/testing/office-files.ts';
import { likelyColumns, openQuestionnaire, rowsToAnswer } from './questionnaire.ts';
import { withCells } from './sheet-xml.ts';
import { askedBy } from './wording.ts';

const [BACKUPS, ACCESS] = ['Are backups encrypted?', 'Is access reviewed, at least quarterly?'];

async function questionsOf(name: string, content: string | Uint8Array) {
  const questionnaire = await openQuestionnaire(name, typeof content === 'string' ? strToU8(content) : content);
  const choices = likelyColumns(questionnaire);
  return choices.includes(undefined) ? 'unsure' : rowsToAnswer(questionnaire, choices).rows.map(({ text }) => text);
}

async function added(name: string, bytes: Uint8Array, rows: [number, string[]][]) {
  const { withAdditions, sheets } = await openQuestionnaire(name, bytes);
  return withAdditions(sheets.map((_, at) => (at ? undefined : { widths: [9], like: 2, rows: new Map(rows) })));
}

describe('finding the questions', () => {
  it.each([
    ['a title, IDs and semicolons', `Vendor review;;\n\nID;Question;Answer\n1;${BACKUPS};\n2;${ACCESS};`],
    ['section rows', `Ref,Question text\nA,Storage\nA.1,${BACKUPS}\n,People and their access\nB.1,"${ACCESS}"`],
    ['one column', `Question\n${BACKUPS}\nAccess control\n${ACCESS}`],
    ['no header', `1,${BACKUPS}\n2,"${ACCESS}"`],
    ['an unnamed column', `No\tTopic\tItem\n1\tStorage of all data\t${BACKUPS}\n2\tPeople\t${ACCESS}`],
    [
      'guidance that asks too',
      `Question ID,Question,Guidance\n1,${BACKUPS},Which cipher is used?\n2,"${ACCESS}",By whom?`,
    ],
    ['a form above the table', `Contact,Who filled this in?\nID,Question\n1,${BACKUPS}\nID,Question\n2,"${ACCESS}"`],
  ])('reads a CSV file with %s', async (_, csv) => {
    expect(await questionsOf('q.csv', csv)).toEqual([BACKUPS, ACCESS]);
  });

  it('takes statements and bare topics for questions under a header that says so', async () => {
    const csv = 'ID,Requirement,Met\n1,The supplier encrypts backups.,\n2,Password length,\n3,Access control,';
    expect(await questionsOf('q.csv', csv)).toEqual([
      'The supplier encrypts backups.',
      'Password length',
      'Access control',
    ]);
  });

  it.each([`Ours,Theirs\n${BACKUPS},Is there a plan?`, 'A,B\nThe sky is blue.,The sea is green.'])(
    'asks when unsure: %j',
    async (csv) => expect(await questionsOf('q.csv', csv)).toBe('unsure'),
  );

  it('passes over covers, lists, bold sections and what is hidden', async () => {
    const table = (...rows: string[]) => [sheetRow(['Security review']), sheetRow(['ID', 'Question']), ...rows];
    const file = workbookFile([
      { name: 'Instructions', rows: [sheetRow(['Do you need help? Write to us.'])] },
      { name: 'Data', rows: table(sheetRow(['1', ['Storage', STYLE.bold]]), sheetRow(['2', BACKUPS])) },
      { name: 'People', rows: table(sheetRow(['3', 'Is this hidden?'], 'hidden="1"'), sheetRow(['4', ACCESS])) },
      { name: 'Lists', rows: [sheetRow(['Yes']), sheetRow(['No'])] },
      { name: 'Scoring', state: 'hidden', rows: table(sheetRow(['5', 'Is the vendor risky?'])) },
    ]);
    expect(await questionsOf('q.xlsx', file)).toEqual([BACKUPS, ACCESS]);
    const questionnaire = await openQuestionnaire('q.xlsx', file);
    expect(rowsToAnswer(questionnaire, likelyColumns(questionnaire)).hiddenCount).toBe(1);
  });

  it.each([
    ['q.md', '# Questions', 'not a spreadsheet'],
    ['q.xlsx', 'text', 'damaged'],
    ['q.xls', 'text', 'old Excel format'],
    ['q.csv', ',,\n,,', 'no questions'],
    ['q.csv', `Question\n${`${BACKUPS}\n`.repeat(5001)}`, 'limit of 5,000'],
  ])('says what is wrong with %s', (name, content, message) =>
    expect(questionsOf(name, content)).rejects.toThrow(message),
  );
});

it.each([
  ['1.2 Are backups encrypted? If yes, describe the method used.', BACKUPS],
  ['Are backups encrypted (Y/N)? Please attach evidence.', BACKUPS],
  ['Are backups encrypted? If not, why not?', BACKUPS],
  ['Are backups encrypted - if so, please explain', 'Are backups encrypted'],
  ['Are backups tested? If yes, how often?', 'Are backups tested? how often?'],
  ['Are backups encrypted and are restores tested?', 'Are backups encrypted? are restores tested?'],
  [
    'Do you have staff who are trained and are vetted yearly?',
    'Do you have staff who are trained and are vetted yearly?',
  ],
  ['Describe how backups are stored. Provide a copy of the policy.', 'Describe how backups are stored.'],
  ['If no backup exists, is data lost?', 'If no backup exists, is data lost?'],
  ['If yes, describe how keys are rotated.', 'describe how keys are rotated.'],
  ['If yes, please describe.', ''],
  ['Please attach your latest audit report.', ''],
])('%j asks %j', (row, question) => expect(askedBy(row).question).toBe(question));

describe('giving a CSV file back', () => {
  it('keeps its lines, delimiter and line ends, and writes no formula', async () => {
    const sent = 'sep=;\r\nTitle\r\n\r\n"ID";Question\r\n1;"Is ""it""\nso?"\r\n';
    const filled = await added('q.csv', strToU8(sent), [[4, ['=1+1\n@x']]]);
    expect(strFromU8(filled)).toBe(`sep=;\r\nTitle;;\r\n\r\n"ID";Question;\r\n1;"Is ""it""\nso?";"'=1+1\n'@x"\r\n`);
  });

  it.each(['latin1', 'utf16le'] as const)(
    'keeps the letters of %s, behind a mark that Excel reads',
    async (encoding) => {
      const sent = Buffer.from(`${encoding === 'utf16le' ? '\uFEFF' : ''}1\tIs the café safe?\n`, encoding);
      const filled = Buffer.from(await added('q.csv', sent, [[1, ['≥ 8']]]));
      expect(filled.toString(encoding === 'latin1' ? 'utf8' : encoding)).toBe('\uFEFF1\tIs the café safe?\t≥ 8\n');
    },
  );

  it('keeps every cell, whatever it holds', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab é",;\n=') });
    const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 1 }), async (rows) => {
      const table = [['ID', 'Question'], ...rows];
      const sent = table.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(',')).join('\n');
      const filled = await added('q.csv', strToU8(`sep=,\n${sent}`), [[1, ['x']]]);
      expect(parse(strFromU8(filled), { from_line: 2 })).toEqual(table.map((row, at) => [...row, at ? '' : 'x']));
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('giving a workbook back', () => {
  it('changes no other part, and nothing that the sheet had', async () => {
    const more = '<dataValidations><dataValidation type="list" sqref="C1:C9"/></dataValidations>';
    const rows = [sheetRow(['ID', 'Question']), sheetRow([1, BACKUPS])];
    const parts = unzipSync(
      workbookFile([
        { name: 'A', rows, more },
        { name: 'B', rows },
      ]),
    );
    const sent = { ...parts, 'xl/vbaProject.bin': Uint8Array.of(0, 255, 13, 10) };
    const text = '=SUM(A1) <b> & _x000D_ $1\nnext';
    const filled = await added('q.xlsm', zipSync(sent), [[2, [text]]]);
    const { 'xl/s0.xml': sheet, ...others } = unzipSync(filled);
    expect({ ...others, 'xl/s0.xml': parts['xl/s0.xml'] }).toEqual(sent);
    expect(strFromU8(sheet).replace(/<cols>.*<\/cols>|<c r="D2".*?<\/c>/gs, '')).toBe(strFromU8(parts['xl/s0.xml']));
    expect((await openQuestionnaire('q.xlsx', filled)).sheets[0].rows[1].cells.get(4)?.text).toBe(text);
  });

  it('keeps a prefix, widens the dimension, and shows its columns where the rest are hidden', () => {
    const sheet = (dimension: string, columns: string, row: string) =>
      `<?xml version="1.0"?>\n<x:worksheet><x:dimension ref="${dimension}" /><x:cols>${columns}</x:cols>\n<x:sheetData>${row}</x:row></x:sheetData></x:worksheet>`;
    const hidden = (min: number, max: number) => `<x:col min="${min}" max="${max}" hidden="1"/>`;
    const cells = '<x:c r="A1" s="7"><x:v>1</x:v></x:c><x:c r="B1"/>';
    const sent = sheet('A1:B1', hidden(2, 16384), `<x:row r="1" spans="1:2">${cells}`);
    expect(withCells(sent, { widths: [9], like: 1, rows: new Map([[1, ['a\0']]]) })).toBe(
      sheet(
        'A1:C1',
        `${hidden(2, 2)}<x:col min="3" max="3" width="9" customWidth="1"></x:col>${hidden(4, 16384)}`,
        `<x:row r="1">${cells}<x:c r="C1" s="7" t="inlineStr"><x:is><x:t xml:space="preserve">a </x:t></x:is></x:c>`,
      ),
    );
  });
});
