import { zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { correct, forgetUnread, removeDocuments } from '../../src/browser/library/changes.ts';
import { today } from '../../src/core/english/dates.ts';
import { ProvisoError } from '../../src/core/errors.ts';
import { NO_SETTINGS } from '../../src/core/library/settings.ts';
import { readPack, writePack } from '../../src/core/packs/pack.ts';
import { listPolicies, overruling } from '../../src/ui/library/listing.ts';
import { fakeModels } from '../support/fake-models.ts';
import { incoming, openFakeTab, type Contents, type FakeTab } from './fake-tab.ts';

const leave = (days: number): string => `# Leave\n\nYou have ${days} days of holiday.\n`;
const DESKS = '# Desks\n\nDesks are shared.\n';
const zip = (files: Contents) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
const answering = ({ engine }: FakeTab) => engine.library.versions.inForce(today()).map(({ text }) => text);
const exported = async ({ engine }: FakeTab) => (await engine.export()).pack;

let packs = 0;
async function packOf(files: Contents, settings = {}): Promise<Uint8Array> {
  const tab = await openFakeTab(`pack ${packs++}`);
  await tab.add(files);
  return writePack({ ...readPack(await exported(tab)), settings: { ...NO_SETTINGS, ...settings } });
}

test('Replace takes the place of the latest version, without its expiry, and can be undone', async ({ task }) => {
  const tab = await openFakeTab(task.id);
  await tab.add({ 'leave.md': leave(20) });
  await tab.add({ 'leave.md': leave(25) }, 'new-version');
  await correct(tab.collection, 'leave (2).md', {
    ...tab.collection.corrections['leave (2).md'],
    expiryDate: '2001-01-01',
  });
  const before = [tab.texts(), tab.collection.corrections];
  const { undo } = await tab.add({ 'leave.md': leave(30) }, 'replace');
  expect(tab.texts()).toEqual({ 'leave.md': leave(20), 'leave (2).md': leave(30) });
  expect(answering(tab)).toEqual([leave(30)]);
  await tab.collection.apply(undo);
  expect([tab.texts(), tab.collection.corrections]).toEqual(before);
});

test('bytes that are here already, as any version, are no new version', async ({ task }) => {
  const tab = await openFakeTab(task.id);
  await tab.add({ 'leave.md': leave(20) });
  await tab.add({ 'leave.md': leave(25) }, 'new-version');
  for (const files of [{ 'leave.md': leave(25) }, { 'leave (1).md': leave(20) }])
    expect(await tab.add(files, 'new-version')).toMatchObject({ added: [], unchanged: Object.keys(files) });
});

test("two countries' handbooks are kept apart, and each is then replaced or followed by its own", async ({ task }) => {
  const tab = await openFakeTab(task.id);
  await tab.add(incoming({ 'handbook.md': leave(28) }, 'uk'));
  await tab.add(incoming({ 'handbook.md': leave(10) }, 'us'), 'keep-both');
  await tab.add(incoming({ 'handbook.md': leave(12) }, 'us'), 'new-version');
  expect(Object.keys(tab.texts()).sort()).toEqual(['handbook.md', 'us/handbook (2).md', 'us/handbook.md']);
  expect(answering(tab).sort()).toEqual([leave(12), leave(28)]);
});

test('of files with one name given together or kept apart, a replacement goes to the one that it is like', async ({
  task,
}) => {
  const tab = await openFakeTab(task.id);
  await tab.add([...incoming({ 'policy.md': leave(28) }), ...incoming({ 'policy.md': DESKS })], 'keep-both');
  await tab.add({ 'policy.md': leave(30) }, 'replace');
  expect(tab.texts()).toEqual({ 'policy.md': leave(30), 'policy (2).md': DESKS });
});

test.for([
  ['replace', ['hr.zip/leave.md']],
  ['new-version', ['hr.zip/desks.md', 'hr.zip/leave (2).md', 'hr.zip/leave.md']],
] as const)('a policy that was taken out of an archive stops answering: %s', async ([choice, files], { task }) => {
  const tab = await openFakeTab(task.id);
  await tab.add({ 'hr.zip': zip({ 'leave.md': leave(20), 'desks.md': DESKS }) });
  const before = tab.texts();
  expect(await tab.add({ 'hr.zip': 'cut short' }, choice)).toMatchObject({ removed: [], undo: [] });
  const { undo } = await tab.add({ 'hr.zip': zip({ 'leave.md': leave(25) }) }, choice);
  expect([Object.keys(tab.texts()).sort(), answering(tab)]).toEqual([files, [leave(25)]]);
  await tab.collection.apply(undo);
  expect([tab.texts(), tab.collection.corrections]).toEqual([before, {}]);
});

test('an import asks about files, corrections and settings, and changes only those that are chosen', async ({
  task,
}) => {
  const documents = { 'desks.md': { status: 'draft' }, 'leave.md': { expiryDate: '2001-01-01' } };
  const pack = await packOf({ 'leave.md': leave(20), 'desks.md': DESKS }, { title: 'Old', documents });
  const tab = await openFakeTab(task.id);
  await tab.add({ 'leave.md': leave(25), 'desks.md': DESKS, 'proviso.json': '{"title": "New"}' });
  await correct(tab.collection, 'desks.md', { effectiveDate: '2020-01-01' });
  await tab.add({ 'old.proviso': pack }, () => ({ choice: 'replace', except: [0, 1] }));
  expect(tab.asked.map(({ kind }) => kind)).toEqual(['own', 'correction', 'settings']);
  expect(tab.texts()['leave.md']).toBe(leave(25));
  expect(tab.collection.corrections).toEqual({ 'desks.md': { effectiveDate: '2020-01-01' } });
  expect(tab.collection.settings.title).toBe('Old');
});

test('what another tab stores while the question is open is asked about again', async ({ task }) => {
  const [tab, other] = [await openFakeTab(task.id), await openFakeTab(task.id)];
  await tab.add({ 'leave.md': leave(20) });
  await tab.add({ 'leave.md': leave(25) }, async () => {
    if (tab.asked.length > 1) return { choice: 'skip' };
    await other.add({ 'leave.md': leave(30) }, 'replace');
    return { choice: 'replace' };
  });
  expect(tab.texts()).toEqual({ 'leave.md': leave(30) });
});

async function backupAndLaterSite(name: string) {
  const settings = { title: 'Acme', documents: { 'leave.md': { expiryDate: '2001-01-01' } } };
  const pack = await packOf(
    { 'leave.md': leave(20), 'withdrawn.md': 'Smoking is allowed.', 'fire.md': 'Walk.' },
    settings,
  );
  const earlier = await openFakeTab(`${name} earlier`, { pack });
  await earlier.add({ 'desks.md': DESKS });
  await correct(earlier.collection, 'fire.md', { effectiveDate: '2020-01-01' });
  const later = await packOf({ 'leave.md': leave(25), 'fire.md': 'Walk.' }, { title: 'Acme' });
  return { backup: await exported(earlier), tab: await openFakeTab(name, { pack: later }) };
}

test("a backup restores the user's documents and corrections on a published site, and none of the publisher's", async ({
  task,
}) => {
  const { backup, tab } = await backupAndLaterSite(task.id);
  const report = await tab.add({ 'backup.proviso': backup }, 'replace');
  expect([report.added, report.leftOut.length, tab.asked]).toEqual([['desks.md'], 3, []]);
  expect(answering(tab).sort()).toEqual([DESKS, leave(25), 'Walk.']);
  expect(tab.collection.corrections).toEqual({ 'fire.md': { effectiveDate: '2020-01-01' } });
});

test('a backup that does not say whose its documents are is put to the user', async ({ task }) => {
  const { backup, tab } = await backupAndLaterSite(task.id);
  const released = writePack({ ...readPack(backup), published: undefined });
  await tab.add({ 'backup.proviso': released }, (clashes) => ({
    choice: 'keep-both',
    except: [...clashes.keys()].filter((at) => clashes[at].file !== 'desks.md'),
  }));
  expect(tab.asked.map(({ file }) => file).sort()).toEqual(['desks.md', 'leave.md', 'withdrawn.md']);
  expect([[...tab.collection.hashes.keys()], tab.collection.corrections]).toEqual([['desks.md'], {}]);
});

test.for(['replace', 'new-version'] as const)(
  'an own file that hides a published one is marked: %s',
  async (choice, { task }) => {
    const pack = await packOf({ 'leave.md': leave(20) }, { documents: { 'leave.md': { expiryDate: '2001-01-01' } } });
    const tab = await openFakeTab(task.id, { pack });
    expect(await tab.add({ 'leave.md': leave(20) })).toMatchObject({ unchanged: ['leave.md'] });
    const { added } = await tab.add({ 'leave.md': leave(25) }, choice);
    const marked = listPolicies(tab.patches.findLast(({ documents }) => documents)).flatMap(overruling);
    expect([marked.map(({ file }) => file), answering(tab)]).toEqual([added, [leave(25)]]);
  },
);

test("the samples' helpline never stays on a real library, however it came", async ({ task }) => {
  const fictional = { title: 'Fictional', contact: '555-0100' };
  const samples = await packOf({ 'leave.md': leave(20) }, fictional);
  const tab = await openFakeTab(task.id, { samples });
  await tab.add({ 'export.proviso': samples });
  expect(tab.engine.settings).toMatchObject(fictional);
  await tab.add({ 'desks.md': DESKS });
  expect([tab.engine.settings.contact, tab.collection.sampleFiles]).toEqual([null, ['leave.md']]);

  await tab.collection.store.write([['settings', 'library', { ...NO_SETTINGS, ...fictional }]]);
  expect((await openFakeTab(task.id, { samples })).engine.settings.contact).toBeNull();
});

test('files that a closed tab had not even read are added by the next, which says so', async ({ task }) => {
  const embed = () => Promise.reject(new ProvisoError('models', 'No models.', ''));
  const first = await openFakeTab(task.id, { embed });
  await first.add({ 'leave.md': leave(20), 'hr.zip': zip({ 'desks.md': DESKS }), 'bad.pdf': 'not a PDF' });
  const next = await openFakeTab(task.id);
  expect(next.texts()).toEqual({ 'leave.md': leave(20), 'hr.zip/desks.md': DESKS });
  expect([...next.collection.unread.keys()]).toEqual(['bad.pdf']);
  await vi.waitUntil(() => next.patches.some(({ resumed }) => resumed?.added.length === 2), { timeout: 60_000 });
});

test('an export holds what any tab was still indexing', async ({ task }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const other = await openFakeTab(task.id);
  const tab = await openFakeTab(task.id, { embed: (text) => held.then(() => fakeModels.embedder.embed(text)) });
  void tab.add({ 'leave.md': leave(20), 'desks.md': DESKS });
  await vi.waitUntil(() => tab.embedded.length, { timeout: 60_000 });
  const exports = Promise.all([tab, other].map(exported));
  release();
  for (const pack of await exports) expect(readPack(pack).documents).toHaveLength(2);
});

test('an unread file leaves the list with its document or archive, or when it is mended, and forgetting can be undone', async ({
  task,
}) => {
  const tab = await openFakeTab(task.id);
  const unread = () => tab.engine.unread.map(({ file }) => file);
  await tab.add({ 'leave.md': leave(20), 'hr.zip': zip({ 'desks.md': DESKS, 'a.xyz': 'x' }), 'scans/pay.pdf': 'x' });
  await tab.add({ 'leave.md': '' });
  await tab.collection.apply(await forgetUnread(tab.collection));
  expect(unread()).toEqual(['hr.zip/a.xyz', 'leave.md', 'scans/pay.pdf']);
  await removeDocuments(tab.collection, ['leave.md', 'hr.zip/desks.md']);
  await tab.add({ 'pay.md': 'Pay is monthly.' });
  expect(unread()).toEqual([]);
});
