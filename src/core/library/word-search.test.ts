import { expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { Versions } from '../versions/versions.ts';
import { searchWords, type SearchScope } from './word-search.ts';

const travel = (date: string, rate: string): string =>
  `---\ntitle: Travel Policy\neffective_date: ${date}\n---\n\n## Driving\n\nPark with care. Mileage is paid at ${rate} a mile.\n`;
const FILES = {
  'travel-old.md': travel('2019-01-01', '$0.45'),
  'travel.md': travel('2022-01-01', '$0.60'),
  'leave.md':
    '# Leave\n\n## Holidays\n\nYou have 25 days a year.\n\n## Gifts\n\nYou may not accept:\n\n- cash\n- café vouchers\n\n## Other rules\n\nOther policies apply for 250 hours.\n\nタクシーは承認を得る。\n',
};
const versions = new Versions(
  Object.entries(FILES).map(([file, text]) => parseMarkdown(file, text)),
  {},
);

/** With the words that it marks in brackets. */
const found = (text: string, scope?: SearchScope) =>
  searchWords(versions, text, scope).map(({ runs }) => runs.map((run, at) => (at % 2 ? `[${run}]` : run)).join(''));

it.each([
  ['What is the mileage rate?', ['[Mileage] is paid at $0.60 a mile.']],
  ['milea', ['[Mileage] is paid at $0.60 a mile.']],
  ['milea ', []],
  ['parking', ['[Park] with care.']],
  ['holiday', ['You have 25 days a year.']],
  ['25', ['You have [25] days a year.']],
  ['cafe', ['You may not accept: … [café] vouchers']],
  ['other policy', ['[Other] [policies] apply for 250 hours.']],
  ['タクシー', ['[タクシーは承認を得る]。']],
  ['what is the', []],
  ['(.*[ \\', []],
])('%s', (text, shown) => {
  expect(found(text)).toEqual(shown);
});

it('keeps to the chosen day and files, and points at the clause', () => {
  expect(found('mileage', { asOf: '2020-06-01' })).toEqual(['[Mileage] is paid at $0.45 a mile.']);
  expect(found('mileage', { files: ['leave.md'] })).toEqual([]);
  const [{ file, section, span }] = searchWords(versions, 'days');
  expect([file, section, FILES['leave.md'].slice(span.start, span.end)]).toEqual([
    'leave.md',
    'Holidays',
    'You have 25 days a year.',
  ]);
});
