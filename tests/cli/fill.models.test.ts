import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { askCommand } from '../../src/node/cli/ask.ts';
import { fillCommand } from '../../src/node/cli/fill.ts';
import { folderOf, HANDBOOK, OFF_TOPIC, proviso, SICK_LEAVE } from './handbook.ts';

const SENT = `Supplier review;\nID;Question\n1;${SICK_LEAVE} If yes, please describe.\n2;${OFF_TOPIC}\n`;
// The questionnaire lies among the policies, as it often will.
const docs = folderOf({ ...HANDBOOK, 'sent.csv': SENT });
const work = folderOf({ 'torn.csv': `Ours,Theirs\n${OFF_TOPIC},${SICK_LEAVE}\n`, 'reviewed.csv': 'Hours of work' });
const [sent, torn] = [join(docs, 'sent.csv'), join(work, 'torn.csv')];
const env = { PROVISO_CACHE: folderOf({}) };

test('fills a copy of the questionnaire, which is no evidence for itself', async () => {
  const out = join(work, 'filled.csv');
  const { status, stdout } = await proviso(['fill', sent, '--docs', docs, '--out', out], { env });
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining('1 found, 0 check, 1 not found') });
  const [, header, leave, capital] = parse(readFileSync(out), { delimiter: ';', bom: true });
  expect(header).toEqual(['ID', 'Question', 'Proviso clause', 'Proviso source', 'Proviso state', 'Proviso notes']);
  expect(leave.slice(2, 5)).toEqual([
    expect.stringContaining('12 days'),
    expect.stringContaining('Sick Leave'),
    'found',
  ]);
  expect(capital).toEqual(['2', OFF_TOPIC, '', '', 'not found', '']);
  expect(readFileSync(sent, 'utf8')).toBe(SENT);
});

test('takes the column that is named', async () => {
  const out = join(work, 'named.csv');
  await proviso(['fill', torn, '--docs', docs, '--out', out, '--column', 'theirs'], { env });
  expect(readFileSync(out, 'utf8')).toContain('12 days');
});

test.each([
  [[sent, '--out', sent, '--force'], 'never overwritten'],
  [[sent, '--out', join(work, 'reviewed.csv')], 'exists'],
  [[sent, '--out', join(work, 'new.xlsx')], 'format it came in'],
  [[sent, '--out', join(work, 'missing/new.csv')], 'no file or folder'],
  [[torn, '--out', join(work, 'new.csv')], 'Which column'],
  [[torn, '--out', join(work, 'new.csv'), '--column', 'Z'], 'No column "Z"'],
])('stops before any policy is read (%#)', async (args, message) => {
  await expect(fillCommand.run([...args, '--docs', join(work, 'missing')])).rejects.toThrow(message);
});

test('a batch that is a spreadsheet names fill, and one with no readable line fails', async () => {
  await expect(askCommand.run(['--docs', docs, '--batch', sent])).rejects.toMatchObject({
    code: 'unreadable',
    remedy: expect.stringContaining('proviso fill'),
  });
  const { status, stderr } = await proviso(['ask', '--docs', docs, '--batch', '-'], { env, input: SENT });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('proviso fill') });
});
