import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { outlineOf, plains, read, refusal } from '../testing/reading.ts';
import { cell, paragraph, run, styled, table, wordFile } from '../testing/word-file.ts';

const readBody = (body: string[], parts?: Record<string, string>) =>
  read('policy.docx', wordFile(body.join(''), parts));
const style = (id: string, name: string, rest = '') =>
  `<w:style w:styleId="${id}"><w:name w:val="${name}"/>${rest}</w:style>`;
const level = (at: number, format: string, text: string, rest = '') =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>${rest}</w:lvl>`;
const list = (id: number, definition: number, rest = '') =>
  `<w:num w:numId="${id}"><w:abstractNumId w:val="${definition}"/>${rest}</w:num>`;
const item = (id: number, at: number, text: string, rest = '') =>
  paragraph(text, `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${id}"/></w:numPr>${rest}`);

const numbering = `
  <w:abstractNum w:abstractNumId="0">
    ${level(0, 'decimal', '%1.', '<w:pStyle w:val="berschrift1"/>')}${level(1, 'decimal', '%1.%2')}${level(2, 'decimal', '%1.%2.%3')}
  </w:abstractNum>
  <w:abstractNum w:abstractNumId="1">${level(0, 'lowerLetter', '(%1)')}${level(1, 'lowerRoman', '(%2)')}</w:abstractNum>
  ${list(1, 0)}${list(2, 1)}${list(3, 1, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>')}`;
const styles =
  style('Titel', 'Title') +
  style('berschrift1', 'heading 1', '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>') +
  style('Own', 'Policy Part', '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>') +
  style('Verzeichnis1', 'toc 1') +
  style('Secret', 'Drafting note', '<w:rPr><w:vanish/></w:rPr>');

describe('structure', () => {
  it('comes from heading styles in any language, with automatic numbers', async () => {
    const document = await readBody(
      [
        styled('Titel', 'Leave Policy'),
        styled('Verzeichnis1', 'Scope 2'),
        styled('berschrift1', 'Scope'),
        item(1, 1, 'This covers all staff.'),
        styled('berschrift1', 'Annual leave'),
        item(1, 1, 'You have 25 days.'),
        item(1, 1, 'Five days carry over.'),
        item(1, 2, 'They lapse in March.'),
        styled('Own', 'Part-time staff'),
        paragraph('Leave is pro rata.'),
      ],
      { styles, numbering },
    );
    expect(document.title).toBe('Leave Policy');
    expect(outlineOf(document)).toEqual([
      '1. Scope | 1.1 This covers all staff.',
      '2. Annual leave | 2.1 You have 25 days.',
      '2. Annual leave | 2.2 Five days carry over.',
      '2. Annual leave | 2.2.1 They lapse in March.',
      '2. Annual leave > Part-time staff | Leave is pro rata.',
    ]);
  });

  it('nests lettered lists, and restarts one when told to', async () => {
    const { clauses } = await readBody(
      [
        paragraph('You may claim:'),
        item(2, 0, 'meals'),
        item(2, 1, 'with tips'),
        item(2, 0, 'taxis'),
        paragraph('Never:'),
        item(3, 0, 'fines'),
      ],
      { numbering },
    );
    expect(clauses.map(({ plain, lead }) => [plain, lead])).toEqual([
      ['You may claim:', undefined],
      ['(a) meals', 0],
      ['(i) with tips', 1],
      ['(b) taxis', 0],
      ['Never:', undefined],
      ['(a) fines', 4],
    ]);
  });

  it('comes from size and weight when no style is used', async () => {
    const bold = (text: string, size: number) => paragraph(run(text, `<w:b/><w:sz w:val="${size}"/>`));
    const document = await readBody([
      bold('Travel Policy', 40),
      bold('Version 3', 28),
      bold('Booking', 26),
      bold('Flights', 20),
      paragraph('Book economy class on every flight.'),
    ]);
    expect(document).toMatchObject({ title: 'Travel Policy', version: '3' });
    expect(outlineOf(document).at(-1)).toBe('Booking > Flights | Book economy class on every flight.');
  });

  it('ends a clause at a line break, unless the sentence runs on', async () => {
    const broken = (...texts: string[]) => paragraph(texts.map((text) => run(text)).join('<w:r><w:br/></w:r>'));
    const long = 'Claims must reach the finance team no later than thirty';
    expect(plains(await readBody([broken('Head Office', 'Mill Lane'), broken(long, 'days later.')]))).toEqual([
      'Head Office',
      'Mill Lane',
      `${long} days later.`,
    ]);
  });

  it('keeps text that looks like Markdown as it is', async () => {
    const texts = [
      '# 1 rule: use *both* keys',
      '&lt;b&gt;Name&lt;/b&gt; goes in [brackets](here)',
      '---x',
      '{% raw %} a_b_ \\d `e`',
    ];
    expect(plains(await readBody(texts.map((text) => paragraph(text))))).toEqual(
      texts.map((text) => text.replaceAll('&lt;', '<').replaceAll('&gt;', '>')),
    );
  });
});

describe('tables', () => {
  it('repeat merged cells, under a header of two tiers', async () => {
    const [opens, continues] = ['<w:vMerge w:val="restart"/>', '<w:vMerge/>'];
    const wide = '<w:gridSpan w:val="2"/>';
    const document = await readBody([
      table(
        [cell('Region', opens), cell('City', opens), cell('Daily cap', wide)],
        [cell('', continues), cell('', continues), cell('Hotel'), cell('Meals')],
        [cell('Europe', opens), cell('Paris'), cell('220'), cell('70')],
        [cell('', continues), cell('Lisbon'), cell('At cost', wide)],
      ),
    ]);
    expect(plains(document).slice(1)).toEqual([
      'Region: Europe; City: Paris; Daily cap – Hotel: 220; Daily cap – Meals: 70',
      'Region: Europe; City: Lisbon; Daily cap – Hotel: At cost; Daily cap – Meals: At cost',
    ]);
  });

  it('join a header of three tiers', async () => {
    const span = (columns: number) => `<w:gridSpan w:val="${columns}"/>`;
    const document = await readBody([
      table(
        [cell(''), cell('Cap', span(3))],
        [cell(''), cell('Hotel', span(2)), cell('Meals')],
        [cell(''), cell('Summer'), cell('Winter'), cell('')],
        ['Paris', '260', '220', '70'].map((text) => cell(text)),
      ),
    ]);
    expect(plains(document).at(-1)).toBe(
      'Paris; Cap – Hotel – Summer: 260; Cap – Hotel – Winter: 220; Cap – Meals: 70',
    );
  });

  it('give the control fields, and spread a long cell over rows that keep its label', async () => {
    const long = 'This sentence sets out one of the many rules. '.repeat(40);
    const document = await readBody([
      table(
        [cell('Owner'), cell('People Team')],
        [cell('Effective date'), cell('1st May 2024')],
        [cell('Rules'), cell(long)],
      ),
    ]);
    expect(document).toMatchObject({ owner: 'People Team', effectiveDate: '2024-05-01' });
    expect(
      plains(document)
        .slice(2)
        .map((plain) => plain.startsWith('Rules; ') && plain.length < 750),
    ).toEqual([true, true, true]);
    expect(document.text.match(/many rules/g)).toHaveLength(40);
  });

  it('that only frame text give way to it', async () => {
    expect(plains(await readBody([table([cell(paragraph('Keep receipts.') + paragraph('Claim soon.'))])]))).toEqual([
      'Keep receipts.',
      'Claim soon.',
    ]);
  });
});

describe('what the reader of the page sees', () => {
  it('leaves out deleted, moved, struck and hidden text, comments and field codes', async () => {
    const field = (step: string) => `<w:r><w:fldChar w:fldCharType="${step}"/></w:r>`;
    const document = await readBody(
      [
        paragraph(
          `${run('Claim within ')}<w:del><w:r><w:delText>90</w:delText></w:r></w:del>${run('60', '<w:strike/>')}<w:ins>${run('30')}</w:ins>${run(' days.', '<w:vanish w:val="0"/>')}<w:r><w:commentReference w:id="1"/></w:r>`,
        ),
        paragraph(
          `<w:moveFrom>${run('Moved away.')}</w:moveFrom>${run('Hidden.', '<w:vanish/>')}${run('Styled away.', '<w:rStyle w:val="Secret"/>')}`,
        ),
        styled('Secret', 'A drafting note.'),
        paragraph(
          `${run('See ')}${field('begin')}<w:r><w:instrText>REF x</w:instrText></w:r>${field('separate')}${run('section 4')}${field('end')}${run('.')}`,
        ),
        table([`<w:trPr><w:del/></w:trPr>${cell('Old')}`, cell('row')]),
      ],
      { styles, comments: `<w:comment w:id="1">${paragraph('Make it 45?')}</w:comment>` },
    );
    expect(document.text).toBe('Claim within 30 days.\n\nSee section 4.');
  });

  it('gives a deleted paragraph no number', async () => {
    const deleted = item(1, 1, `<w:del>${run('Gone.')}</w:del>`, '<w:rPr><w:del/></w:rPr>');
    expect(plains(await readBody([item(1, 1, 'First.'), deleted, item(1, 1, 'Second.')], { numbering }))).toEqual([
      '1.1 First.',
      '1.2 Second.',
    ]);
  });

  it('puts a footnote after its paragraph, and reads a text box once', async () => {
    const box = `<w:txbxContent>${paragraph('Ask first.')}</w:txbxContent>`;
    const document = await readBody(
      [
        paragraph(`${run('Meals are capped.')}<w:r><w:footnoteReference w:id="7"/></w:r>${run(' Keep receipts.')}`),
        paragraph(
          `<w:r><mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:r>`,
        ),
      ],
      {
        footnotes: `<w:footnote w:id="7">${paragraph('Except with clients.')}</w:footnote><w:footnote w:id="8">${paragraph('Unused.')}</w:footnote>`,
      },
    );
    expect(plains(document)).toEqual(['Meals are capped.¹', 'Keep receipts.', '¹ Except with clients.', 'Ask first.']);
  });

  it('takes only metadata from a page header', async () => {
    const document = await readBody(
      [paragraph('Book early.'), '<w:sectPr><w:headerReference w:type="default" r:id="header1"/></w:sectPr>'],
      {
        header1:
          paragraph('Doc ID: HR-4 | Effective: 2 June 2025') + paragraph('<w:r><v:textpath string="DRAFT"/></w:r>'),
      },
    );
    expect(document).toMatchObject({
      text: 'Book early.',
      documentId: 'HR-4',
      effectiveDate: '2025-06-02',
      status: 'draft',
    });
  });
});

describe('a Word file', () => {
  it('expands no entity that it declares', async () => {
    const xml = `<!DOCTYPE d [<!ENTITY a "expanded">]><w:document><w:body>${paragraph('Keep &a; as it is.')}</w:body></w:document>`;
    expect(plains(await read('a.docx', zipSync({ 'word/document.xml': strToU8(xml) })))).toEqual([
      'Keep &a; as it is.',
    ]);
  });

  it('survives styles that are based on each other', async () => {
    const circle = style('A', 'A', '<w:basedOn w:val="B"/>') + style('B', 'B', '<w:basedOn w:val="A"/>');
    expect(plains(await readBody([styled('A', 'Book early.')], { styles: circle }))).toEqual(['Book early.']);
  });

  it.each([
    ['cut short', wordFile(paragraph('Book early.')).subarray(0, 100), /damaged/],
    [
      'whose text is cut short',
      zipSync({ 'word/document.xml': strToU8(`<w:document><w:body>${paragraph('Half.')}<w:p>`) }),
      /damaged/,
    ],
    ['that is a workbook', zipSync({ 'xl/workbook.xml': strToU8('<workbook/>') }), /not a Word document/],
    ['without text', wordFile('<w:p/>'), /no text.*OCR/],
    [
      'nested too deeply',
      wordFile('<w:tbl><w:tr><w:tc>'.repeat(101) + '</w:tc></w:tr></w:tbl>'.repeat(101)),
      /^limit: .*100 levels/,
    ],
  ])('%s is refused', async (_, bytes, message) => {
    expect(await refusal('a.docx', bytes)).toMatch(message);
  });
});
