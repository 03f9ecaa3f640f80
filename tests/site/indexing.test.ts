import { zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { removeDocuments } from '../../src/browser/library/changes.ts';
import { stopped } from '../../src/browser/workers/remote.ts';
import { NO_SETTINGS } from '../../src/core/library/settings.ts';
import { writePack } from '../../src/core/packs/pack.ts';
import { fakeModels } from '../support/fake-models.ts';
import { openFakeTab } from './fake-tab.ts';

const leave = (days: number): string =>
  `# Leave\n\n## Holiday\n\nYou have ${days} days of holiday.\n\n## Sickness\n\nTell your manager by nine.\n\n## Jury service\n\nIt is paid in full.\n`;

test('a file with one paragraph changed embeds that paragraph alone, and a reload embeds nothing', async ({ task }) => {
  const first = await openFakeTab(task.id);
  expect(await first.add({ 'leave.md': leave(25) })).toMatchObject({ added: ['leave.md'], embeddedChunks: 3 });

  const tab = await openFakeTab(task.id);
  expect(await tab.add({ 'leave.md': leave(25) })).toMatchObject({ added: [], unchanged: ['leave.md'] });
  await tab.add({ 'leave.md': leave(28) }, 'replace');
  await tab.add({ 'copy/leave.md': leave(28) });
  expect(tab.embedded).toEqual(['Leave > Holiday. You have 28 days of holiday.']);
  expect((await openFakeTab(task.id)).texts()).toEqual({ 'leave.md': leave(28), 'copy/leave.md': leave(28) });
});

test('a replacement that cannot be read or stored leaves the old document whole, and stops no other file', async ({
  task,
}) => {
  const tab = await openFakeTab(task.id);
  await tab.add({ 'leave.md': leave(25) });
  const report = await tab.add({ 'leave.md': '', 'other.md': 'Other text.' });
  expect(report).toMatchObject({ added: ['other.md'], failed: [{ file: 'leave.md' }] });

  const { put } = IDBObjectStore.prototype;
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (this: IDBObjectStore, ...args) {
    if (this.name === 'originals') throw new DOMException('', 'QuotaExceededError');
    return put.apply(this, args);
  });
  const { failed } = await tab.add({ 'leave.md': leave(28) }, 'replace');
  full.mockRestore();
  expect(failed[0]?.failure.message).toBe("The browser's storage is full.");
  for (const { texts } of [tab, await openFakeTab(task.id)]) expect(texts()['leave.md']).toBe(leave(25));
});

test('a chunk that comes back after a cancellation does not start the progress again', async ({ task }) => {
  const late: (() => void)[] = [];
  const embed = (text: string, signal: AbortSignal) =>
    new Promise<Float32Array>((resolve, reject) => {
      if (text.includes('Jury')) signal.addEventListener('abort', () => reject(stopped()));
      else late.push(() => resolve(fakeModels.embedder.embed(text)));
    });
  const tab = await openFakeTab(task.id, { embed });
  const adding = tab.add({ 'leave.md': leave(25) });
  await vi.waitUntil(() => late.length, { timeout: 60_000 });
  tab.engine.indexer.cancel();
  expect(await adding).toMatchObject({ added: [], failed: [], wasCancelled: true });
  for (const finish of late) finish();
  await new Promise((resolve) => setTimeout(resolve));
  expect(tab.patches.findLast((patch) => 'indexing' in patch)).toEqual({ indexing: null });
  expect(tab.texts()).toEqual({});
});

test('a new version goes beside its namesake, from an archive too', async ({ task }) => {
  const tab = await openFakeTab(task.id);
  const archive = (days: number) =>
    zipSync({ 'leave.md': Buffer.from(leave(days)), 'same.md': Buffer.from('Same text.') });
  await tab.add({ 'hr.zip': archive(25) });
  const report = await tab.add({ 'hr.zip': archive(28) }, 'new-version');
  expect(report).toMatchObject({ added: ['hr.zip/leave (2).md'], unchanged: ['hr.zip/same.md'] });
  expect((await openFakeTab(task.id)).collection.corrections).toEqual({
    'hr.zip/leave (2).md': { versionOf: 'hr.zip/leave.md', supersedes: ['hr.zip/leave.md'] },
  });
});

test("a folder's settings apply to its files, and cannot choose a writer", async ({ task }) => {
  const tab = await openFakeTab(task.id);
  const settings = { contact: 'HR', writer: { models: [] }, documents: { 'new.md': { supersedes: ['old.md'] } } };
  await tab.add({ 'hr/proviso.json': JSON.stringify(settings) });
  expect(tab.collection.settings).toMatchObject({ contact: 'HR', writer: null });
  expect(tab.collection.corrections).toEqual({ 'hr/new.md': { supersedes: ['hr/old.md'] } });
});

test("a pack's vectors are used, unless another embedder made them", async ({ task }) => {
  const source = await openFakeTab(task.id);
  await source.add({ 'leave.md': leave(25) });
  const indexed = (await source.collection.store.get('documents', 'leave.md'))!;
  for (const [embedder, embeddedChunks] of [
    [indexed.embedder, 0],
    ['another', 3],
  ] as const) {
    const documents = [{ ...indexed, embedder, original: Buffer.from(leave(25)) }];
    const pack = writePack({ createdAt: '', settings: NO_SETTINGS, unreadFiles: [], documents });
    const tab = await openFakeTab(task.id + embedder);
    expect(await tab.add({ 'renamed.bin': pack })).toMatchObject({ added: ['leave.md'], embeddedChunks });
  }
});

test.for([
  ['an earlier parser is read again and keeps its vectors', { parser: 0, document: '{}' }, 0],
  ['a write gone wrong is read again and keeps its vectors', { document: '{"cut' }, 0],
  ['another embedder is embedded again', { embedder: 'another' }, 3],
] as const)('a document stored by %s', async ([, change, embeddings], { task }) => {
  const { add, collection } = await openFakeTab(task.id);
  await add({ 'leave.md': leave(25) });
  const indexed = (await collection.store.get('documents', 'leave.md'))!;
  await collection.store.write([['documents', 'leave.md', { ...indexed, ...change }]]);
  const tab = await openFakeTab(task.id);
  expect(tab.texts()).toEqual({ 'leave.md': leave(25) });
  expect(tab.embedded).toHaveLength(embeddings);
  expect(await tab.collection.store.get('documents', 'leave.md')).toEqual(indexed);
});

test("a removed document leaves nothing in the store, and the publisher's of that name shows again", async ({
  task,
}) => {
  const { add, collection, texts } = await openFakeTab(task.id);
  await add({ 'leave.md': leave(25) });
  collection.shelf.put('publisher', collection.shelf.find('leave.md')!);
  await add({ 'leave.md': leave(28) }, 'replace');
  expect(texts()).toEqual({ 'leave.md': leave(28) });
  await removeDocuments(collection, ['leave.md']);
  expect(texts()).toEqual({ 'leave.md': leave(25) });
  for (const table of ['hashes', 'documents', 'originals', 'waiting'] as const)
    expect((await collection.store.entries(table)).size).toBe(0);
  await expect(removeDocuments(collection, ['leave.md'])).rejects.toThrow("is the publisher's");
});

test('a file that could not be read is remembered until it, or its archive, comes back readable', async ({ task }) => {
  const tab = await openFakeTab(task.id);
  const unread = async () => [...(await openFakeTab(task.id)).collection.unread.keys()];
  const archive = (name: string) => zipSync({ [name]: Buffer.from('Desks are shared.') });
  await tab.add({ 'leave.pdf': 'not a PDF', 'all.zip': archive('desks.xyz') });
  await tab.add({ 'other.md': 'Other text.' });
  expect(await unread()).toEqual(['all.zip/desks.xyz', 'leave.pdf']);
  await tab.add({ 'leave.md': leave(25), 'all.zip': archive('office.md') });
  expect(await unread()).toEqual([]);
});
