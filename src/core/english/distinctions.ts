// What sets two questions apart, however alike they read. An embedder puts such pairs close together.
import { countriesIn } from './countries.ts';
import { regionsInText } from './regions.ts';
import { termsOf, wordsOf } from './words.ts';

/** Each list holds cases that a policy treats apart, as patterns over lower-case words. */
const CASES = [
  [
    'vacations?|holidays?(?<!(?:public|bank|national|company) holidays?)|annual leave|pto',
    '(?:public|bank|national|company) holidays?',
    'sick|ill|illness|unwell',
    'bereavement|compassionate|death|die[sd]?',
    'parental|maternity|paternity|mat leave',
    'jury',
    'sabbaticals?',
    'resign\\w*|quit\\w*',
  ],
  ['maternity|mat leave|mothers?|mums?|moms?', 'paternity|fathers?|dads?', 'adopt\\w*', 'grand\\w+'],
  ['employees?|staff', 'contractors?|freelancers?', 'interns?', 'vendors?|suppliers?', 'customers?|clients?'],
  ['internal', 'external'],
  ['at rest', 'in transit'],
  ['minimum|min', 'maximum|max'],
  ['before', 'after'],
  ['first', 'last'],
  ['onboard\\w*', 'offboard\\w*'],
  ['buy|buying', 'sell|selling'],
  ['give|giving', 'accept\\w*|receiv\\w+'],
  ['dental', 'vision', 'life insurance'],
  ['phones?', 'laptops?|computers?'],
  ['hotels?', 'meals?', 'flights?', 'taxis?|cabs?', 'trains?', 'mileage'],
  ['daily', 'weekly', 'monthly', 'quarterly', 'annually|yearly'],
].map((cases) => cases.map((pattern) => new RegExp(`\\b(?:${pattern})\\b`)));

/** The kinds of fact that a question can ask for outright. */
const FACTS = [
  /\b(?:who|whom|whose)\b(?! do i (?:tell|contact|ask))/,
  /^(?:when|how (?:long|soon|often|early|quickly|frequently|far))\b|\bdeadline\b|^how (?:much|many) (?:notice|time)\b/,
  /^how (?:much|many)\b(?! (?:\w+ )?(?:notice|time|hours|days|weeks|months|years|leave|vacation|holiday|pto)\b)/,
  /^(?:how (?:do|can|should) (?:i|we)|how to|where)\b/,
  /^why\b/,
];

/** A question that names one of these is about a special case, which one that names none is not. */
const SPECIAL_CASES = [
  /\b(?:contractors?|freelancers?)\b/,
  /\binterns?\b/,
  /\bpart tim\w+/,
  /\b(?:international\w*|abroad|overseas)\b/,
  /\b(?:unpaid|without pay)\b/,
];

const casesIn = (text: string, cases: readonly RegExp[]): string[] =>
  cases.flatMap((pattern) => (pattern.test(wordsOf(text).join(' ')) ? [pattern.source] : []));

const figuresIn = (text: string): string[] => termsOf(text).filter((term) => /^\d/.test(term));
const placesIn = (text: string): string[] => [...countriesIn(text), ...regionsInText(text)];

/** Whether one question names a town, a product or the like, as in "in London", that the other does not. */
function hasOwnName(ours: string, theirs: string): boolean {
  const names = ours.match(/(?<=\b(?:in|to|from|at|for) (?:the )?)\p{Lu}\p{Ll}+/gu) ?? [];
  return termsOf(names.join(' ')).some((term) => !termsOf(theirs).includes(term));
}

/** Whether two questions name different cases, figures or places, or ask for different kinds of fact. */
export function areSetApart(a: string, b: string): boolean {
  const haveOwn = (find: (text: string) => string[]): boolean[] => {
    const [inA, inB] = [find(a), find(b)];
    return [inA.some((one) => !inB.includes(one)), inB.some((one) => !inA.includes(one))];
  };
  return (
    [...CASES, FACTS].some((cases) => haveOwn((text) => casesIn(text, cases)).every(Boolean)) ||
    haveOwn(figuresIn).every(Boolean) ||
    haveOwn((text) => [...casesIn(text, SPECIAL_CASES), ...placesIn(text)]).some(Boolean) ||
    hasOwnName(a, b) ||
    hasOwnName(b, a)
  );
}
