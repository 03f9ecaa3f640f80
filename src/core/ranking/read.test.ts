import { expect, it } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../tests/support/fake-models.ts';
import { ask } from '../answers/ask.ts';
import { toResult } from '../answers/result.ts';

const QUESTION = 'What is the hotel limit?';

/** Reads a chunk as if its first clause were a little the best, and a clause alone as the fake grader does. */
function swayedModels(passages = []) {
  const read = async (query, passage) => {
    passages.push(passage);
    if (passage.clauses.length < 3) return fakeModels.reranker.read(query, passage);
    return { logit: 6, clauseLogits: passage.clauses.map((_, at) => (at ? 5 : 6.5)) };
  };
  return { ...fakeModels, reranker: { read } };
}

it('lets the clause that answers by itself overtake one that only stands near it', async () => {
  const library = await fakeLibrary({
    'a.md': '# Travel\n\nBook a hotel early. The hotel limit is fixed. Keep receipts.',
  });
  const leader = async (without) =>
    toResult(await ask(library, swayedModels(), QUESTION, { without })).citations[0].quote;
  expect(await leader(['rereading'])).toBe('Book a hotel early.');
  expect(await leader([])).toBe('The hotel limit is fixed.');
});

it('reads at most two clauses again, each under its headings and its lead-in', async () => {
  const items = ['Rome', 'Oslo', 'Bern', 'Riga', 'Graz', 'Lyon'].map((city) => `- ${city} is $200`);
  const library = await fakeLibrary({ 'a.md': `# Travel\n\n## Hotels\n\nThe limit for:\n\n${items.join('\n')}` });
  const passages = [];
  await ask(library, swayedModels(passages), QUESTION);
  expect(passages.slice(1)).toHaveLength(2);
  expect(passages).toContainEqual({
    heading: 'Travel > Hotels',
    clauses: ['The limit for:', expect.stringMatching(/^\w+ is \$200$/)],
  });
});

it('does not read again a clause that is far behind', async () => {
  const library = await fakeLibrary({ 'a.md': '# Travel\n\nBook early. The hotel limit is $200.' });
  const passages = [];
  await ask(library, swayedModels(passages), QUESTION);
  expect(passages.slice(1).map(({ clauses }) => clauses)).toEqual([['The hotel limit is $200.']]);
});

it.each([
  ['stops at a clear yes', 6, 2],
  ['goes on to its limit while none answers', -20, 8],
])('reading %s', async (_, logit, count) => {
  const files = Array.from({ length: 12 }, (_, at) => [`${at}.md`, `# Travel ${at}\n\nBook a hotel for ${at} days.`]);
  const library = await fakeLibrary({ ...Object.fromEntries(files), 'a.md': '# Travel\n\nThe hotel limit is $90.' });
  let reads = 0;
  const read = async () => (reads++, { logit, clauseLogits: [logit] });
  await ask(library, { ...fakeModels, reranker: { read } }, QUESTION, { without: ['rereading'] });
  expect(reads).toBe(count);
});

it('reads on past a clear yes to every case of the same rule', async () => {
  const cases = ['Spain', 'Italy', 'Kenya'].map((land, at) => `## ${land}\n\nThe hotel limit is $${at + 1}00.`);
  const library = await fakeLibrary({ 'a.md': `# Travel\n\n${cases.join('\n\n')}` });
  expect(toResult(await ask(library, fakeModels, QUESTION)).answer).toMatch(/^(?=.*100)(?=.*200)(?=.*300)/s);
});

it('finds a chunk by the one rare word of a question, among chunks that hold its common ones', async () => {
  const files = Array.from({ length: 20 }, (_, at) => [`${at}.md`, `# Leave ${at}\n\nA day off is booked early.`]);
  const perks = '# Perks\n\nThere is fruit, coffee, a gym, a bicycle, a pension and a day off on your birthday.';
  const library = await fakeLibrary({ ...Object.fromEntries(files), 'perks.md': perks });
  expect(library.rarityOf('birthdai')).toBeGreaterThan(10 * library.rarityOf('dai'));
  const { citations } = toResult(await ask(library, fakeModels, 'Do I get a day off for my birthday?'));
  expect(citations[0].file).toBe('perks.md');
});
