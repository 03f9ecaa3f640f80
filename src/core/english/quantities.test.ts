import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { quantitiesAndLabelsIn, quantitiesIn } from './quantities.ts';
import { fitsQuestion, rangesIn } from './ranges.ts';
import { areEqual } from './units.ts';

const read = (text) => quantitiesIn(text).map(({ value, unit, counted }) => `${value} ${unit || counted}`.trim());

describe('a quantity', () => {
  it.each([
    ['twenty-five days', '25 day'],
    ['thirty (30) calendar days', '30 day'],
    ['one hundred and twenty hours', '120 hour'],
    ['two thousand five hundred dollars', '2500 dollar'],
    ['ten percent (10%)', '10 percent'],
    ['one and a half years', '1.5 year'],
    ['2½ hrs', '2.5 hour'],
    ['half a day', '0.5 day'],
    ['within a month', '1 month'],
    ['a 90-day probation', '90 day'],
    ['five unused PTO days', '5 day'],
    ['3 or more years', '3 year'],
    ['two conferences', '2 conferences'],
    ['$1,200.50', '1200.5 dollar'],
    ['$0.655', '0.655 dollar'],
    ['3.125%', '3.125 percent'],
    ['12.500 €', '12500 euro'],
    ['12.345 euros', '12345 euro'],
    ['9.999,99 €', '9999.99 euro'],
    ['0,30 €', '0.3 euro'],
    ['€25,000', '25000 euro'],
    ['12 500 EUR', '12500 euro'],
    ['12\u202f500 km', '12500 km'],
    ['CHF 2’000', '2000 franc'],
    ['₹1,50,000', '150000 rupee'],
    ['C$40', '40 cad'],
    ['$1.1m', '1100000 dollar'],
    ['5 grand', '5000'],
    ['45p', '45 penny'],
    ['5m away', '5'],
    ['the 2026 leave year', '2026'],
  ])('%j is %s', (text, expected) => expect(read(text)).toEqual([expected]));

  it.each([
    ['$250k to $1m', ['250000 dollar', '1000000 dollar']],
    ['$50-250k', ['50000 dollar', '250000 dollar']],
    ['$500-2k', ['500 dollar', '2000 dollar']],
    ['1.001 – 5.000 €', ['1001 euro', '5000 euro']],
    ['2 or 3 weeks', ['2 week', '3 week']],
    ['in 2025 $500 was paid', ['2025', '500 dollar']],
    ['Section 4.2 of FIN-001, 4.2.1, the 401k and form SS7 bind no one.', []],
  ])('%j has %j', (text, expected) => expect(read(text)).toEqual(expected));

  it.each([
    ['no more than 10 working days a year', { bound: 'at most', basis: 'working', period: 'year' }],
    ['over $40/night', { bound: 'over', period: 'night' }],
    ['$65 monthly', { period: 'month' }],
    ['6 years of service or more', { bound: 'at least' }],
    ['6 months to 2 years', { value: 6, upTo: 24 }],
  ])('%j is read as %j', (text, expected) => expect(quantitiesIn(text)[0]).toMatchObject(expected));

  it('has no bound in "carry over"', () => expect(quantitiesIn('carry over 5 days')[0].bound).toBeUndefined());

  it('has the same value however its country groups the digits', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 1e10 }),
        fc.constantFrom('en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR'),
        (cents, locale) => {
          const written = (cents / 100).toLocaleString(locale, { maximumFractionDigits: 2 });
          expect(read(`up to ${written} € a year`)).toEqual([`${cents / 100} euro`]);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it('never overlaps the next', () => {
    const words = fc.constantFrom(
      ...'two five - 1 3.5 $ € % k days for a half and hundred (2) to'.split(' '),
      ' ',
      ' ',
      ' ',
    );
    fc.assert(
      fc.property(fc.array(words, { maxLength: 20, size: 'max' }), (parts) => {
        const edges = quantitiesAndLabelsIn(parts.join('')).flatMap(({ start, numberEnd, end }) => [
          start,
          numberEnd,
          end,
        ]);
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

it.each([
  ['2 weeks', '14 days', true],
  ['one month', '30 days', true],
  ['18 months', '1.5 years', true],
  ['60 cents', '$0.60', true],
  ['13 months', 'one year', false],
  ['$5', '€5', false],
])('%s and %s are equal: %s', (a, b, expected) => {
  expect(areEqual(quantitiesIn(a)[0], quantitiesIn(b)[0])).toBe(expected);
});

describe('a range', () => {
  it.each([
    ['Less than 2 years', '18 months', true],
    ['Less than 2 years', '24 months', false],
    ['6 to 15 years', '9 months', false],
    ['3 months or more', '90 days', true],
    ['10.000 € to 49.999,99 €', '12.500 €', true],
    ['1.000 € to 9.999,99 €', '4500 euros', true],
    ['$50-250k', '$8,000', false],
    ['$250k to $1m', '$600,000', true],
    ['between $5 and $10', '$7', true],
    ['Over $500 and up to $1,000', '$2,000', false],
    ['more than 2 but less than 5 years', '1 year', false],
    ['1 to less than 3 years', '6 months', false],
    ['Years of service: 10+; Days: 30', 'twelve years', true],
    ['Under $500', '3 days', undefined],
  ])('%j holds %j: %s', (clause, question, expected) => expect(fitsQuestion(clause, question)).toBe(expected));

  it('is not a date', () => expect(rangesIn('From 2025-03-14.')).toEqual([]));
});
