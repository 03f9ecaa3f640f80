import { describe, expect, it } from 'vitest';
import { outlineOf, plains, read } from './testing/reading.ts';
import { cell, paragraph, run, styled, table, wordFile } from './testing/word-file.ts';

const htmlTable = (rows: string[][]): string =>
  `<table>${rows.map((cells) => `<tr>${cells.map((text) => `<td>${text}</td>`).join('')}</tr>`).join('\n')}</table>`;

describe.each([
  ['a.md', htmlTable],
  ['a.html', htmlTable],
  ['a.docx', (rows: string[][]) => wordFile(table(...rows.map((cells) => cells.map((text) => cell(text)))))],
])('a table with no declared header, in %s', (file, write) => {
  const lastRow = async (...rows: string[]) =>
    plains(await read(file, write(rows.map((row) => row.split('|'))))).at(-1);

  it.each([
    ['Years|Technical|Other', 'Over 5|$120k|$100k', 'Years: Over 5; Technical: $120k; Other: $100k'],
    [
      'Service|0-2 years|3+ years',
      'Full time|25 days|28 days',
      'Service: Full time; 0-2 years: 25 days; 3+ years: 28 days',
    ],
    ['Meal|UK (£)|Abroad (£)', 'Lunch|10|15', 'Meal: Lunch; UK (£): 10; Abroad (£): 15'],
    ['Leave|Who approves', 'Unpaid|Director', 'Leave: Unpaid; Who approves: Director'],
    ['Policy No.|Revision|Owner', 'FIN-7|B|Finance', 'Policy No.: FIN-7; Revision: B; Owner: Finance'],
  ])('has the header %s', async (first, second, expected) => {
    expect(await lastRow(first, second)).toBe(expected);
  });

  it.each([
    ['London|£180|£220', 'Paris|€160|€200'],
    ['Owner|Finance', 'Version|2'],
    ['Junior|0-2 years|Manager', 'Senior|3+ years|Director'],
    ['Annual|Manager', 'Unpaid|Director'],
  ])('does not take %s for one', async (first, second) => {
    expect(await lastRow(first, second)).toBe(second.replaceAll('|', '; '));
  });
});

it('a bold first row heads an HTML table in Markdown', async () => {
  const source = htmlTable([
    ['<b>Staff</b>', '<b>Signs</b>'],
    ['Junior', 'Manager'],
  ]);
  expect(plains(await read('a.md', source)).at(-1)).toBe('Staff: Junior; Signs: Manager');
});

it('plain text may have boxed tables, and lettered items straight under a heading', async () => {
  const box = '+---+---+\n| Grade | Days |\n+---+---+\n| A | 10 |\n| B | 20 |\n+---+---+';
  const outline = outlineOf(await read('a.txt', `SICK PAY\n\n1. SCOPE\nAll staff.\n\n2. PAY\na) Ten days\n\n${box}`));
  expect(outline).toEqual(expect.arrayContaining(['2. PAY | a) Ten days', '2. PAY | Grade: B; Days: 20']));
});

it.each([
  ['a.md', 'The cap is $50<sup>1</sup> a day.'],
  ['a.html', '<p>The cap is $50<a class="footnote-reference" href="#n">1</a> a day.</p>'],
])("a footnote's mark in %s is no part of a figure", async (file, source) => {
  expect(plains(await read(file, source))).toEqual(['The cap is $50 ¹ a day.']);
});

it("a letterhead does not take the title's place", async () => {
  const large = (text: string, size: number) => paragraph(run(text, `<w:b/><w:sz w:val="${size}"/>`));
  const body = large('1. Scope', 24) + paragraph('This applies to everyone who works for us, wherever they are.');
  const document = await read('a.docx', wordFile(large('Acme Ltd', 40) + large('Leave Policy', 32) + body));
  expect(document.title).toBe('Acme Ltd Leave Policy');
  expect(document.sections.at(-1)?.headings).toEqual(['1. Scope']);
});

describe('HTML', () => {
  it('from Google Docs has its title and bold lines, and not its comments or struck-out text', async () => {
    const document = await read(
      'a.html',
      `<style>.c1{font-weight:700}.c2{color:red;text-decoration:line-through}</style>
      <p class="c3 title">Phone Policy</p><p><span class="c1">Allowance</span></p>
      <p>You get <span class="c2">$30</span> $50 a month.<sup><a href="#cmnt1">[a]</a></sup></p>
      <h2>Loss</h2><p>Report it.</p><div><p><a href="#cmnt_ref1">[a]</a>Make it $80?</p></div>`,
    );
    expect(document.title).toBe('Phone Policy');
    expect(outlineOf(document)).toEqual(['Allowance | You get $50 a month.', 'Loss | Report it.']);
  });

  it('from Word has its lists', async () => {
    const item = (text: string) => `<p><![if !supportLists]><span>·&nbsp; </span><![endif]>${text}</p>`;
    const { clauses } = await read('a.htm', `<p>You may accept:</p>${item('Flowers')}${item('Meals')}`);
    expect(clauses.slice(1)).toMatchObject([
      { plain: 'Flowers', lead: 0 },
      { plain: 'Meals', lead: 0 },
    ]);
  });

  it("puts no section under a table's caption", async () => {
    const page =
      '<h1>Pay</h1><h2>1.1 Rates</h2><p><b>Table 1.1. Rates</b></p><p>Low.</p><h2>1.2 Days</h2><p>Fridays.</p>';
    expect(outlineOf(await read('a.html', page)).at(-1)).toBe('1.2 Days | Fridays.');
  });
});

describe.each([
  [
    'a.md',
    (rows: string[][]) => rows.map((cells, at) => `| ${cells.join(' | ')} |\n${at ? '' : '|-|-|-|\n'}`).join(''),
  ],
  ['a.txt', (rows: string[][]) => rows.map((cells) => cells.join('\t')).join('\n')],
  ['a.html', htmlTable],
])('a ditto mark in %s', (file, write) => {
  it.each(['"', '〃', '-do-', 'Ditto'])('stands for the cell above: %s', async (mark) => {
    const rows = [
      ['Role', 'Air', 'Rail'],
      ['Managers', 'Economy', 'First'],
      ['Leads', mark, 'First'],
      ['Staff', mark, 'Standard'],
    ];
    expect(plains(await read(file, write(rows))).at(-1)).toBe('Role: Staff; Air: Economy; Rail: Standard');
  });
});

it.each([
  [
    'a.md',
    '# Claims\n\n## Where\n\nSend each claim to:\n\n**The Finance Office**\n\nIt pays monthly.\n\n## When\n\nSoon.',
  ],
  [
    'a.html',
    '<h1>Claims</h1><h2>Where</h2><p>Send each claim to:<p><b>The Finance Office</b><p>It pays monthly.<h2>When</h2><p>Soon.',
  ],
])('a bold line after a lead-in in %s is no heading', async (file, source) => {
  const document = await read(file, source);
  expect(outlineOf(document).slice(1, 3)).toEqual(['Where | The Finance Office', 'Where | It pays monthly.']);
  expect(document.clauses[1]?.lead).toBe(0);
});

it.each([
  ['a.md', '## Badges\n\n## 1. Use\n\nWear it.\n\n## 2. Loss\n\nReport it.'],
  [
    'a.docx',
    wordFile(
      styled('Heading1', 'Badges') +
        styled('Heading1', '1. Use') +
        paragraph('Wear it.') +
        styled('Heading1', '2. Loss') +
        paragraph('Report it.'),
    ),
  ],
])("a title in its sections' style is found in %s", async (file, source) => {
  const document = await read(file, source);
  expect([document.title, ...outlineOf(document)]).toEqual(['Badges', '1. Use | Wear it.', '2. Loss | Report it.']);
});
