import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { parseMarkdown } from '../../core/formats/build-document.ts';
import { hashOf } from '../../core/hash.ts';
import { NO_SETTINGS } from '../../core/library/settings.ts';
import { toIndexed } from '../../core/packs/indexed-document.ts';
import { writePack } from '../../core/packs/pack.ts';
import { auditCommand } from './audit.ts';
import { printJson } from './terminal.ts';

vi.mock('./terminal.ts');

const travel = (days) => `# Travel\n\nBook every trip through the portal. Submit your claim within ${days} days.`;
let folder;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'proviso-audit-'));
});
afterEach(() => rm(folder, { recursive: true }));

async function run(docs, ...flags) {
  const status = await auditCommand.run(['--docs', docs, '--json', ...flags]);
  return { status, kinds: vi.mocked(printJson).mock.lastCall[0].findings.map(({ kind }) => kind) };
}

it('fails on findings only when strict, and heeds the settings file', async () => {
  await writeFile(join(folder, 'a.md'), travel(30));
  await writeFile(join(folder, 'b.md'), travel(45));
  expect(await run(folder)).toEqual({ status: 0, kinds: ['unordered-versions'] });
  expect(await run(folder, '--strict')).toEqual({ status: 1, kinds: ['unordered-versions'] });

  await writeFile(join(folder, 'proviso.json'), JSON.stringify({ documents: { 'b.md': { supersedes: ['a.md'] } } }));
  expect(await run(folder, '--strict')).toEqual({ status: 0, kinds: [] });
});

it('audits a pack', async () => {
  const original = new TextEncoder().encode(travel('XX'));
  const entry = { document: parseMarkdown('a.md', travel('XX')), vectors: new Float32Array() };
  const documents = [{ ...toIndexed(entry, hashOf(original)), original }];
  const pack = writePack({
    createdAt: '2025-01-01T00:00:00.000Z',
    settings: NO_SETTINGS,
    unreadFiles: ['scan.pdf'],
    documents,
  });
  await writeFile(join(folder, 'library.proviso'), pack);
  expect((await run(join(folder, 'library.proviso'))).kinds).toEqual(['placeholder', 'unread']);
});
