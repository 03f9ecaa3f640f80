import { expect, it } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../tests/support/fake-models.ts';
import { ask } from './ask.ts';
import { toResult } from './result.ts';

const QUESTION = 'What is the gym subsidy?';
const gym = (dollars, lines = '') => `# Gym Policy\n\n${lines}\n\n## Amount\n\nThe gym subsidy is $${dollars} a month.`;
const HISTORY = { 'a.md': gym(40, 'Effective: 2022-01-01'), 'b.md': gym(50, 'Effective: 2023-07-01') };

const asked = async (files, question = QUESTION, options = {}) =>
  toResult(await ask(await fakeLibrary(files), fakeModels, question, options));
const amountsIn = ({ answer }) => answer.match(/\$\d+/g)?.sort() ?? [];

it('says that a policy was withdrawn, and quotes no version of it', async () => {
  const files = {
    ...HISTORY,
    'c.md': gym(60, 'Effective: 2024-01-01\n\nStatus: Withdrawn'),
    'd.md': 'Racks are free.',
  };
  const result = await asked(files);
  expect(result).toMatchObject({ status: 'refused', answer: expect.stringContaining('"Gym Policy" was withdrawn') });
  expect(JSON.stringify(result)).not.toMatch(/\$\d/);
});

it('answers for the year in the question, with both wordings if the rule changed in it', async () => {
  expect(amountsIn(await asked(HISTORY, 'What amount was the gym subsidy a month in 2022?'))).toEqual(['$40']);
  const changed = await asked(HISTORY, 'What amount was the gym subsidy a month in 2023?');
  expect(amountsIn(changed)).toEqual(['$40', '$50']);
  expect(changed.answer).toContain('The rule changed');
});

it('shows the earlier version too, on a past day on which an undated one may not have applied', async () => {
  const library = await fakeLibrary({ 'a.md': HISTORY['a.md'], 'b.md': gym(50) });
  library.correct({ 'b.md': { supersedes: ['a.md'] } });
  expect(amountsIn(toResult(await ask(library, fakeModels, QUESTION)))).toEqual(['$50']);
  expect(amountsIn(toResult(await ask(library, fakeModels, QUESTION, { asOf: '2022-06-01' })))).toEqual(['$40', '$50']);
});

it('says that a newer file could not be read', async () => {
  expect((await asked(HISTORY, QUESTION, { unreadFiles: ['gym-2026.pdf'] })).answer).toMatch(/\$50[^]*gym-2026\.pdf/);
});

it('quotes each of two policies that disagree, once', async () => {
  const result = await asked({ 'a.md': gym(40), 'b.md': '# Perks\n\n## Gym\n\nThe gym subsidy is $50 a month.' });
  expect(amountsIn(result)).toEqual(['$40', '$50']);
  expect(result.conflicts).toHaveLength(1);
});
