import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { writePack } from '../../src/core/packs/pack.ts';
import { modelsFolder } from '../../src/node/folders.ts';
import { ensureModels } from '../../src/node/models/setup.ts';
import { makePack } from '../../src/node/site/make-pack.ts';
import { folderOf, HANDBOOK, MILEAGE, OFF_TOPIC, proviso, SICK_LEAVE } from './handbook.ts';

const docs = folderOf({ ...HANDBOOK, 'broken.pdf': 'Not a PDF\0', 'empty.md': '' });
const old = folderOf({
  ...HANDBOOK,
  'finance/travel-2024.md': HANDBOOK['finance/travel-2024.md'].replace('0.60', '0.52'),
});
const csv = `\uFEFFQuestion;Must say;Must refuse\r\n${MILEAGE};$0.60;\r\n${SICK_LEAVE};12 days;\r\n${OFF_TOPIC};;TRUE\r\n`;
const files = folderOf({ 'questions.csv': Buffer.from(csv, 'utf16le') });
// As on a machine with no network: the models in a named folder, an empty cache, and no usable host.
const env = { PROVISO_MODELS: modelsFolder(), PROVISO_CACHE: join(files, 'cache'), HF_ENDPOINT: 'nowhere' };

const jsonLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

beforeAll(() => ensureModels());

test('ask prints the clause in force on the day with its source, and warns apart of a file it could not read', async () => {
  const { status, stdout, stderr } = await proviso(['ask', MILEAGE, '--docs', docs, '--as-of', '2021-06-01'], { env });
  expect(status).toBe(0);
  expect(stdout).toMatch(/\$0\.45 per mile\.\n\[1\] Travel Policy > Mileage .*finance\/travel-2020\.md/);
  expect(stderr).toMatch(/^broken\.pdf was not read\..*\nempty\.md was not read\..*\n$/);
});

test('a batch gives one result a line, and goes on after a bad one', async () => {
  const input = [
    JSON.stringify({ id: 'a', question: MILEAGE }),
    'not JSON',
    '',
    JSON.stringify({ id: 4, question: MILEAGE, history: 'wrong' }),
    JSON.stringify({ id: 'e', question: OFF_TOPIC }),
    JSON.stringify({ id: 'f', question: MILEAGE, asOf: '2021-06-01' }),
  ].join('\r\n');
  const { status, stdout, stderr } = await proviso(['ask', '--docs', docs, '--batch', '-'], { env, input });
  expect(status).toBe(0);
  expect(stderr).toContain('2 lines failed, from line 2.');
  expect(jsonLines(stdout)).toMatchObject([
    { id: 'a', status: 'answered', citations: [{ file: 'finance/travel-2024.md', section: 'Mileage' }], prose: null },
    { id: null, status: 'failed', error: expect.stringContaining('Line 2') },
    { id: 4, status: 'failed', error: expect.stringContaining('Line 4') },
    { id: 'e', status: 'refused', citations: [], answer: expect.stringMatching(/read: broken\.pdf\.$/m) },
    { id: 'f', citations: [{ file: 'finance/travel-2020.md' }] },
  ]);
});

test('with no question, ask holds a conversation', async () => {
  const input = `${MILEAGE}\nHow much is it?\n`;
  const { status, stdout } = await proviso(['ask', '--docs', docs, '--json'], { env, input });
  const answered = { answer: expect.stringContaining('$0.60') };
  expect(jsonLines(stdout)).toMatchObject([answered, answered]);
  expect(status).toBe(0);
});

test('a pack answers with its own vectors', async () => {
  const [pack, cache] = [join(files, 'release.proviso'), join(files, 'unused')];
  writeFileSync(pack, writePack(await makePack(docs)));
  const { stdout } = await proviso(['ask', MILEAGE, '--docs', pack], { env: { ...env, PROVISO_CACHE: cache } });
  expect(stdout).toContain('$0.60');
  expect(existsSync(cache)).toBe(false);
});

test('--llm adds what a model server writes', async () => {
  const content = 'Mileage in your own car is reimbursed at $0.60 per mile [1].';
  const event = JSON.stringify({ choices: [{ delta: { content }, finish_reason: 'stop' }] });
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/event-stream').end(`data: ${event}\n\ndata: [DONE]\n\n`),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const llm = ['--llm', `http://127.0.0.1:${server.address().port}/v1`, '--llm-model', 'scripted'];
  const { stdout } = await proviso(['ask', MILEAGE, '--docs', docs, '--json', ...llm], { env });
  expect(JSON.parse(stdout)).toMatchObject({ prose: content, writing: { model: 'scripted' } });
});

test('check passes a release and lists what changed', async () => {
  const args = ['check', '--docs', docs, '--against', old, '--questions', join(files, 'questions.csv'), '--json'];
  const { status, stdout } = await proviso(args, { env });
  expect(JSON.parse(stdout)).toMatchObject({
    passed: [{ line: 2 }, { line: 3 }, { line: 4, status: 'refused' }],
    failed: [],
    changed: [{ question: MILEAGE, before: { answer: expect.stringContaining('$0.52') } }],
  });
  expect(status).toBe(0);
});

test('check exits 1 on a wrong answer, and shows the two releases side by side', async () => {
  const args = ['check', '--docs', old, '--against', docs, '--questions', join(files, 'questions.csv')];
  const { status, stdout } = await proviso(args, { env });
  expect(stdout).toContain('The answer does not say "$0.60"');
  expect(stdout).toMatch(/\$0\.60.* \| .*\$0\.52/);
  expect(stdout).toMatch(/2 passed, 1 failed, 1 changed\.\n$/);
  expect(status).toBe(1);
});
