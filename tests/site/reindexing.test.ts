// What happens to a library when the embedder or the parser changes.
import { expect, test, vi } from 'vitest';
import { removeDocuments } from '../../src/browser/library/changes.ts';
import { answerText } from '../../src/core/answers/text.ts';
import { readPack, writePack } from '../../src/core/packs/pack.ts';
import { fakeModels } from '../support/fake-models.ts';
import { openFakeTab } from './fake-tab.ts';

const FILES = {
  'desks.md': '# Desks\n\nDesks are shared.\n',
  'leave.md': '# Leave\n\n## Holiday\n\nYou have 25 days of holiday.\n\n## Jury service\n\nIt is paid in full.\n',
};
const RETIRED = { embedder: 'embedder-retired' };
const RETIRED_PARSER = { ...RETIRED, parser: 0, document: '{}' };

/** A tab over what an earlier release left, whose embedder waits for `release`. */
async function openEarlier(name: string, layer: 'stored' | 'publisher', change: object) {
  const first = await openFakeTab(layer === 'stored' ? name : `${name} publisher`);
  await first.add(FILES);
  const made = readPack((await first.engine.export()).pack);
  const current = await first.collection.store.entries('documents');
  await first.collection.store.write(
    [...current].map(([file, indexed]) => ['documents', file, { ...indexed, ...change }]),
  );
  const pack = writePack({ ...made, documents: made.documents.map((packed) => ({ ...packed, ...change })) });
  let release = (): void => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const embed = (text: string) => held.then(() => fakeModels.embedder.embed(text));
  const tab = await openFakeTab(name, { embed, isImpatient: true, ...(layer === 'publisher' && { pack }) });
  return { tab, current, finish: () => (release(), tab.whenIndexed()) };
}

test.for([
  ['stored', RETIRED],
  ['stored', RETIRED_PARSER],
  ['publisher', RETIRED],
  ['publisher', RETIRED_PARSER],
] as const)('%s documents of %j answer while they are embedded again', async ([layer, change], { task }) => {
  const { tab, current, finish } = await openEarlier(task.id, layer, change);
  const vectors = () => Object.keys(FILES).map((file) => tab.engine.library.get(file)!.vectors.some(Boolean));
  expect((await tab.ask('days of holiday')).passages[0].text).toContain('25 days');
  expect(vectors()).toEqual([false, false]);
  expect(answerText(await tab.ask('Can I bring my parrot?'))).toMatch(/still being/);
  expect(answerText(await tab.ask('Can I bring my parrot?'))).not.toMatch(/not covered/i);
  await vi.waitUntil(() => tab.patches.some(({ indexing }) => indexing?.isReindexing && indexing.totalChunks === 3), {
    timeout: 60_000,
  });

  await finish();
  expect([vectors(), tab.embedded.length]).toEqual([[true, true], 3]);
  expect(answerText(await tab.ask('days of holiday'))).toContain('25 days');
  expect(answerText(await tab.ask('Can I bring my parrot?'))).not.toMatch(/still being/);
  expect(await tab.collection.store.entries('documents')).toEqual(layer === 'stored' ? current : new Map());
});

test('meanwhile no export or copy takes rows of zeros for vectors, and a removed document stays removed', async ({
  task,
}) => {
  const { tab, finish } = await openEarlier(task.id, 'stored', RETIRED_PARSER);
  const other = await openFakeTab(`${task.id} other`);
  expect(await other.add({ 'a.proviso': (await tab.engine.export()).pack })).toMatchObject({ embeddedChunks: 3 });
  await vi.waitUntil(() => tab.embedded.length, { timeout: 60_000 });
  await removeDocuments(tab.collection, ['desks.md']);
  const copying = tab.add({ 'copy/leave.md': FILES['leave.md'] });
  await vi.waitUntil(() => tab.texts()['copy/leave.md'], { timeout: 60_000 });
  await finish();
  expect(await copying).toMatchObject({ embeddedChunks: 2 });
  expect([...(await tab.collection.store.entries('documents')).keys()]).toEqual(['copy/leave.md', 'leave.md']);
});

test('an original that this release cannot read is named, kept and exported', async ({ task }) => {
  const { add, collection } = await openFakeTab(task.id);
  await add(FILES);
  await collection.store.write([
    ['documents', 'desks.md'],
    ['originals', 'desks.md', new Uint8Array()],
  ]);
  const { engine } = await openFakeTab(task.id);
  expect(engine.unread.map(({ file }) => file)).toEqual(['desks.md']);
  expect(Buffer.from((await engine.export()).pack).includes('1/original')).toBe(true);
});
