import { describe, expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { groupVersions } from './grouping.ts';

const LEAVE = `Employees earn paid leave each month from their first day of work. Ask your manager at least two weeks before
the leave begins. Unused days may be carried into the next year, and lapse at the end of March. A note from a doctor is
needed after three days of sickness. When you resign, any leave that you have earned is paid with your final salary.`;
const PARKING = `Spaces behind the warehouse are reserved for visitors. Bicycles go in the locked shed. Charging points
must be freed by noon, so that colleagues on the late shift can use them.`;

function policy(file, { title = 'Leave Policy', text = LEAVE, extra = '', ...fields } = {}) {
  const front = Object.entries({ title, ...fields }).map(([name, value]) => `${name}: ${value}`);
  return parseMarkdown(file, `---\n${front.join('\n')}\n---\n\n${text} ${extra}`);
}

const groups = (documents, corrections = {}) =>
  groupVersions(documents, corrections).map((group) => group.map(({ file }) => file).sort());

describe('files are versions of one policy', () => {
  it.each([
    ['a title', {}, {}],
    ['a title, less its year or version', { title: 'Leave Policy 2024' }, { title: '7. Leave policy (v2)' }],
    ['an ID, less its suffix', { id: 'HR-7-v1', title: 'Holidays' }, { id: 'hr 7 Rev. 2', title: 'Time Off' }],
    ['a title, and IDs that differ by a year', { id: 'HR-2024-7' }, { id: 'HR-2025-7' }],
    ['a title that grew', {}, { title: 'Leave and Sickness Policy' }],
    [
      'a title that grew, with dates',
      { effective: '2020-01-01' },
      { effective: '2021-01-01', title: 'Leave and Sickness Policy' },
    ],
    [
      'a title, and the later was written afresh',
      { effective: '2020-01-01' },
      { effective: '2021-01-01', text: PARKING },
    ],
    [
      'a title, when one adds a country',
      { extra: 'It applies in Canada.' },
      { extra: 'It applies in Canada and Peru.' },
    ],
  ])('when they share %s', (_, a, b) => {
    expect(groups([policy('a.md', a), policy('b.md', b)])).toEqual([['a.md', 'b.md']]);
  });

  it.each([
    ['shared/leave.md', 'hr/leave.md'],
    ['hr/leave.md', 'it/leave.md'],
    ['finance/leave.md', 'Shared Drive/leave.md'],
    ['leave signed.md', 'Leave scan March.md'],
  ])('when their paths are %s and %s', (a, b) => {
    expect(groups([policy(a, { effective: '2020-01-01' }), policy(b, { effective: '2021-01-01' })])).toHaveLength(1);
  });

  it('however many other files share their title', () => {
    const word = (number) => [...String(number)].map((digit) => 'bcdfghjklm'[digit]).join('');
    const sites = Array.from({ length: 300 }, (_, at) => `site${word(at)}`);
    const documents = ['2020', '2021'].flatMap((year) => sites.map((site) => policy(`${year}/${site}/leave.md`)));
    expect(groups(documents)).toEqual(sites.map((site) => [`2020/${site}/leave.md`, `2021/${site}/leave.md`]));
  });

  it('when one has been moved to an archive', () => {
    expect(groups([policy('hr/leave.md'), policy('archive/leave-2023.md')])).toHaveLength(1);
  });
});

describe('files are kept apart', () => {
  it.each([
    ['their texts differ', { id: 'HR-7-v1' }, { id: 'HR-7-v2', text: PARKING }],
    ['their titles differ', {}, { title: 'Leave Policy for Contractors' }],
    ['their title says nothing', { title: 'Overview' }, { title: 'Overview' }],
    ['their IDs differ', { id: 'HR-7' }, { id: 'HR-8' }],
    ['they name different countries', { extra: 'It applies in Ireland.' }, { extra: 'It is for our German staff.' }],
    [
      'each points to the other country',
      { extra: 'It is for UK staff, under UK law. US staff have their own.' },
      { extra: 'It is for US staff, under US law. UK staff have their own.' },
    ],
    ['they pay in different currencies', { extra: 'The bonus is £90.' }, { extra: 'The bonus is €90.' }],
    ['one title names a country', { id: 'HR-7' }, { id: 'HR-7', title: 'Leave Policy (France)' }],
    ['they are for different companies', { extra: 'It binds Acme Foods Ltd.' }, { extra: 'It binds Brindle GmbH.' }],
  ])('when %s', (_, a, b) => {
    expect(groups([policy('a.md', a), policy('b.md', b)])).toEqual([['a.md'], ['b.md']]);
  });

  it.each([
    ['uk/leave.md', 'us/leave.md'],
    ['Brindle Freight - leave.md', 'Corvane Foods - leave.md'],
    ['acme/leave.md', 'globex/leave.md'],
    ['leave-it.md', 'leave-fr.md'],
    ['leave-de.md', 'leave-fr.md'],
    ['leave.md', 'new-zealand/leave.md'],
  ])('when their paths are %s and %s', (a, b) => {
    expect(groups([policy(a), policy(b)])).toHaveLength(2);
  });

  it('when each is about the people in its path', () => {
    const nurses = policy('nurses/leave.md', { extra: 'It is for nurses.' });
    expect(groups([nurses, policy('drivers/leave.md', { extra: 'It is for drivers.' })])).toHaveLength(2);
  });

  it('even when a third resembles both, in whatever order they come', () => {
    const all = [policy('a.md', { id: 'HR-7' }), policy('b.md'), policy('c.md', { id: 'HR-8' })];
    expect(groups(all)).toEqual([['a.md', 'b.md'], ['c.md']]);
    expect(groups(all.reverse()).sort()).toEqual([['a.md', 'b.md'], ['c.md']]);
  });
});

describe('a correction', () => {
  it('joins files that have nothing in common', () => {
    const documents = [policy('a.md'), policy('b.md', { title: 'Parking', text: PARKING })];
    expect(groups(documents, { 'b.md': { versionOf: 'a.md' } })).toHaveLength(1);
    expect(groups(documents, { 'b.md': { supersedes: ['a.md'] } })).toHaveLength(1);
  });

  it('takes one file out of its group, whoever names it', () => {
    const documents = ['a.md', 'b.md', 'c.md'].map((file) => policy(file));
    expect(groups(documents, { 'b.md': { versionOf: null } })).toEqual([['a.md', 'c.md'], ['b.md']]);
    const named = { 'a.md': { versionOf: null }, 'b.md': { versionOf: 'a.md', supersedes: ['a.md'] } };
    expect(groups(documents, named)).toContainEqual(['a.md']);
  });

  it('still joins the versions of a file that was removed', () => {
    const corrections = { 'b.md': { versionOf: 'a.md' }, 'c.md': { versionOf: 'a.md' } };
    expect(groups([policy('b.md'), policy('c.md')], corrections)).toEqual([['b.md', 'c.md']]);
  });
});
