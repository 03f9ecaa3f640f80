import { expect, test } from 'vitest';
import { blindEmbedder, excerptFrom } from '../test-evidence.ts';
import { checkClaim } from './check.ts';

const POLICY = excerptFrom(`Claims are due within thirty (30) days of the trip. Wine is not reimbursed.
Gifts over $1,500 need the approval of the Finance Director. You may book a taxi after 22:00.
Carried leave expires on 2027-03-31. Send receipts to pay@example.com. You need not print them.

| City | Nightly limit |
|---|---|
| Oslo | €200 |
| Lima | €120 |`);

const check = (claim: string, question = 'What are the rules?') =>
  checkClaim(claim, [POLICY], { question }, blindEmbedder);

test.each([
  'You must submit claims within 30 days of the trip.',
  'You cannot claim wine.',
  'You cannot accept a gift over 1500 dollars without the approval of the Finance Director.',
  'Carried leave expires on March 31st, 2027.',
  'The nightly limit in Lima is EUR 120.',
  'Printing them is optional.',
])('passes "%s"', async (claim) => expect(await check(claim)).toBeUndefined());

test.each([
  ['Claims are due within 60 days of the trip.', 'figure'],
  ['Claims are due within 30 weeks of the trip.', 'figure'],
  ['Claims are due within 30 business days of the trip.', 'figure'],
  ['Gifts under $1,500 need the approval of the Finance Director.', 'figure'],
  ['Carried leave expires on 31 May 2027.', 'figure'],
  ['The nightly limit in Lima is €200.', 'figure'],
  ['The nightly limit in Lima is $120.', 'figure'],
  ['The nightly limit in Quito is €120.', 'name'],
  ['Send receipts to hr@example.com.', 'name'],
  ['Gifts over $1,500 need the approval of your manager.', 'name'],
  ['Wine is reimbursed.', 'reversed'],
  ['Yes, you can claim for wine.', 'reversed'],
  ['Yes, wine is not reimbursed.', 'reversed'],
  ['You must book a taxi after 22:00.', 'reversed'],
  ['You must print them.', 'reversed'],
  ['You may book a limousine after 22:00.', 'unsupported'],
  ['You may book a taxi before 22:00.', 'unsupported'],
  ['Staff get a free gym membership.', 'unsupported'],
  ['The passages do not answer these questions.', 'unsupported'],
  ['When I book a taxi.', 'unsupported'],
  ['The answer is yes, wine is not reimbursed.', 'reversed'],
  ['Is wine not reimbursed?', 'unsupported'],
])('withholds "%s" for its %s', async (claim, flaw) => expect(await check(claim)).toBe(flaw));

test('the asker’s figure may be refused, but not granted or passed off as the rule', async () => {
  const question = 'Can I claim after 45 days?';
  expect(
    await check('No, you cannot claim after 45 days, because claims are due within 30 days.', question),
  ).toBeUndefined();
  expect(await check('Claims are due within 45 days of the trip.', question)).toBe('figure');
  expect(await check('Yes, claims are due within 30 days of the trip.', question)).toBe('reversed');
});

test('the question is no evidence for what it asks about', async () => {
  expect(await check('You may book a helicopter after 22:00.', 'Can I book a helicopter?')).toBe('unsupported');
});
