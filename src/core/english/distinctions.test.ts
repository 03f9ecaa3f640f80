import { expect, it } from 'vitest';
import { areSetApart } from './distinctions.ts';

it.each([
  ['How much holiday do I get?', 'How much sick leave do I get?'],
  ['How much holiday do I get?', 'How much holiday do contractors get?'],
  ['How many days of holiday are there?', 'How many public holidays are there?'],
  ['How long is maternity leave?', 'How long is paternity leave?'],
  ['What is the hotel limit in London?', 'hotel limit in paris'],
  ['How long is parental leave?', 'how long is parental leave in spain'],
  ['Is data encrypted at rest?', 'Is data encrypted in transit?'],
  ['Do you have a SOC 1 report?', 'Do you have a SOC 2 report?'],
  ['How much is the referral award?', 'When is the referral award paid?'],
])('sets "%s" apart from "%s"', (a, b) => {
  expect([areSetApart(a, b), areSetApart(b, a)]).toEqual([true, true]);
});

it.each([
  ['How much holiday do I get?', 'annual leave allowance'],
  ['What is the hotel limit in London?', 'london hotel cap'],
  ['How much notice do I give for parental leave?', 'When must I announce parental leave?'],
  ['Can I sell my shares?', 'Can I transfer my shares to a buyer?'],
])('does not set "%s" apart from "%s"', (a, b) => {
  expect([areSetApart(a, b), areSetApart(b, a)]).toEqual([false, false]);
});
