import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { afterEach, expect, it, vi } from 'vitest';
import { temporaryFolder as folderOf } from '../../tests/support/folders.ts';
import { lines, pdfFile, picture } from '../core/formats/testing/pdf-file.ts';
import { inspectCommand } from './cli/inspect.ts';
import { readCollection, readDocuments } from './collection.ts';

async function readAt(path: string) {
  const warnings: string[] = [];
  const documents = await readDocuments(path, (message) => warnings.push(message));
  return { files: documents.map(({ file, category }) => `${category}: ${file}`), warnings };
}

afterEach(() => vi.restoreAllMocks());

it('reads a folder, warns of each bad file and says nothing of litter', async () => {
  const folder = folderOf({
    'hr/leave.MD': 'Take leave.',
    'hr/.DS_Store': 'x',
    'Thumbs.db': 'x',
    'bad.pdf': 'x',
    'proviso.json': '{}',
  });
  expect(await readAt(folder)).toEqual({
    files: ['hr: hr/leave.MD'],
    warnings: [expect.stringMatching(/^bad.pdf was not read. It is damaged/)],
  });
});

it.skipIf(process.platform === 'win32')('follows links, but not round in a circle', async () => {
  const folder = folderOf({ 'hr/leave.md': 'Take leave.' });
  symlinkSync(folder, join(folder, 'hr/up'));
  symlinkSync(join(folder, 'hr/leave.md'), join(folder, 'linked.md'));
  symlinkSync(join(folder, 'gone.md'), join(folder, 'broken.md'));
  expect(await readAt(folder)).toEqual({
    files: ['hr: hr/leave.md', 'null: linked.md'],
    warnings: [expect.stringContaining('leads nowhere')],
  });
});

it('treats an archive as the folder that it holds, settings and all', async () => {
  const archive = zipSync({ 'hr/leave.md': strToU8('Take leave.'), 'proviso.json': strToU8('{"title":"Larkspur"}') });
  const path = join(folderOf({ 'all.zip': archive }), 'all.zip');
  expect(await readAt(path)).toEqual({ files: ['hr: hr/leave.md'], warnings: [] });
  expect((await readCollection(path, expect.unreachable)).settings.title).toBe('Larkspur');
});

it('neither reads nor names what is excluded, and tells of a pattern that matches nothing', async () => {
  const folder = folderOf({
    'leave.md': 'Take leave.',
    'Private/bad.pdf': 'x',
    'notes/a.md': 'A note.',
    'notes/kept.md': 'Keep this.',
    'PROVISO.JSON': JSON.stringify({ exclude: ['private/', './notes/*', '!kept.md', 'pya.md'] }),
  });
  expect(await readAt(folder)).toEqual({
    files: ['null: leave.md', 'notes: notes/kept.md'],
    warnings: [expect.stringContaining('"pya.md" under "exclude"')],
  });
});

it('stops at faulty settings, wherever they lie', async () => {
  const folder = folderOf({ 'hr/leave.md': 'Take leave.', 'hr/proviso.json': '{"exlude": ["leave.md"]}' });
  await expect(readAt(folder)).rejects.toThrow('hr/proviso.json: proviso.json has the unknown key "exlude"');
});

it('passes over a site that was published inside the folder', async () => {
  const folder = folderOf({ 'leave.md': 'Take leave.', 'ask/proviso-site.json': '{}', 'ask/licences.txt': 'MIT.' });
  expect(await readAt(folder)).toEqual({ files: ['null: leave.md'], warnings: [] });
});

it('fails only when nothing can be read', async () => {
  const folder = folderOf({ 'empty.md': '' });
  await expect(readAt(folder)).rejects.toThrow('No document could be read');
  await expect(readAt(join(folder, 'missing'))).rejects.toThrow('There is no file or folder');
});

it('inspect prints the metadata, warnings, and chunks with their pages', async () => {
  const pages = [
    lines(72, 90, ['Leave Policy'], { size: 20 }) + lines(72, 120, ['Owner: People Team']),
    picture(612, 792),
    lines(72, 90, ['Sick leave'], { size: 14 }) + lines(72, 120, ['Call before ten.']),
  ];
  const written = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  expect(await inspectCommand.run([join(folderOf({ 'a.pdf': pdfFile(pages) }), 'a.pdf'), '--json'])).toBe(0);
  expect(JSON.parse(written.mock.calls.join(''))).toMatchObject({
    ...{ title: 'Leave Policy', documentId: null, category: null, owner: 'People Team', effectiveDate: null },
    warnings: [expect.stringContaining('page 2 could not be read')],
    chunks: [
      { headings: [], text: 'Owner: People Team', page: 1 },
      { headings: ['Sick leave'], text: 'Call before ten.', page: 3 },
    ],
  });
});
