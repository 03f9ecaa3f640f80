import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { askCommand } from '../../src/node/cli/ask.ts';
import { checkCommand } from '../../src/node/cli/check.ts';
import { diffCommand } from '../../src/node/cli/diff.ts';
import { inspectCommand } from '../../src/node/cli/inspect.ts';
import { mcpCommand } from '../../src/node/cli/mcp.ts';
import { packageVersion } from '../../src/node/folders.ts';
import { folderOf, HANDBOOK, proviso } from './handbook.ts';

const docs = folderOf(HANDBOOK);
const odd = folderOf({ 'a.md': 'Take leave.', 'proviso.json/b': '', 'old.proviso': '' });
const PATHS = { DOCS: docs, FILE: join(odd, 'a.md'), PACK: join(odd, 'old.proviso') };
const missing = join(docs, 'missing');
const COMMANDS = { ask: askCommand, check: checkCommand, diff: diffCommand, inspect: inspectCommand, mcp: mcpCommand };

test('the version and the help go to standard output', async () => {
  expect(await proviso(['--version'])).toEqual({ status: 0, stdout: `${packageVersion()}\n`, stderr: '' });
  expect((await proviso(['--help'])).stdout).toMatch(/proviso ask .*proviso mcp .*PROVISO_MODELS/s);
  expect((await proviso(['check', '--help'])).stdout).toMatch(/--against OLD +The earlier/);
});

test('wrong usage exits 2 and a failure exits 1, each with a remedy and no stack', async () => {
  const usage = await proviso(['frobnicate']);
  expect(usage).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^.*"frobnicate".*ask, .*--help.*\n$/),
  });
  expect((await proviso(['diff', '--jsno'])).stderr).toMatch(/--jsno.* Usage:\n {2}proviso diff OLD NEW \[--json\]\n$/);
  const failure = await proviso(['mcp', '--docs', missing]);
  expect(failure).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(/^.*missing\. Check the path\.\n$/) });
});

test.each([
  ['ask Why?', '--docs is missing'],
  ['ask Why? --docs', '--docs needs a value'],
  ['ask Why? --docs --json', '--docs needs a value'],
  ['ask Why? --docs FILE FILE', 'a.md is a path, not a question'],
  ['ask Why? --docs DOCS --docs DOCS', 'only once'],
  ['ask Why? --docs DOCS --jsno', '--jsno'],
  ['ask  --docs DOCS', 'empty'],
  ['ask Why? --docs DOCS --batch DOCS', 'not both'],
  ['ask Why? --docs DOCS --as-of 2025-02-30', '2025-02-30'],
  ['ask Why? --docs DOCS --strictness harsh', 'harsh'],
  ['ask Why? --docs DOCS --category peeple', 'peeple'],
  ['check --docs DOCS', '--questions is missing'],
  ['check --docs DOCS --questions DOCS --against=', '--against needs a value'],
  ['inspect DOCS', 'several documents'],
  ['diff PACK FILE', 'whole library'],
  ['mcp DOCS', 'does not belong'],
])('"%s" is wrong usage', async (line, cause) => {
  const [name, ...args] = line.split(' ').map((word) => PATHS[word] ?? word);
  await expect(COMMANDS[name].run(args)).rejects.toMatchObject({
    code: 'usage',
    message: expect.stringContaining(cause),
  });
});

test('a question past the limit, or a missing batch file, fails before any document is read', async () => {
  await expect(askCommand.run(['a'.repeat(2001), '--docs', missing])).rejects.toThrow('2,000 characters');
  await expect(askCommand.run(['--batch', `${missing}.jsonl`, '--docs', missing])).rejects.toThrow('missing.jsonl');
});

test.each([
  [['--docs', 'no-such-folder'], { remedy: expect.stringContaining(process.cwd()) }],
  [['--docs', '~/policies'], { remedy: expect.stringContaining('home folder') }],
  [['--docs', 'https://policies.invalid/'], { remedy: expect.stringContaining('download') }],
  [['--docs', docs, '--batch', docs], { message: expect.stringContaining('is a folder') }],
  [['--docs', odd], { message: expect.stringContaining('proviso.json') }],
])('a path that cannot be opened is explained (%#)', async (args, failure) => {
  await expect(askCommand.run(args)).rejects.toMatchObject({ code: 'unreadable', ...failure });
});

test('a flag that npm took is not passed over', async () => {
  vi.stubEnv('npm_command', 'run').stubEnv('npm_config_as_of', '2021-06-01');
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(askCommand.run(['Why?', '--docs', docs])).rejects.toThrow('npm kept --as-of');
});
