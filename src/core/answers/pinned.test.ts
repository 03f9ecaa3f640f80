import { expect, it } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../tests/support/fake-models.ts';
import { ask } from './ask.ts';
import { toResult } from './result.ts';

const RULE = 'Each person accrues 25 days a year.';
const leave = (year, rule) =>
  `---\ntitle: Leave\neffective_date: ${year}-01-01\n---\n\n## Time away\n\nRest matters. ${rule}\n\n## Sickness\n\nThe sick leave allowance is 12 days.`;
const FILES = { 'leave.md': leave(2020, RULE), 'travel.md': '# Travel\n\nThe mileage rate is $0.68 per mile.' };
const QUESTION = 'What is my yearly vacation allowance?';
const pins = [{ questions: [QUESTION], file: 'leave.md', quote: RULE }];

const asked = async (question, options = {}, files = FILES) =>
  toResult(await ask(await fakeLibrary(files), fakeModels, question, { pins, ...options }));
const isPinned = async (...args) => (await asked(...args)).answer.includes('Chosen by');

it('answers a rewording with the pinned clause, and says who chose it', async () => {
  expect((await asked(QUESTION, { pins: [] })).status).toBe('refused');
  expect(await asked('yearly holiday allowance vacation allowance')).toMatchObject({
    status: 'answered',
    answer: `${RULE}\n\nChosen by the publisher as the answer to “${QUESTION}”`,
    citations: [{ file: 'leave.md', section: 'Time away', quote: RULE, role: 'answer' }],
  });
  const ownPins = [{ ...pins[0], quote: 'Rest matters.' }];
  expect((await asked(QUESTION, { ownPins })).answer).toMatch(/^Rest matters\.\n\nChosen by you/);
});

it('leaves neighbours, special cases and follow-ups to the search', async () => {
  expect(await isPinned('What is my yearly sick allowance?')).toBe(false);
  expect(await isPinned('What is the yearly vacation allowance for contractors?')).toBe(false);
  expect(await isPinned('and who approves it?', { history: [QUESTION] })).toBe(false);
  expect(await isPinned(QUESTION, { history: [QUESTION] })).toBe(true);
});

it('leaves a look-alike to the passage of its own', async () => {
  const question = 'What is my yearly vacation allowance bonus?';
  expect(await isPinned(question)).toBe(true);
  const files = {
    ...FILES,
    'a.md': '# Vacation\n\nYearly vacation allowance.',
    'b.md': '# Bonus\n\nYearly vacation allowance bonus.',
  };
  expect(await isPinned(question, {}, files)).toBe(false);
});

it('pins one part of a message, and still answers the other', async () => {
  const { answer } = await asked('What is my yearly vacation allowance, and what is the mileage rate?');
  expect(answer).toContain(RULE);
  expect(answer).toContain('$0.68');
});

it('follows its clause into a later version only while the words are the same', async () => {
  const kept = await asked(QUESTION, {}, { ...FILES, 'leave-2024.md': leave(2024, RULE) });
  expect(kept.citations[0].file).toBe('leave-2024.md');
  const changed = { ...FILES, 'leave-2024.md': leave(2024, RULE.replace('25', '28')) };
  expect(await isPinned(QUESTION, {}, changed)).toBe(false);
  expect(await isPinned(QUESTION, { asOf: '2021-01-01' }, changed)).toBe(true);
});

it("keeps to the user's choice of policies, and drops their pin when its clause grows", async () => {
  expect(await isPinned(QUESTION, { files: ['travel.md'] })).toBe(false);
  const grown = { 'leave.md': leave(2020, `In Spain, ${RULE.toLowerCase()}`) };
  expect(await isPinned(QUESTION, { pins: [], ownPins: pins }, grown)).toBe(false);
});
