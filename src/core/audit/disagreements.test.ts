import { expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { Versions } from '../versions/versions.ts';
import { disagreementsWith } from './disagreements.ts';

const HOLIDAY =
  '# Holiday\n\n## Carrying over\n\nYou can carry over up to 14 days of unused holiday into the next year.';
const faq = (answer) => `# Common questions\n\n## How much holiday can I carry over?\n\n${answer}`;

/** Whether each of two policies, when it is the one quoted, finds that the other disagrees. */
function disagree(first, second, question) {
  const documents = [parseMarkdown('a.md', first), parseMarkdown('b.md', second)];
  const found = documents.map(({ file, text }) => ({ file, span: { start: 0, end: text.length } }));
  const versions = new Versions(documents);
  return documents.map(
    ({ file, clauses }) => disagreementsWith({ file, start: clauses[0].start }, question, found, versions).length > 0,
  );
}

it.each([
  [HOLIDAY, faq('You can carry over up to 5 days.'), 'How much holiday can I carry over?'],
  [
    HOLIDAY,
    '# Staff Handbook\n\n## Holiday\n\nUp to one week of unused holiday may be carried over.',
    'carry over holiday',
  ],
  [
    '# Travel\n\n## Claims\n\nSubmit expense claims within 30 days.',
    '# Finance\n\n## Expenses\n\nExpense claims must be submitted within sixty days.',
    'When are expense claims due?',
  ],
  [
    '# Meals\n\nThe dinner allowance is $35.',
    '# Handbook\n\n## Meals\n\nThe dinner allowance is $50.',
    'dinner allowance',
  ],
])('%j disagrees with %j', (first, second, question) => {
  expect(disagree(first, second, question)).toEqual([true, true]);
});

it('finds none between two kinds of leave that were written from one template', () => {
  const leave = (kind, weeks) => `# ${kind} Policy\n\nTo return to work early, give ${weeks} weeks of prior notice.`;
  expect(disagree(leave('Maternity', 4), leave('Paternity', 6), 'notice to return early')).toEqual([false, false]);
});

it.each([
  faq('You can carry over up to two weeks.'),
  faq('Contractors can carry over up to 5 days.'),
  faq('In Spain you can carry over up to 5 days.'),
  '# Sick Leave\n\n## Carrying over\n\nYou can carry over up to 5 days.',
  '# Booking\n\n## Holiday\n\nAsk for holiday 5 days ahead.',
])('%j is no disagreement', (other) => {
  expect(disagree(HOLIDAY, other, 'How much holiday can I carry over?')).toEqual([false, false]);
});
