import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stressFigures } from './key-figures.ts';

const stressed = (clause: string, question = '') =>
  stressFigures(clause, question).flatMap(({ text, isKey }) => (isKey ? [text] : []));

test('stresses amounts, spans of time and dates, but not section numbers or IDs', () => {
  expect(stressed('Under 4.2 of FIN-001, claim $1,200.50 or 75% within thirty (30) days, by 31 March.')).toEqual([
    '$1,200.50',
    '75%',
    'thirty (30) days',
    '31 March',
  ]);
});

test('takes in the words between an amount and its unit, but does not join strangers', () => {
  expect(stressed('Carry five unused PTO days over.')).toEqual(['five unused PTO days']);
  expect(stressed('Section 4.2 covers sick days, one of the days in the 2026 leave year.')).toEqual([]);
});

test('prefers the unit that was asked for, and passes over a figure that the asker gave', () => {
  expect(stressed('After 2 years you get 25 days.', 'How many vacation days do I get?')).toEqual(['25 days']);
  expect(stressed('Over $500 needs approval within 3 days.', 'Who approves $500?')).toEqual(['3 days']);
});

test('never adds, drops or reorders a character', () => {
  const words = fc.array(fc.oneof(fc.constantFrom('$5', '10 days', '3.1', ' ', 'May 4', '%'), fc.string()));
  fc.assert(
    fc.property(words, fc.string(), (parts, question) => {
      const clause = parts.join('');
      expect(
        stressFigures(clause, question)
          .map(({ text }) => text)
          .join(''),
      ).toBe(clause);
    }),
    { seed: 1 },
  );
});
