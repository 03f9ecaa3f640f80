import { expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { Versions } from './versions.ts';

const BODY = `Book every trip through the portal, after your manager has approved it in writing.
Keep all receipts, and send them to the finance team when you return. Economy class is the rule for every flight.`;

function answering(...files) {
  const documents = files.map(({ folder = '', title = 'Travel Policy', line = '' }, at) =>
    parseMarkdown(`${folder}${at}.md`, `# ${title}\n\nEffective date: 202${at}-01-01\n\n${line}\n\n${BODY}`),
  );
  return new Versions(documents).inForce('2025-01-01').length;
}

it.each([
  [{ title: 'Travel Policy FY20' }, { title: 'Travel Policy FY21' }],
  [{ title: 'Travel Policy (March 2020)' }, { title: 'Travel Policy (June 2021)' }],
  [{ title: 'Travel Policy 2020-2021' }, { title: 'Travel Policy 2021–22' }],
  [{ title: 'Travel & Expenses' }, { title: 'Travel and Expenses' }],
  [{ title: 'Travel Policy 1.0' }, { title: 'Travel Policy 2.0' }],
  [{ title: 'Travel, Second Edition' }, { title: 'Travel, 3rd Edition' }],
  [{ folder: 'history/' }, { folder: 'finance/' }],
  [{ folder: 'finance/2020/' }, { folder: 'finance/2021/' }],
  [
    { folder: 'admin/', line: 'Document ID: FIN-1' },
    { folder: 'money/', line: 'Document ID: FIN-1' },
  ],
  [{ line: 'This policy applies to all staff.' }, { line: 'This policy applies to employees and contractors.' }],
])('%j is superseded by %j', (earlier, later) => {
  expect(answering(earlier, later)).toBe(1);
});

it.each([
  [{ folder: 'leeds/' }, { folder: 'bristol/' }],
  [{ line: 'Applies to: Contractors' }, { line: 'Applies to: Employees' }],
  [{ line: 'This applies to staff in Leeds.' }, { line: 'This applies to staff in Bristol.' }],
  [{ title: 'Current Employee Travel' }, { title: 'Former Employee Travel' }],
  [{ title: 'Board Policy 4.1' }, { title: 'Board Policy 4.2' }],
])('%j is not hidden by %j', (earlier, later) => {
  expect(answering(earlier, later)).toBe(2);
});
