import { join } from 'node:path';
import { expect, test } from 'vitest';
import { askCommand } from '../../src/node/cli/ask.ts';
import { checkCommand } from '../../src/node/cli/check.ts';
import { mcpCommand } from '../../src/node/cli/mcp.ts';
import { packageVersion } from '../../src/node/folders.ts';
import { folderOf, HANDBOOK, proviso } from './handbook.ts';

const docs = folderOf(HANDBOOK);
const missing = join(docs, 'missing');
const COMMANDS = { ask: askCommand, check: checkCommand, mcp: mcpCommand };

test('the version and the help go to standard output', async () => {
  expect(await proviso(['--version'])).toEqual({ status: 0, stdout: `${packageVersion()}\n`, stderr: '' });
  expect((await proviso(['--help'])).stdout).toMatch(/proviso ask .*proviso mcp .*PROVISO_MODELS/s);
  expect((await proviso(['check', '--help'])).stdout).toMatch(/--against OLD +The earlier/);
});

test('wrong usage exits 2 and a failure exits 1, each with a remedy and no stack', async () => {
  const usage = await proviso(['frobnicate']);
  expect(usage).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/^.*"frobnicate".*--help.*\n$/) });
  const failure = await proviso(['mcp', '--docs', missing]);
  expect(failure).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(/^.*missing\. Check the path\.\n$/) });
});

test.each([
  ['ask Why?', '--docs is missing'],
  ['ask Why? --docs', '--docs'],
  ['ask Why? --docs DOCS --docs DOCS', 'only once'],
  ['ask Why? --docs DOCS --jsno', '--jsno'],
  ['ask  --docs DOCS', 'empty'],
  ['ask Why? --docs DOCS --batch DOCS', 'not both'],
  ['ask Why? --docs DOCS --as-of 2025-02-30', '2025-02-30'],
  ['ask Why? --docs DOCS --strictness harsh', 'harsh'],
  ['ask Why? --docs DOCS --category peeple', 'peeple'],
  ['check --docs DOCS', '--questions is missing'],
  ['check --docs DOCS --questions DOCS --against=', '--against'],
  ['mcp DOCS', 'does not belong'],
])('"%s" is wrong usage', async (line, cause) => {
  const [name, ...args] = line.split(' ').map((word) => (word === 'DOCS' ? docs : word));
  await expect(COMMANDS[name].run(args)).rejects.toMatchObject({
    code: 'usage',
    message: expect.stringContaining(cause),
  });
});

test('a question past the limit, or a missing batch file, fails before any document is read', async () => {
  await expect(askCommand.run(['a'.repeat(2001), '--docs', missing])).rejects.toThrow('2,000 characters');
  await expect(askCommand.run(['--batch', `${missing}.jsonl`, '--docs', missing])).rejects.toThrow('missing.jsonl');
});
