import { expect, test } from 'vitest';
import { holds } from './wording.ts';

test.each([
  ['Claim within 30 days.', '30 DAYS'],
  ['Claim within 30\u00a0days.', ' 30  days '],
  ['Claim within 30 days.', '30 day'],
  ['The limit is $50.', '$50'],
  ['The limit is $50, with tax.', '50'],
  ['The limit is $50.00 a day.', '$50'],
  ['The limit is USD50.', '50'],
  ['Your manager’s approval', "manager's approval"],
  ['Open 9–5 (weekdays)', '9-5 (weekdays)'],
])('%j holds %j', (text, wording) => expect(holds(text, wording)).toBe(true));

test.each([
  ['You have 25 days.', '5 days'],
  ['You have 1.5 days.', '5 days'],
  ['The limit is $500.', '$50'],
  ['The limit is $50,000.', '$50'],
  ['The limit is $50.75.', '$50'],
  ['The leave is unpaid.', 'paid'],
  ['You cannot claim.', 'You can'],
  ['You can’t claim.', 'You can'],
  ['The rate is 0168.', '0.68'],
])('%j does not hold %j', (text, wording) => expect(holds(text, wording)).toBe(false));
