import { describe, expect, it } from 'vitest';
import { sheetRow as row, STYLE, workbookFile } from '../testing/office-files.ts';
import { outlineOf, plains, read, refusal } from '../testing/reading.ts';

const HEADER = row(['City', 'Cap']);

describe('a workbook', () => {
  it('gives values as they are displayed, under the name of their sheet', async () => {
    const rows = [
      row(['Travel Rates']),
      row(['Effective date', [45748, STYLE.date]]),
      row([]),
      row(['City', 'Cap', 'Tip', 'Rate']),
      row(['Paris', [1250.5, STYLE.pounds], [0.15, STYLE.percent], 0.1 + 0.2]),
      '<row><c t="s"><v>0</v></c><c r="C6" t="b"><v>1</v></c></row>',
    ];
    const strings =
      '<si><r><t>Lis</t></r><r><rPr><strike/></rPr><t>old</t></r><r><t>bon</t></r><rPh><t>x</t></rPh></si>';
    const document = await read('a.xlsx', workbookFile([{ name: 'Hotels', rows }], { strings }));
    expect(document).toMatchObject({ title: 'Travel Rates', effectiveDate: '2025-04-01', warnings: [] });
    expect(outlineOf(document).slice(2)).toEqual([
      'Sheet: Hotels | City: Paris; Cap: £1,250.50; Tip: 15%; Rate: 0.3',
      'Sheet: Hotels | City: Lisbon; Tip: TRUE',
    ]);
  });

  it('counts days from 1904 where it says so', async () => {
    const file = workbookFile([{ name: 'A', rows: [HEADER, row(['Paris', [44286, STYLE.date]])] }], {
      properties: 'date1904="1"',
    });
    expect(outlineOf(await read('a.xlsx', file)).at(-1)).toBe('Sheet: A | City: Paris; Cap: 2025-04-01');
  });

  it('has nothing that it hides, and says so without naming it', async () => {
    const rows = [
      row(['City', 'Secret', 'Cap']),
      row(['Secret', 1, 2], 'hidden="1"'),
      row(['Paris', 'Secret', 220, ['Secret', STYLE.struck], ['Secret', STYLE.blank]]),
    ];
    const file = workbookFile([
      { name: 'Caps', rows, more: '<cols><col min="2" max="2" hidden="1"/></cols>' },
      { name: 'Secret', rows: [row(['Secret'])], state: 'veryHidden' },
    ]);
    const document = await read('a.xlsx', file);
    expect(plains(document)).toEqual(['City; Cap', 'City: Paris; Cap: 220']);
    expect(document.warnings).toEqual([expect.stringContaining('hidden sheets')]);
    expect(JSON.stringify(document)).not.toContain('Secret');
  });

  it('repeats merged cells, and joins the tiers of a header', async () => {
    const rows = [row(['Region', 'Cap', '']), row(['', 'Room', 'Meals']), row(['Europe', 220, 60]), row(['', 140, 40])];
    const more = '<mergeCells><mergeCell ref="B1:C1"/><mergeCell ref="A1:A2"/><mergeCell ref="A3:A4"/></mergeCells>';
    expect(plains(await read('a.xlsx', workbookFile([{ name: 'A', rows, more }]))).at(-1)).toBe(
      'Region: Europe; Cap – Room: 140; Cap – Meals: 40',
    );
  });

  it('warns of a formula without a result', async () => {
    const rows = [HEADER, '<row><c t="str"><v>Paris</v></c><c><f>1+1</f></c></row>'];
    expect((await read('a.xlsx', workbookFile([{ name: 'A', rows }]))).warnings).toEqual([
      expect.stringContaining('formulas'),
    ]);
  });

  it('is refused when a few cells make a huge grid', async () => {
    const more = '<mergeCells><mergeCell ref="A1:XFD999999999"/></mergeCells>';
    expect(await refusal('a.xlsx', workbookFile([{ name: 'A', rows: [row(Array(99).fill(1))], more }]))).toMatch(
      /^limit: .*table cells/,
    );
  });
});

describe('a CSV file', () => {
  it.each([
    ['commas', 'City,Cap\nZürich,"220,50"\nLisbon,"140,25"\n'],
    ['semicolons', 'City;Cap\r\nZürich;220,50\r\nLisbon;140,25\r\n'],
    ['a hint', 'sep=;\nCity;Cap\nZürich;220,50\nLisbon;140,25'],
    ['a title row', 'Caps, 2025\n\nCity;Cap\nZürich;220,50\nLisbon;140,25'],
    ['empty rows and columns', ';;;\n;City;Cap;\n;;;\n;Zürich;220,50;\n\n;Lisbon;140,25;'],
    ['tabs, in UTF-16', Buffer.from('\uFEFFCity\tCap\nZürich\t220,50\nLisbon\t140,25', 'utf16le')],
    ['Windows-1252', Buffer.from('City;Cap\nZürich;220,50\nLisbon;140,25', 'latin1')],
  ])('reads the same with %s', async (_, content) => {
    expect(plains(await read('a.csv', content))).toEqual([
      'City; Cap',
      'City: Zürich; Cap: 220,50',
      'City: Lisbon; Cap: 140,25',
    ]);
  });

  it('may hold groups, several tables and notes', async () => {
    const source = 'City,Cap\nParis,220\nRome,\n\nAsia,\nTokyo,300\n\nMileage,\nVehicle,Rate\nCar,0.45\n* Before tax.,';
    expect(outlineOf(await read('a.csv', source)).filter((line) => /[:*]/.test(line))).toEqual([
      ' | City: Paris; Cap: 220',
      ' | City: Rome',
      'Asia | City: Tokyo; Cap: 300',
      'Mileage | Vehicle: Car; Rate: 0.45',
      'Mileage | * Before tax.',
    ]);
  });

  it.each([
    ['City,Cap\n"Paris,220\nRome,150', /quotation mark/],
    ['question,mustSay\nHow much?,$60', /proviso check/],
  ])('is refused with a reason: %j', async (content, reason) =>
    expect(await refusal('a.csv', content)).toMatch(reason),
  );
});
