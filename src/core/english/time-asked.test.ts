import { expect, it } from 'vitest';
import { timeAskedAbout } from './time-asked.ts';

it.each([
  ['What was the rate in 2024?', '2024-01-01', '2024-12-31'],
  ['What is the 2025 mileage rate?', '2025-01-01', '2025-12-31'],
  ['hotel limit FY2023', '2023-01-01', '2023-12-31'],
  ['What was the deadline as of February 2024?', '2024-02-01', '2024-02-29'],
  ['What applied on 14th March 2023?', '2023-03-14', '2023-03-14'],
  ['What applied on March 14, 2023?', '2023-03-14', '2023-03-14'],
  ['limit as at 2023-03-14', '2023-03-14', '2023-03-14'],
  ['What applied on 03/04/2023?', '2023-03-04', '2023-04-03'],
  ['I joined in 2019. What was the budget in 2022?', '2022-01-01', '2022-12-31'],
])('%j asks about %s to %s', (question, from, to) => {
  expect(timeAskedAbout(question)).toMatchObject({ from, to });
});

it.each([
  'I joined in 2019, how much leave do I get?',
  "I've worked here since March 2021. Do I get a sabbatical?",
  'My laptop is from 2020, can I have a new one?',
  'My last sabbatical was in 2021, when is my next?',
  'Can I carry leave into 2027?',
  'Who approves $2000?',
  'Can I spend 2000 on a desk?',
  'Is 2024 hours a full year?',
  'Do we follow ISO 27001:2013 and the Equality Act 2010?',
  'What changed between 2023 and 2024?',
  'What applied on 31 February 2023?',
])('%j asks about no time', (question) => {
  expect(timeAskedAbout(question)).toBeUndefined();
});
