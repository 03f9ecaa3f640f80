import { strToU8, zipSync, type Zippable } from 'fflate';
import { expect, it } from 'vitest';
import { expandFiles, mayHoldPolicy } from './expand.ts';
import { EMPTY, NO_TEXT } from './faults.ts';

const TEXT = strToU8('Book early. '.repeat(20));
const DIRECTORY_ENTRY = Buffer.from('PK\x01\x02');

async function expand(files: Record<string, Uint8Array>) {
  const results = [];
  for await (const result of expandFiles(
    Object.entries(files).map(([file, bytes]) => ({ file, size: bytes.length, read: () => bytes })),
  )) {
    results.push('failure' in result ? `${result.file}: ${result.failure.message}` : result.file);
  }
  return results;
}

/** An archive whose first entry's record has been altered. */
function tampered(files: Zippable, alter: (record: Buffer) => void) {
  const zip = Buffer.from(zipSync(files));
  alter(zip.subarray(zip.indexOf(DIRECTORY_ENTRY)));
  return zip;
}

it('opens archives, and those inside them, and leaves out litter', async () => {
  const litter = [
    '.DS_Store',
    '__MACOSX/hr/._leave.md',
    'hr/Thumbs.db',
    'hr/~$leave.docx',
    'desktop.ini',
    '.git/config',
    'hr/leave.md~',
  ];
  const littered = Object.fromEntries(litter.map((name) => [name, TEXT]));
  const archive = zipSync({
    ...littered,
    'hr\\leave.md': TEXT,
    'é.md': [TEXT, { level: 0 }],
    'old.ZIP': zipSync({ 'old/a.md': TEXT }),
  });
  expect(await expand({ ...littered, 'all.zip': archive, 'b.md': TEXT })).toEqual([
    'all.zip/hr/leave.md',
    'all.zip/old.ZIP/old/a.md',
    'all.zip/é.md',
    'b.md',
  ]);
});

it('drops the folder that zipping wraps around its files', async () => {
  expect(await expand({ 'all.zip': zipSync({ 'all/hr/a.md': TEXT, 'all/b.md': TEXT }) })).toEqual([
    'all.zip/b.md',
    'all.zip/hr/a.md',
  ]);
});

it('keeps every name inside its archive, and apart from the others', async () => {
  expect(await expand({ 'a.zip': zipSync({ '../../b.md': TEXT, '/b.md': TEXT }) })).toEqual([
    'a.zip/b (2).md',
    'a.zip/b.md',
  ]);
});

it.each([
  ['a wrong checksum', (record: Buffer) => record.writeUInt32LE(1, 16), /damaged/],
  ['more data than it declares', (record: Buffer) => record.writeUInt32LE(5, 24), /damaged/],
  ['a password', (record: Buffer) => record.writeUInt16LE(1, 8), /password/],
  ['an unknown method', (record: Buffer) => record.writeUInt16LE(14, 10), /unusual/],
  ['too many bytes', (record: Buffer) => record.writeUInt32LE(51 * 2 ** 20, 24), /50 MB/],
])('names an entry with %s, and goes on', async (_, alter, message) => {
  expect(await expand({ 'a.zip': tampered({ 'a.md': TEXT, 'b.md': TEXT }, alter) })).toEqual([
    expect.stringMatching(message),
    'a.zip/b.md',
  ]);
});

it('refuses an archive that is damaged, empty, too large or too deep, and goes on', async () => {
  const results = await expand({
    'cut.zip': zipSync({ 'a.md': TEXT }).subarray(0, 40),
    'empty.zip': zipSync({}),
    'large.zip': tampered({ 'a.md': TEXT }, (record) => record.writeUInt32LE(201 * 2 ** 20, 24)),
    'deep.zip': [1, 2, 3].reduce((inner) => zipSync({ 'in.zip': inner }), zipSync({ 'a.md': TEXT })),
    'b.md': TEXT,
  });
  expect(results).toEqual([
    ...[/damaged/, /no files/, /200 MB/, /inside 3 other/].map((message) => expect.stringMatching(message)),
    'b.md',
  ]);
});

it('does not fetch a file that is over the limit', async () => {
  const { value } = await expandFiles([{ file: 'a.pdf', size: 2 ** 30, read: () => expect.unreachable() }]).next();
  expect(value).toMatchObject({ failure: { code: 'limit' } });
});

it.each([
  ['a.md', EMPTY, false],
  ['a.md', NO_TEXT, false],
  ['logo.png', 'It is a picture.', false],
  ['docs/LICENSE', 'Its name has no extension.', false],
  ['Leave', 'Its name has no extension.', true],
  ['a.docx', NO_TEXT, true],
  ['scan 1.jpg', 'It is a picture.', true],
  ['rates.xls', 'It is not supported.', true],
])('knows whether %s (%s) may hold a policy', (file, message, expected) => {
  expect(mayHoldPolicy({ file, failure: { code: 'unreadable', message, remedy: '' } })).toBe(expected);
});
