import { describe, expect, it } from 'vitest';
import { chunkSource, chunkText } from '../../documents/chunks.ts';
import { parseMarkdown } from '../build-document.ts';
import { outlineOf, plains, read, refusal } from '../testing/reading.ts';

const parse = (source: string) => parseMarkdown('policy.md', source);
const capsTable = (rows: number) =>
  `| City | Cap |\n|---|---|\n${Array.from({ length: rows }, (_, at) => `| City number ${at} | $${at} a night |\n`).join('')}`;

describe('clauses', () => {
  it('keep their heading path and their exact place', () => {
    const document = parse(
      '# Leave\n\n## Annual\n\n### Carry-over\n\n> Up to *five* days, e.g. for Dr. Lee.\n> They [lapse](x.md).\n\n## Sick\n\n1. Call in.\n',
    );
    expect(outlineOf(document)).toEqual([
      'Annual > Carry-over | Up to five days, e.g. for Dr. Lee.',
      'Annual > Carry-over | They lapse.',
      'Sick | Call in.',
    ]);
    expect(document.clauses.map(({ start, end }) => document.text.slice(start, end))).toEqual([
      'Up to *five* days, e.g. for Dr. Lee.',
      'They [lapse](x.md).',
      'Call in.',
    ]);
  });

  it('include a heading with nothing under it', () => {
    expect(plains(parse('# Rules\n\n## No smoking\n\n## Pets\n\nDogs are welcome.'))).toEqual([
      'No smoking',
      'Dogs are welcome.',
    ]);
  });

  it('keep the numbers that list items were given', () => {
    const markers = (source: string) => parse(source).clauses.map(({ marker }) => marker);
    expect(markers('1. Ask.\n1. Wait.\n1. Go.')).toEqual(['1.', '2.', '3.']);
    expect(markers('1. Ask.\n4. Go.')).toEqual(['1.', '4.']);
  });

  it.each([
    ['struck text', 'Claim within ~~90. Or 60~~ <del>45</del> 30 days.'],
    [
      'comments',
      'Claim within <!-- Was 90. --> 30 days.\n\n{% comment %}\n\nMake it 60.\n\n{% endcomment %}\n\n<div hidden>Or 45.</div>',
    ],
    ['shortcodes', '{{% alert title="Note" %}}\nClaim within 30 days.\n{{% /alert %}}\n{: .note}'],
    ['call-outs', "import Tabs from '@theme/Tabs';\n\n:::note\nClaim within 30 days.\n:::"],
    ['invisible characters', 'Claim with\u00ADin \x1b[31m30\x1b[0m\u00A0days\u200B.\0'],
  ])('are read without %s', (_, source) => {
    expect(plains(parse(source))).toEqual(['Claim within 30 days.']);
  });
});

describe('a table of contents', () => {
  it.each([
    '## Contents\n\n- [Scope](#scope)\n- [Claims](#claims)',
    '**Table of contents**\n\n1. Scope\n2. Claims',
    '## Contents\n\nScope ........ 1\nClaims ........ 2',
    '## Contents\n\n| Section | Page |\n|-|-|\n| Scope | 1 |\n| Claims | 2 |',
    '[[_TOC_]]',
  ])('is left out: %j', (contents) => {
    expect(plains(parse(`# Travel\n\n${contents}\n\n## Scope\n\nAll staff.\n\n## Claims\n\nClaim soon.`))).toEqual([
      'All staff.',
      'Claim soon.',
    ]);
  });

  it('is not confused with a price list or the contents of a kit', () => {
    const { text, clauses } = parse(
      '# Kit\n\n## Contents\n\n- Plasters, 20\n- Gloves\n\n## Prices\n\nHotel ........ 150\nMeals ........ 60',
    );
    expect(clauses.map(({ start, end }) => text.slice(start, end)).join('\n')).toBe(
      'Plasters, 20\nGloves\nHotel ........ 150\nMeals ........ 60',
    );
  });
});

describe('chunks', () => {
  it('keep a small table whole', () => {
    expect(
      parse(`${'Some words come first. '.repeat(25)}\n\n${capsTable(12)}`).chunks.map(({ from, to }) => to - from),
    ).toEqual([25, 13]);
  });

  it('split a large table by rows, each piece with the header', () => {
    const document = parse(capsTable(100));
    expect(document.chunks.length).toBeGreaterThan(5);
    for (const chunk of document.chunks) {
      expect(chunkSource(document, chunk)).toMatch(/^\| City \| Cap \|\n/);
      for (const row of chunkText(document, chunk).clauses)
        expect(row).toMatch(/^City: City number \d+; Cap: \$\d+ a night$/);
    }
  });

  it('carry a long list’s lead-in across their boundaries', () => {
    const document = parse(`You may never claim:\n\n${'- one more thing of this kind\n'.repeat(80)}`);
    expect(document.chunks.length).toBeGreaterThan(2);
    for (const chunk of document.chunks) expect(chunkText(document, chunk).clauses[0]).toBe('You may never claim:');
  });
});

describe('headings as people type them', () => {
  const expected = [
    '1. Annual leave | You have 25 days.',
    '1. Annual leave > 1.1 Carry-over | Five days carry over.',
    '2. Sick leave | Call before ten.',
  ];
  const typed = (mark: string, gap: string, between = '\n\n') =>
    [
      `${mark}Leave Policy${mark}`,
      ...[
        ['1. Annual leave', 'You have 25 days.'],
        ['1.1 Carry-over', 'Five days carry over.'],
        ['2. Sick leave', 'Call before ten.'],
      ].map(([heading, text]) => `${mark}${heading}${mark}${gap}${text}`),
    ].join(between);

  it.each([
    ['bold lines', 'a.md', typed('**', '\n\n')],
    ['bold lines straight above their text', 'a.md', typed('__', '\n')],
    ['numbered lines', 'a.md', `# ${typed('', '\n\n')}`],
    ['numbered lines under a bare title', 'a.md', typed('', '\n\n')],
    ['plain text', 'a.txt', typed('', '\n')],
    ['plain text with indented paragraphs', 'a.txt', typed('', '\n\n    ')],
    ['plain text without blank lines', 'a.txt', typed('', '\n', '\n')],
  ])('may be %s', async (_, file, source) => {
    const document = await read(file, source);
    expect([document.title, ...outlineOf(document)]).toEqual(['Leave Policy', ...expected]);
  });

  it('may be the items of a list that Markdown numbers', () => {
    expect(outlineOf(parse('# Terms\n\n1. **Fees**\n\n   Pay monthly.\n\n1. **Term**\n\n   One year.'))).toEqual([
      '1. Fees | Pay monthly.',
      '2. Term | One year.',
    ]);
  });

  it('may be capitals', async () => {
    expect(
      outlineOf(await read('a.txt', 'LEAVE POLICY\n\nANNUAL LEAVE\nYou have 25 days.\n\nSICK LEAVE\nCall in.')),
    ).toEqual(['ANNUAL LEAVE | You have 25 days.', 'SICK LEAVE | Call in.']);
  });

  it('are not the items of a list', () => {
    const { sections } = parse(
      '# Kit\n\nYou get these.\n\n1. Laptop\n2. Phone\n3. Badge\n\nReturn these.\n\n1. Laptop\n2. Badge\n\nThank you.',
    );
    expect(sections.flatMap(({ headings }) => headings)).toEqual([]);
  });
});

describe('tables in other notations', () => {
  it('may be HTML, with blank lines and merged cells', () => {
    const document = parse(
      '<table>\n<thead><tr><td>Region</td><td>City</td><td>Cap</td></tr></thead>\n\n    <tr><td rowspan="2">Europe</td><td>Paris</td><td>\n\n**220**\n\n</td></tr>\n\n<tr><td>Lisbon</td><td>140</td></tr>\n</table>\n\nKeep receipts.',
    );
    expect(plains(document)).toEqual([
      'Region; City; Cap',
      'Region: Europe; City: Paris; Cap: 220',
      'Region: Europe; City: Lisbon; Cap: 140',
      'Keep receipts.',
    ]);
  });

  it('may be aligned plain text', async () => {
    expect(
      plains(await read('a.txt', 'These are the caps.\n\nCity       Cap\nNew York   $300\nLisbon     $140')).slice(2),
    ).toEqual(['City: New York; Cap: $300', 'City: Lisbon; Cap: $140']);
  });
});

it.each([
  `${'>'.repeat(5_000)} Deep.`,
  `${'- '.repeat(101)}Deep.`,
  Array.from({ length: 102 }, (_, at) => `${'  '.repeat(at)}- Deep.`).join('\n'),
])('refuses nesting past the limit %#', async (source) => {
  expect(await refusal('a.md', source)).toMatch(/^limit: .*100 levels/);
});

it.each([
  ['table cells', `${'a|'.repeat(9_000)}\n${'-|'.repeat(9_000)}\n${'b\n'.repeat(9_000)}`],
  ['table cells', `<table>${'<tr><td rowspan=9999 colspan=60>a'.repeat(2_000)}</table>`],
  ['lines a file', '- a\n'.repeat(1_000_001)],
  ['breaks a quotation', '> a\nb\n'.repeat(50_000)],
])('refuses a small file that would outgrow memory or patience: %s', async (limit, source) => {
  expect(await refusal('a.md', source)).toMatch(RegExp(`^limit: .*${limit}`));
});
