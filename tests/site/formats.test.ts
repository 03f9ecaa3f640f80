// Every release must open what every earlier one stored. The fixtures are never changed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDB } from 'idb';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Database, DATABASE_VERSION } from '../../src/browser/library/database.ts';
import { editThread, listThreads } from '../../src/browser/library/stored-threads.ts';
import { answerText } from '../../src/core/answers/text.ts';
import { blankAnswer } from '../../src/core/answers/types.ts';
import { readDocument } from '../../src/core/formats/read.ts';
import { PACK_VERSION } from '../../src/core/packs/pack-index.ts';
import { readPack, writePack } from '../../src/core/packs/pack.ts';
import { readCollection } from '../../src/node/collection.ts';
import { open } from '../../src/node/open.ts';
import { fakeModels } from '../support/fake-models.ts';
import { temporaryFolder } from '../support/folders.ts';
import { openFakeTab } from './fake-tab.ts';

const fixture = (name: string): string => join(import.meta.dirname, 'fixtures', name);
const upTo = (last: number): number[] => Array.from({ length: last }, (_, at) => at + 1);

test.for(upTo(PACK_VERSION))(
  'opens a pack of version %i, in the page and on the command line',
  async (version, { task }) => {
    const path = fixture(`pack-${version}.proviso`);
    const tab = await openFakeTab(task.id);
    expect(await tab.add({ 'library.proviso': readFileSync(path) })).toMatchObject({
      added: version === 1 ? ['travel.md'] : ['parking.docx', 'travel.md'],
      failed: [],
    });
    expect(tab.texts()['travel.md']).toContain('$0.60 per mile');
    expect(tab.collection.corrections).toEqual({ 'travel.md': { effectiveDate: '2020-01-01' } });

    const { documents, settings } = await readCollection(path, expect.unreachable);
    expect(documents.map(({ title }) => title)).toEqual(
      version === 1 ? ['Travel Policy'] : ['Parking', 'Travel Policy'],
    );
    expect(settings.title).toBe('Fixture policies');
  },
);

test("a pack whose vectors are another model's is embedded again, with progress", async () => {
  vi.stubEnv('PROVISO_CACHE', temporaryFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const released = readPack(readFileSync(fixture('pack-1.proviso')));
  const documents = released.documents.map((packed) => ({ ...packed, embedder: 'embedder-retired' }));
  const path = join(temporaryFolder({ 'old.proviso': writePack({ ...released, documents }) }), 'old.proviso');
  const embed = vi.fn(fakeModels.embedder.embed);
  const onProgress = vi.fn();
  const models = { ...fakeModels, embedder: { ...fakeModels.embedder, embed } };
  const { library, settings, ask } = await open(path, { models, onProgress, onWarning: expect.unreachable });
  expect(embed).toHaveBeenCalledTimes(library.chunkCount);
  expect(onProgress).toHaveBeenLastCalledWith('Indexing chunks', library.chunkCount, library.chunkCount);
  expect(settings).toEqual(released.settings);
  expect(answerText(await ask('mile'))).toContain('$0.60 per mile');
});

test("the page keeps the names of an imported pack's unread files", async ({ task }) => {
  const tab = await openFakeTab(task.id);
  await tab.add({
    'a.proviso': writePack({ ...readPack(readFileSync(fixture('pack-1.proviso'))), unreadFiles: ['pay.doc'] }),
  });
  expect([...tab.collection.unread.keys()]).toEqual(['pay.doc']);
});

test('the page heeds the exclusions of an added folder', async ({ task }) => {
  const tab = await openFakeTab(task.id);
  const files = { 'hr/a.md': 'Take leave.', 'hr/b.md': 'Pay is frozen.', 'hr/proviso.json': '{"exclude": ["/b.md"]}' };
  expect(await tab.add(files)).toMatchObject({ added: ['hr/a.md'], failed: [] });
});

/** A dump is `{store: {key: value}}`, with bytes as `{base64}`. */
async function restore(name: string, version: number): Promise<void> {
  const dump: Record<string, Record<string, unknown>> = JSON.parse(
    readFileSync(fixture(`database-${version}.json`), 'utf8'),
    (_, value) => (value?.base64 ? new Uint8Array(Buffer.from(value.base64, 'base64')) : value),
  );
  const database = await openDB(name, version, {
    upgrade(opened) {
      for (const [table, rows] of Object.entries(dump)) {
        const store = opened.createObjectStore(table);
        for (const [key, value] of Object.entries(rows)) store.put(value, key);
      }
    },
  });
  database.close();
}

test.for(upTo(DATABASE_VERSION))(
  'opens a database of version %i, and finishes what was waiting in it',
  async (version, { task }) => {
    await restore(task.id, version);
    const { collection, texts } = await openFakeTab(task.id);
    expect(texts()).toEqual({
      'travel.md': expect.stringContaining('$0.60 per mile'),
      'sick-leave.md': expect.stringContaining('12 days'),
    });
    expect(collection.corrections).toEqual({ 'travel.md': { effectiveDate: '2020-01-01' } });
    expect(collection.settings.title).toBe('Fixture policies');
    expect([...collection.unread.keys()]).toEqual(['minutes.doc']);
    const [thread] = await listThreads(collection.store);
    expect(Object.keys(thread!.turns[0]!.answer)).toEqual(
      expect.arrayContaining(Object.keys(blankAnswer('', 'answered'))),
    );
    const later = { ...thread!.turns[0]!, id: 'later', askedAt: Date.now() + 1e12 };
    await editThread(collection.store, thread!.id, { type: 'add', title: '', turns: [later] });
    expect(await listThreads(collection.store)).toMatchObject([
      { title: thread!.title, turns: [...thread!.turns, later] },
    ]);
    expect(answerText(thread!.turns[0]!.answer)).toContain('$0.60 per mile');

    // If only this fails, documents are now read differently: raise PARSER_VERSION.
    const bytes = (await collection.store.get('originals', 'travel.md'))!;
    expect(collection.shelf.library.get('travel.md')!.document).toEqual(
      await readDocument({ file: 'travel.md', bytes }),
    );
  },
);

test('leaves the database of a later release alone, and says why', async ({ task }) => {
  (await openDB(task.id, DATABASE_VERSION + 1)).close();
  await expect(new Database(task.id).identity()).rejects.toThrow('belongs to a newer Proviso');
});
