import { expect, test, vi } from 'vitest';
import { blankAnswer, type Answer } from '../../core/answers/types.ts';
import { runGate } from './gate.ts';

function quoting(plain: string, file = 'a.md'): Answer {
  const source = { file, title: 'A', section: '', owner: null, version: null, effectiveDate: null, page: null };
  const lines = [{ role: 'answer', kind: 'sentence', quote: plain, plain, continues: false, depth: 0 }];
  const parts = [{ question: 'A?', confidence: 1, excerpts: [{ source, label: null, lines }] }];
  return { ...blankAnswer('A?', 'answered'), parts } as Answer;
}

const refusal = { ...blankAnswer('A?', 'refused'), closest: quoting('12 days').parts[0]!.excerpts };
const giving = (answer: Answer) => ({ ask: vi.fn(async () => answer) });
const UNJUDGED = { mustSay: [], mustNotSay: [], mustCite: [], mustRefuse: false };
const question = (fields = {}) => ({ line: 1, question: 'A?', history: [], ...UNJUDGED, ...fields });
const problem = async (answer: Answer, fields) =>
  (await runGate(giving(answer), [question(fields)])).failed[0]?.problem;

test('an answer must hold every wording', async () => {
  expect(await problem(quoting('12 days, paid'), { mustSay: ['12 days', 'paid'] })).toBeUndefined();
  expect(await problem(quoting('12 days'), { mustSay: ['12 days', 'paid'] })).toBe('The answer does not say "paid".');
});

test("neither a refusal's closest clause nor an echo of the question counts as saying it", async () => {
  expect(await problem(refusal, { mustSay: ['12 days'] })).toMatch('refused');
  const partial = { ...quoting('Other words'), status: 'partial' } as Answer;
  partial.parts.push({ question: 'Do I get 12 days?', confidence: 0, excerpts: [] });
  expect(await problem(partial, { mustSay: ['12 days'] })).toMatch('does not say');
});

test('a forbidden wording fails wherever it is shown', async () => {
  expect(await problem(quoting('25 days'), { mustNotSay: ['5 days'] })).toBeUndefined();
  expect(await problem(quoting('12 days'), { mustNotSay: ['12 days'] })).toMatch('must not say');
  expect(await problem(refusal, { mustNotSay: ['12 days'], mustRefuse: true })).toMatch('must not say');
});

test('a file must be cited, by its path or the end of it', async () => {
  const answer = quoting('12 days', 'hr/sick-leave.md');
  expect(await problem(answer, { mustCite: ['HR\\sick-leave.md', 'sick-leave.md'] })).toBeUndefined();
  expect(await problem(answer, { mustCite: ['leave.md'] })).toBe('The answer does not cite "leave.md".');
  expect(await problem(refusal, { mustCite: ['a.md'] })).toMatch('refused, but must cite');
});

test('only a whole refusal is a refusal', async () => {
  expect(await problem(refusal, { mustRefuse: true })).toBeUndefined();
  expect(await problem({ ...quoting('x'), status: 'partial' }, { mustRefuse: true })).toMatch('must be refused');
});

test('a failure of the models stops the check, and is not taken for a refusal', async () => {
  const failed = { ...refusal, error: { code: 'models', message: 'Broken.', remedy: 'Mend it.' } } as Answer;
  await expect(runGate(giving(failed), [question({ mustRefuse: true })])).rejects.toThrow('could not be checked');
});

test('another quote or status is a change, and another file name is not', async () => {
  const changes = async (before: Answer, after: Answer) =>
    (await runGate(giving(after), [question()], { against: giving(before) })).changed;
  expect(await changes(quoting('10 days'), quoting('12 days'))).toMatchObject([
    { question: 'A?', before: { answer: '10 days' }, after: { answer: '12 days' } },
  ]);
  expect(await changes(quoting('12 days'), refusal)).toMatchObject([{ after: { status: 'refused' } }]);
  expect(await changes(quoting('12 days'), quoting('12 days', 'b.md'))).toEqual([]);
  expect(await changes(refusal, refusal)).toEqual([]);
});

test("a question's own date overrules the command's", async () => {
  const release = giving(refusal);
  await runGate(release, [question({ asOf: '2020-01-01' }), question()], { asOf: '2021-01-01' });
  expect(release.ask.mock.calls.map(([, { asOf }]) => asOf)).toEqual(['2020-01-01', '2021-01-01']);
});
