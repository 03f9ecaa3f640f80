import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { packageRoot } from '../../src/node/folders.ts';
import { startScriptedServer } from '../../tests/support/test-model/scripted-server.ts';
import { readQuestions } from '../questions.ts';
import { wantsWriting } from './evaluate.ts';

const folder = mkdtempSync(join(tmpdir(), 'proviso-writing-'));
const [docs, questions, saved] = ['leave.md', 'questions.jsonl', 'saved.jsonl'].map((name) => join(folder, name)) as [
  string,
  string,
  string,
];
writeFileSync(docs, '# Leave\n\nYou get 25 days of paid leave a year. Unused leave expires in March.\n');

const server = await startScriptedServer();
server.script = ({ messages: [system, user] }) => {
  const asks = (words: string) => system!.content.includes(words);
  if (asks('an employee might ask'))
    return '{"question": "How many days of paid leave do I get?", "answer": "25 days"}';
  if (asks('three questions')) return '{"questions": ["How many days of paid leave do I get?"]}';
  if (asks('follow from')) return JSON.stringify({ follows: user!.content.includes('25 days') ? 'yes' : 'no' });
  return 'You get 25 days of paid leave [1]. You get 40 days of paid leave [1].';
};
afterAll(() => (rmSync(folder, { recursive: true }), server.close()));

async function evaluate(...args: string[]) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['scripts/run.js', 'eval/main.ts', '--docs', docs, '--json', ...args],
    { cwd: packageRoot() },
  );
  return stdout && JSON.parse(stdout);
}

test('drafts questions, scores written answers, and scores them again with a judge and no writer', async () => {
  await evaluate('--llm', server.url, '--draft', '1', '--out', questions);
  expect(readQuestions(questions)).toMatchObject([{ facts: [{ file: 'leave.md', says: ['25 days'] }] }]);

  const first = await evaluate('--llm', server.url, '--questions', questions, '--out', saved, '--ablate');
  expect(Object.keys(first.answers)).toEqual(['quotes only', 'written']);
  expect(first.prose.written).toMatchObject({
    sentencesShown: { value: 50 },
    grounded: { value: 100 },
    statesFacts: { value: 100 },
  });

  server.requests.length = 0;
  const again = await evaluate('--rescore', saved, '--judge', server.url);
  expect(again).toMatchObject(first);
  expect(again.prose.written).toMatchObject({
    faithfulness: { value: 100 },
    answerRelevancy: { value: 100 },
    answerCorrectness: { value: 100 },
    noiseSensitivity: { value: 0 },
  });
  expect(server.requests.filter(({ grammar }) => grammar)).toEqual([]);
});

test.each([{ judge: 'x' }, { llm: 'x', rescore: 'y' }, { llm: 'x', draft: 'some' }, { llm: 'x', check: true }])(
  '%j is wrong usage',
  (flags) => {
    expect(() => wantsWriting(flags)).toThrow(expect.objectContaining({ code: 'usage' }));
  },
);
