// Faults to plant, one at a time, in copies of the sample policies. The sentences were written by a model.
import type { FindingKind } from '../src/core/audit/types.ts';

/** The Remote Work Policy gains these. Each gives another figure for a rule of another policy. */
const COPIED_RULES = [
  'Submit your claim within 60 days of the end of the trip or the date of purchase.',
  'Passwords must be at least 12 characters long.',
  'An itemized receipt is required for any expense over $50.',
  'You may carry up to ten unused PTO days into the next calendar year.',
  'Each employee has a learning budget of $1,500 per calendar year.',
  'Install security updates within two weeks of their release.',
  'Deposits may not exceed 50% of the order value.',
  'Keep quotes, orders and invoices for five years.',
  'You have 10 days of paid sick leave each year.',
  'Business mileage in your own car is reimbursed at $0.55 per mile.',
];

const REWORDED_RULES = [
  'Expense claims must be submitted within 45 days.',
  'Your password needs a minimum of 10 characters.',
  'Receipts are required for expenses over $75.',
  'Gifts from suppliers may be accepted if they are worth no more than $50.',
  'Suspected security incidents must be reported within four hours.',
  'The nightly hotel limit in London is $280.',
  'Unused accounts are disabled after 90 days.',
  'The annual learning budget is $2,000.',
  'Invoices must be kept for ten years.',
  'Visitors have to be registered 48 hours in advance.',
  'Company cards have a limit of $5,000 a month.',
  'Tuition is reimbursed up to $4,000 a year.',
  'We pay 60 cents for every mile that you drive.',
  'Idle computers must go to the lock screen in 15 minutes.',
];

const REFERENCES = [
  'See section 9 for exceptions.',
  'The limits in section 4.7 apply.',
  'Sections 2 and 8.1 also apply to managers.',
  'The steps are in §5.4.',
  'Hotels are covered by section 4.9 of the Travel and Expenses Policy.',
  'See the Leave Policy, section 12.',
  'For pets in the office, see the Animals at Work Policy.',
  'Personal data is handled in accordance with the Data Retention Policy.',
  'The Relocation Policy explains what we pay when you move.',
  'Ergonomic assessments are described in PPL-009.',
  'Fill in the [equipment form](equipment-form.md).',
  'See the [travel rules](../finance/travel.md).',
  'See [allowances](#43-stipends).',
  'See [sabbaticals](leave.md#career-breaks).',
  'The approved countries are listed in Appendix B.',
];

const PLACEHOLDERS = [
  'The allowance for lighting is TBD.',
  'TODO: check this with Legal.',
  'Send questions to [insert email address].',
  'This applies to all employees of [Company Name].',
  'You may claim up to $XX a month for a phone.',
  'Requests are answered within XX days.',
  'Lorem ipsum dolor sit amet.',
  'The scheme opens on <date>.',
  'Ask {{contact_name}} for a desk.',
  'The deadline is to be confirmed.',
];

const REVIEWS = [
  'Next review: 1 March 2024',
  '**Review date:** 2025-06-30',
  'Review due: January 2023',
  'Last reviewed: 2 May 2022\n\nThis policy is reviewed annually.',
];

/** Written after the others, to see how the audit fares on faults that it was not shaped by. */
const SECOND_SET: [FindingKind, string][] = [
  ['conflicting-figures', 'Jury duty is paid in full for up to 10 working days.'],
  ['conflicting-figures', 'An account locks for 15 minutes after six failed sign-in attempts.'],
  ['conflicting-figures', 'Conflicts of interest must be declared within 30 days.'],
  ['conflicting-figures', 'We pay suppliers on standard terms of 60 days from the invoice date.'],
  ['conflicting-figures', 'A purchase order is needed for purchases of $2,000 or more.'],
  ['conflicting-figures', 'Customer meals are capped at $90 per person.'],
  ['conflicting-figures', 'Incident records are retained for five years.'],
  ['conflicting-figures', 'Staff may go to three conferences a year.'],
  ['conflicting-figures', 'Approved claims are paid within 20 business days.'],
  ['conflicting-figures', 'The referral bonus is $1,500.'],
  ['broken-reference', 'Appeals are described in clause 7.2.'],
  ['broken-reference', 'Section 3.4 explains overtime.'],
  ['broken-reference', 'Quotes are collected under section 2.5 of the Purchasing Policy.'],
  ['broken-reference', 'Please read our Social Media Policy first.'],
  ['broken-reference', 'Company cars fall under the Vehicle Fleet Policy (FIN-007).'],
  ['broken-reference', 'The full list is in `approved-countries.xlsx`.'],
  ['broken-reference', 'Use the [checklist](./forms/home%20office.pdf).'],
  ['placeholder', 'The limit is [AMOUNT] a year.'],
  ['placeholder', 'Effective from DD/MM/YYYY.'],
  ['placeholder', 'Owner of this process: TBC'],
  ['placeholder', 'Call us on XXX-XXX-XXXX.'],
  ['placeholder', 'Notice must be given [X] weeks ahead.'],
  ['overdue-review', 'Date of next review: 30 September 2025'],
  ['overdue-review', 'This policy must be reviewed by 1 June 2024.'],
];

export interface PlantedFault {
  group: string;
  kind: FindingKind;
  text: string;
}

const all = (group: string, kind: FindingKind, texts: string[]): PlantedFault[] =>
  texts.map((text) => ({ group, kind, text }));

export const PLANTED_FAULTS: PlantedFault[] = [
  ...all('copied rules', 'conflicting-figures', COPIED_RULES),
  ...all('reworded rules', 'conflicting-figures', REWORDED_RULES),
  ...all('references', 'broken-reference', REFERENCES),
  ...all('placeholders', 'placeholder', PLACEHOLDERS),
  ...all('reviews', 'overdue-review', REVIEWS),
  ...SECOND_SET.map(([kind, text]) => ({ group: 'the second set', kind, text })),
];

/** Sentences that resemble those, and are no fault. */
export const DECOYS = [
  'Passwords must be at least 14 characters long.',
  'Administrator passwords must be at least 20 characters long.',
  'Contractors submit their claims within 60 days of the end of the trip.',
  'Install security updates within one week of their release.',
  'In Germany, keep quotes, orders and invoices for ten years.',
  'For example, a learning budget of $900 per calendar year suits half-time work.',
  'Fuel cards have a monthly limit of $600.',
  'Book international flights at least 28 days before departure.',
  'See section 4.2 above, and section 3.1.2 of the Travel and Expenses Policy.',
  'Your rights under section 80 of the Employment Rights Act are unaffected.',
  'See section 14 of your employment contract.',
  'See the Expenses Policy and [sick leave](leave.md#4-sick-leave).',
  'See the [Privacy Policy](https://example.com/privacy.pdf).',
  'Name the file in the format [your name]-receipt.',
  'Code marked `TODO` is no concern of this policy.',
  'Next review: 1 March 2099',
  'Updated section 9.3 on device files.',
  'Article 6, paragraph 9 allows this.',
  'Complete Section 17 on the claim form.',
  'Files must comply with the Filesystem Hierarchy Standard (FHS), version 3.0.',
  'Hours are in Eastern Standard time.',
  'Follow Standard Operating Procedures at all times.',
  'Losses are covered by the Group Accident Insurance Policy.',
  'Payments are subject to the Acmepay Privacy Policy.',
  'Enter dates as DD/MM/YYYY.',
  'Quote ticket XXX, where XXX is its number.',
  'Airline policy (section 12.1) limits your bags.',
  'Card numbers are masked as XXXX-XXXX.',
  'Mark unknown dates as TBD in the tracker.',
  'Your address is <first name>.<last name>@example.com.',
  'I, [employee name], have received this equipment.',
  '## Revision history\n\nSection 9 was removed. Deposits may not exceed 50% of the order value.',
];
