import { describe, expect, it } from 'vitest';
import { readDate } from '../english/dates.ts';
import { splitDocumentId } from './document-id.ts';
import { parseMarkdown } from '../formats/build-document.ts';

const opening = (lines: string, file = 'leave.md') =>
  parseMarkdown(file, `# Leave Policy\n\n${lines}\n\n## Rules\n\nYou have 25 days.`);
const MANY_RULES = 'You must follow this rule.\n\n'.repeat(40);

describe('the title, ID, category and owner', () => {
  it.each([
    ['YAML', '---\ntitle: Leave\ndocumentId: HR-1\ncategories: [People]\nowner: Dana\n---\nText.'],
    ['TOML', '+++\ntitle = "Leave"\nid = "HR-1"\ncategory = "People"\nowner = "Dana"\n+++\nText.'],
    ['labelled lines', '# Leave\n\n**Document ID:** HR-1\n**Category**: People\nPolicy owner: Dana\n\nText.'],
    ['one line', '# Leave\n\nPolicy No: HR-1 | Category: People Owner: Dana\n\nText.'],
    [
      'a table of labels',
      '# Leave\n\n| Field | Value |\n|-|-|\n| Reference | HR-1 |\n| Category | People |\n| Owner | Dana |',
    ],
    ['a table of columns', '# Leave\n\n| Document ID | Category | Owner |\n|-|-|-|\n| HR-1 | People | Dana |'],
    [
      'a table of pairs',
      '# Leave\n\n| Document ID | HR-1 | Category | People |\n|-|-|-|-|\n| Owner | Dana | Version | 2 |\n| a | b | c | d |',
    ],
  ])('are read from %s', (_, source) => {
    expect(parseMarkdown('hr/x.md', source)).toMatchObject({
      title: 'Leave',
      documentId: 'HR-1',
      category: 'People',
      owner: 'Dana',
    });
  });

  it('fall back on the path', () => {
    expect(parseMarkdown('all.zip/people/sick-leave/index.md', 'Text.')).toMatchObject({
      title: 'Sick leave',
      category: 'people',
      documentId: null,
      owner: null,
    });
  });
});

describe('the effective date', () => {
  it.each([
    '2025-03-14',
    '2025/3/14',
    '2025.03.14',
    '20250314',
    '2025-03-14T09:00:00Z',
    '14 March 2025',
    '14th of March, 2025',
    'March 14th, 2025',
    'Mar. 14, 2025',
    '14-Mar-25',
    '14MAR2025',
    'Friday, 14 March 2025',
    'the 14th day of March 2025',
    '14/03/2025',
    '3/14/2025',
    '14.3.2025',
    '3/14/25',
    '2025年3月14日',
    '14\u00A0March\u00A02025',
    '14 March 2025 (replaces 2023-01-01)',
    '14. March 2025',
  ])('may be spelt %s', (written) => {
    expect(opening(`Effective date: ${written}`)).toMatchObject({ effectiveDate: '2025-03-14', warnings: [] });
  });

  it.each([
    'Effective: DATE',
    '*Effective DATE*',
    'Version Effective Date: DATE',
    'Date of effect – DATE',
    'In force from: DATE',
    'Valid from DATE',
    '- Commencement date: DATE',
    'Effective as of DATE.',
    'Version 2, effective DATE',
    '## Effective date\n\nDATE',
    '**Effective date**\n\nDATE',
    'This policy takes effect on DATE and replaces all others.',
    'These Terms of Service are effective as of DATE.',
    'Last updated: 1 May 2025\nEffective from: DATE',
    '| Version | Effective date | Change |\n|-|-|-|\n| 1 | 2020-01-01 | First |\n| 2 | DATE | Second |',
    `${MANY_RULES}Approved by: The Board\n\nEffective date: DATE`,
  ])('may be labelled %#: %j', (lines) => {
    expect(opening(lines.replace('DATE', '14 March 2025')).effectiveDate).toBe('2025-03-14');
  });

  it.each([
    'Last updated: 14 March 2025',
    'Date: 14 March 2025',
    'Effective 14 March 2025, meals are capped.',
    '- Staff in Australia (effective 14 March 2025)',
    'The Data Act takes effect on 14 March 2025.',
    '| Terms | From |\n|-|-|\n| Vendors | Effective 14 March 2025 |',
  ])('is not taken from %j', (lines) => {
    expect(opening(lines)).toMatchObject({ effectiveDate: null, warnings: [] });
  });

  it('is flagged, not guessed, when day and month could swap', () => {
    expect(opening('Effective date: 03/04/2025')).toMatchObject({
      effectiveDate: null,
      possibleEffectiveDates: ['2025-03-04', '2025-04-03'],
      warnings: [expect.stringMatching(/"03\/04\/2025" is ambiguous/)],
    });
    expect(readDate('04/04/2025')).toEqual(['2025-04-04']);
  });

  it.each(['31 February 2025', 'Marketing 2025', 'on approval'])('is flagged when it is %j', (written) => {
    expect(opening(`Effective date: ${written}`)).toMatchObject({
      effectiveDate: null,
      warnings: [expect.stringContaining('is not a date')],
    });
  });
});

describe('the status', () => {
  it.each([
    ['Status: Draft', 'draft'],
    ['Status: Unpublished', 'draft'],
    ['| Field | Value |\n|-|-|\n| Status | Draft |\n| Owner | Dana |', 'draft'],
    ['| Status | Draft |\n|-|-|\n| Owner | Dana |\n| Version | 2 |', 'draft'],
    ['| Status | Draft |\n|-|-|\n| Owner | Dana |', 'draft'],
    ['| Owner | Status |\n|-|-|\n| Dana | Draft |', 'draft'],
    ['| Owner | Dana | Status | Withdrawn |\n|-|-|-|-|\n| Version | 2 | Category | People |', 'expired'],
    ['| Field | Value |\n|-|-|\n| Status | Published |\n| Owner | Dana |', null],
    ['| Field | Value |\n|-|-|\n| Status | Archived |\n| Owner | Dana |', 'expired'],
    ['Published: 3 November 2025', null],
    ['**DRAFT**', 'draft'],
    ['DRAFT – not for circulation', 'draft'],
    ['Version: 2.0 (draft)', 'draft'],
    ['This policy is a draft.', 'draft'],
    ['Status: Superseded', 'expired'],
    ['> This policy has been withdrawn.', 'expired'],
    ['*Deprecated 2024-08-29*', 'expired'],
    ['This document is no longer in force.', 'expired'],
    ['Status: Approved (was draft 3)', null],
    ['Status: Draft / Approved', null],
    ['Draft contracts go to Legal.', null],
    ['You qualify if you are:\n\n* retired\n* a student', null],
    ['This policy supersedes all earlier ones.', null],
    ['This policy is superseded by local law where they differ.', null],
    ['Expired cards must be returned.', null],
  ])('of %j is %s', (lines, status) => {
    expect(opening(lines).status).toBe(status);
  });

  it.each([
    ['a.md', 'published: false', 'draft'],
    ['a.md', 'publish: no', 'draft'],
    ['a.md', 'published: true', null],
    ['_drafts/a.md', 'status: approved', 'draft'],
    ['all.zip/HR/Drafts/2025/a.md', 'title: A', 'draft'],
    ['overdrafts/a.md', 'title: A', null],
    ['bank-drafts/a.md', 'title: A', null],
    ['drafts.md', 'title: Bank drafts', null],
  ])('of %s with %j is %s', (file, line, status) => {
    expect(parseMarkdown(file, `---\n${line}\n---\nText.`).status).toBe(status);
  });

  it('may stand in the front matter, the title or the name', () => {
    const marked = [
      parseMarkdown('a.md', '---\ndraft: true\n---\nText.'),
      parseMarkdown('a.md', '# Leave (Draft)\n\nText.'),
      opening('Text.', 'Leave DRAFT.md'),
    ];
    const unmarked = [
      parseMarkdown('a.md', '---\ndraft: false\n---\nText.'),
      parseMarkdown('draft-contracts.md', '# Draft Contracts\n\nText.'),
    ];
    expect([...marked, ...unmarked].map(({ status }) => status)).toEqual(['draft', 'draft', 'draft', null, null]);
  });
});

it.each([
  [
    'Version: v2.10\nExpires: 31 Dec 2026\nNext review: 1 June 2026',
    { version: '2.10', expiryDate: '2026-12-31', reviewDate: '2026-06-01' },
  ],
  [
    'Document ID: HR-1-v3\nLast reviewed: 1 June 2024\nExpiry: never',
    { version: '3', expiryDate: null, reviewDate: null, warnings: [] },
  ],
  ['Effective: 1 January 2025 to 31 December 2025', { effectiveDate: '2025-01-01', expiryDate: '2025-12-31' }],
  ['Expires: 03/04/2025', { expiryDate: null, possibleExpiryDates: ['2025-03-04', '2025-04-03'] }],
  ['This policy expires on 30 June 2025.', { expiryDate: '2025-06-30', status: null }],
])('reads the version and other dates from %j', (lines, expected) => {
  expect(opening(lines)).toMatchObject(expected);
});

it.each([
  ['FIN-001-v2', 'FIN-001', '2'],
  ['FIN 001 Rev. 3.1', 'FIN 001', '3.1'],
  ['SOP-9 rev B', 'SOP-9', 'B'],
  ['HR-002', 'HR-002', null],
  ['v2', 'v2', null],
])('splits the ID %s', (id, base, version) => {
  expect(splitDocumentId(id)).toEqual({ base, version });
});

describe('labels as organisations word them', () => {
  it.each([
    'Last updated and effective: 3 March 2025',
    'Effective/Revised Date: 3 March 2025',
    'Effective date: 1 May 2010\n\nRevised effective date: 3 March 2025',
    'Effective date of current version: 3 March 2025',
    'Date policy takes effect: 3 March 2025',
    'Approved 1 February 2025, effective 3 March 2025',
    'Adopted by the Board on 1 February 2025 and effective 3 March 2025.',
  ])('give the effective date: %j', (lines) => {
    expect(opening(lines).effectiveDate).toBe('2025-03-03');
  });

  it.each([
    ['Responsible office: Finance', { owner: 'Finance' }],
    ['Policy sponsor: CFO', { owner: 'CFO' }],
    ['SOP Number: SOP-12', { documentId: 'SOP-12' }],
    ['Document ID: [to come]\n\nOwner: TBD', { documentId: null, owner: null }],
    ['Status: Inactive', { status: 'expired' }],
    ['Superseded by Version 1.8, ratified on 28 January 2022.', { status: 'expired' }],
    ['Note: This policy has been replaced by the Time Off Policy.', { status: 'expired' }],
    ['This policy has been replaced by the Time Off Policy for staff in Spain.', { status: null }],
    ['Superseded by version 3 from 1 May 2090.', { status: null }],
    [
      'Policy No. HR-12\nEffective 1 Sept. 2024\nRev 3',
      { documentId: 'HR-12', effectiveDate: '2024-09-01', version: '3' },
    ],
  ])('are read from %j', (lines, expected) => {
    expect(opening(lines)).toMatchObject(expected);
  });

  it.each([
    ['HR-204 Leave', 'HR-204'],
    ['ISO-9001 Audits', null],
    ['COVID-19 Leave', null],
    ['FY-2025 Budget', null],
  ])('take an ID from the title %s only if it is one', (title, documentId) => {
    expect(parseMarkdown('a.md', `# ${title}\n\nText.`).documentId).toBe(documentId);
  });
});
