import { describe, expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { Versions } from '../versions/versions.ts';
import { audit } from './audit.ts';

const BODY = 'Book every trip through the portal, after your manager has approved it in writing.';
const RULE = (days) => `Expense claims must be submitted within ${days} days.`;

const read = (files) => Object.entries(files).map(([file, text]) => parseMarkdown(file, text));
const findings = (documents, options = {}) => audit(new Versions(documents), { day: '2025-01-01', ...options });
const kinds = (files, options?) => findings(read(files), options).map(({ kind }) => kind);

describe('conflicting figures', () => {
  it('are one finding that quotes every policy with the rule', () => {
    const all = findings(
      read({ 'a.md': `# Travel\n\n${RULE(30)}`, 'b.md': `# Cards\n\n${RULE(45)}`, 'c.md': `# Sales\n\n${RULE(45)}` }),
    );
    expect(all.map(({ citations }) => citations.map(({ quote }) => quote))).toEqual([[RULE(30), RULE(45), RULE(45)]]);
    expect(all[0].message).toContain('30 days in "Travel", 45 days in "Cards"');
  });

  it.each([
    ['countries', '# Travel in France', '# Travel in Japan'],
    ['contracts', '# Reseller Agreement', '# Partner Terms'],
    ['years', '# Budget 2024', '# Costs 2025'],
  ])('are not found between the rules of two %s', (_, a, b) => {
    expect(kinds({ 'a.md': `${a}\n\n${RULE(30)}`, 'b.md': `${b}\n\n${RULE(45)}` })).toEqual([]);
  });

  it.each([
    [
      '10.5 Symbolic links must not traverse the root directory.',
      '9 Symbolic links must not traverse the root directory.',
    ],
    ['Commission is averaged over the past 12 months of earnings.', 'Commission is averaged for 3 months of earnings.'],
  ])('are not found between %j and %j', (a, b) => {
    expect(kinds({ 'a.md': `# Files\n\n${a}`, 'b.md': `# Leave\n\n${b}` })).toEqual([]);
  });

  it('are not found when a policy quotes one of the cases of another', () => {
    const cases = `# Travel\n\n## Trips\n\n${RULE(30)}\n\n## Moves\n\n${RULE(45)}`;
    expect(kinds({ 'a.md': cases, 'b.md': `# Cards\n\n${RULE(45)}` })).toEqual([]);
  });
});

describe('versions', () => {
  const travel = (front, rule) => `---\ntitle: Travel\n${front}\n---\n\n${BODY} ${rule}`;

  it('that cannot be ordered are quoted where their figures differ', () => {
    const all = findings(
      read({ 'a.md': travel('', `Fly economy. ${RULE(30)}`), 'b.md': travel('effective: 2020-01-01', RULE(45)) }),
    );
    expect(all).toMatchObject([
      { kind: 'unordered-versions', message: expect.stringContaining('a.md has no effective date') },
    ]);
    expect(all[0].citations.map(({ quote }) => quote).sort()).toEqual([RULE(30), RULE(45)]);
  });

  it('that say the same need no order', () => {
    expect(kinds({ 'a.md': travel('', RULE(30)), 'b.md': travel('', RULE(30)) })).toEqual([]);
  });

  it.each([
    ['a footnote mark or a link', `${RULE(30)} See the portal 1 for more.`, []],
    ['a figure', `${RULE(45)} See the portal for more.`, ['unordered-versions']],
    ['force', `${RULE(30).replace('must', 'should')} See the portal for more.`, ['unordered-versions']],
    [
      'a new rule',
      `${RULE(30)} See the portal for more. Wine is never repaid on any kind of journey.`,
      ['unordered-versions'],
    ],
  ])('in two formats are judged when they differ in %s', (_, rules, expected) => {
    const [source, saved] = read({
      'a.md': travel('', `${BODY.repeat(9)} ${RULE(30)} See the portal for more.`),
      'a.pdf': travel('', `${BODY.repeat(9)} ${rules}`),
    });
    expect(findings([source, { ...saved, format: 'pdf' }]).map(({ kind }) => kind)).toEqual(expected);
  });

  it("do not include a page's source, as a documentation site offers it", () => {
    expect(kinds({ 'a.html': travel('', RULE(30)), '_sources/a.rst.txt': travel('', RULE(45)) })).toEqual([]);
  });

  it('are not claimed of two short notes that list other things under one lead-in', () => {
    expect(
      kinds({ 'a.md': travel('', 'This covers:\n\n- trains'), 'b.md': travel('', 'This covers:\n\n- ferries') }),
    ).toEqual([]);
  });

  it('are audited while in force or to come, and not as drafts or once superseded', () => {
    const fronts = ['effective: 2020-01-01', 'effective: 2022-01-01', 'effective: 2090-01-01', 'status: draft'];
    const files = Object.fromEntries(fronts.map((front, at) => [`${at}.md`, travel(front, 'The limit is TBD.')]));
    expect(findings(read(files)).map(({ citations }) => citations.map(({ file }) => file))).toEqual([['1.md', '2.md']]);
  });
});

describe('references', () => {
  it('may lead to another chapter of one manual', () => {
    const access = '# 7. Access\n\n## 7.1 Passwords\n\nUse long ones.';
    const staff = (reference) => `# 8. Staff\n\n## 8.1 Duties\n\nFollow ${reference}.`;
    expect(kinds({ 'a.md': access, 'b.md': staff('[§7.1](#7.1-passwords)') })).toEqual([]);
    expect(kinds({ 'a.md': access, 'b.md': staff('[§7.2](#7.2-badges)') })).toEqual(['broken-reference']);
    expect(kinds({ 'b.md': staff('[§7.2](#7.2-badges)') })).toEqual([]);
  });

  it('may lead to another file that is titled as a chapter', () => {
    const files = (number) => ({
      'a.md': '# Chapter 2. Pay\n\n## 2.1 Days\n\nFridays.',
      'b.md': `# Chapter 3. Leave\n\n## 3.1 Pay\n\nSee section ${number}.`,
    });
    expect([kinds(files('2.1')), kinds(files('2.2'))]).toEqual([[], ['broken-reference']]);
  });

  it('may lead to a list item, a named anchor or a heading of a handbook', () => {
    const text =
      '# Handbook\n\n## 1. Dress code {#dress}\n\n1. Be tidy.\n2. Wear shoes.\n\nSee section 1.2, [this](#dress), and follow the Dress Code Policy.';
    expect(kinds({ 'a.md': text })).toEqual([]);
  });

  it('count the items of a list that are all written "1."', () => {
    const headings = '1. ## Fees\n\n   Pay them.\n\n1. ## Term\n\n   A year, unless ended under section 2.';
    const items = '## 1. Fees\n\n1. Pay them.\n1. Pay on time.\n\nSee section 1.2.';
    expect(kinds({ 'a.md': `# Hire\n\n${headings}`, 'b.md': `# Sale\n\n${items}` })).toEqual([]);
  });

  it('to a list item are not judged in plain text', () => {
    const [rules] = read({ 'a.txt': '# Rules\n\n## 4.2 Votes\n\nSee section 4.2.1.\n\nSee section 4.3.1.' });
    expect(findings([{ ...rules, format: 'text' }])).toMatchObject([{ message: expect.stringContaining('4.3.1') }]);
  });

  it('to other files are not judged from one file alone', () => {
    const files = { 'a.md': '# Travel\n\nSee the Gifts Policy. Use [the form](form.md).' };
    expect(kinds(files)).toEqual(['broken-reference', 'broken-reference']);
    expect(kinds(files, { isPartial: true })).toEqual([]);
  });
});

it('a review date in front matter is quoted', () => {
  const [finding] = findings(read({ 'a.md': `---\nnext_review: 2024-12-31\n---\n\n${BODY}` }));
  expect(finding).toMatchObject({ kind: 'overdue-review', citations: [{ quote: 'next_review: 2024-12-31' }] });
});

describe('what could not be read', () => {
  it('is named by page', () => {
    const [scan] = read({ 'a.pdf': BODY });
    const [finding] = findings([{ ...scan, pageStarts: [0, BODY.length, BODY.length], unreadPages: [2, 3] }]);
    expect(finding.message).toContain('pages 2–3 of a.pdf');
    expect(finding.citations.map(({ page }) => page)).toEqual([2, 3]);
  });

  it('is named with its remedy, unless it is a picture that a document shows, or part of a site', () => {
    const failure = { code: 'unreadable', message: 'It is not text.', remedy: 'Convert it.' };
    const unread = ['img/map.png', '_static/plus.png', 'hr/_index.md', 'scan.png'].map((file) => ({ file, failure }));
    const all = findings(read({ 'a.md': `${BODY}\n\n![Map](img/map.png)` }), { unread });
    expect(all.map(({ message }) => message)).toEqual(['scan.png was not read. It is not text. Convert it.']);
  });
});

describe('a link from the root of a site', () => {
  const messages = (...targets) =>
    findings(
      read({
        'content/index.md': `# Home\n\n${targets.map((target) => `Read [this](${target}).`).join(' ')}`,
        'content/people/02-Sick Leave.md': `---\npermalink: /ill/\n---\n\n${BODY}`,
      }),
    ).map(({ message }) => message);

  it('is broken when no page has its address', () => {
    expect(messages('/people/gifts/#top')).toEqual(['"Home" links to /people/gifts/#top, but there is no such page.']);
  });

  it.each([
    '/',
    '/people/',
    '/people/sick-leave/',
    '/handbook/people/sick-leave.html',
    '/ill/',
    '/logo.png',
    '//example.com/a',
  ])('is sound as %s', (target) => expect(messages(target, '/content/people/sick-leave')).toEqual([]));

  it('is not judged when the folder is only a part of the site', () => {
    expect(messages('/blog/', '/pricing/', '/jobs/', '/support/')).toEqual([]);
  });
});

it('a visible @todo is a placeholder, and one in a comment or an address is not', () => {
  expect(kinds({ 'a.md': `${BODY}\n\n@todo add the limit.` })).toEqual(['placeholder']);
  expect(kinds({ 'a.md': `${BODY} Write to help@todo.example.\n\n<!-- @todo add the limit -->` })).toEqual([]);
});
