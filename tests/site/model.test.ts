// Seeded random use of one library from two tabs, with a failure or a crash at any write, against a plain model of it.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ClashChoice } from '../../src/browser/client-types.ts';
import { correct, removeDocuments } from '../../src/browser/library/changes.ts';
import { Database } from '../../src/browser/library/database.ts';
import type { Edit } from '../../src/browser/library/edits.ts';
import { editThread, listThreads } from '../../src/browser/library/stored-threads.ts';
import { today } from '../../src/core/english/dates.ts';
import { readPack } from '../../src/core/packs/pack.ts';
import { openFakeTab, type FakeTab } from './fake-tab.ts';

/** What the user should have, by file. */
type Files = Record<string, { text: string; expiry?: string }>;

class FaultyDatabase extends Database {
  /** How many more writes succeed before one fails. */
  writesLeft = Infinity;
  diesOfIt = false;
  hasFailed = false;

  override change(task) {
    if (this.hasFailed && this.diesOfIt) return Promise.reject(new Error('The tab has gone.'));
    return super.change(async ({ get, write }) => {
      let hasWritten = false;
      const value = await task({ get, write: (writes) => ((hasWritten = true), write(writes)) });
      if (!hasWritten || this.writesLeft-- !== 0) return value;
      this.hasFailed = true;
      throw new DOMException('', 'QuotaExceededError');
    });
  }
}

interface Tab extends FakeTab {
  store: FaultyDatabase;
  undos: { edits: Edit[]; before: Files; after: Files }[];
}

const NAMES = ['leave', 'travel'];
const textOf = (name: string, days: number): string => `# ${name}\n\nThe ${name} allowance is ${days} days.\n`;
const numberOf = (file: string): number => Number(/\((\d+)\)/.exec(file)?.[1] ?? 1);
const differing = (a: Files, b: Files): string[] =>
  Object.keys({ ...a, ...b }).filter((file) => a[file]?.text !== b[file]?.text || a[file]?.expiry !== b[file]?.expiry);

class World {
  files: Files = {};
  threads: Record<string, string[]> = {};
  backup?: { pack: Uint8Array; files: Files };
  tabs: Tab[] = [];
  private questions = 0;

  constructor(private readonly name: string) {}

  async open(at: number, decide: ClashChoice = 'skip'): Promise<void> {
    const store = new FaultyDatabase(this.name);
    this.tabs[at] = { ...(await openFakeTab(this.name, { store, decide })), store, undos: [] };
  }

  async seenBy({ engine, collection, texts }: FakeTab): Promise<Files> {
    await engine.sync();
    const entries = Object.entries(texts());
    const originals = await collection.store.entries('originals');
    expect(Object.fromEntries([...originals].map(([file, bytes]) => [file, Buffer.from(bytes).toString()]))).toEqual(
      texts(),
    );
    return Object.fromEntries(
      entries.map(([file, text]) => [file, { text, expiry: collection.corrections[file]?.expiryDate ?? undefined }]),
    );
  }

  /** After a fault each file is as it was or as it should be, and the user has been told of any that is as it was. */
  async conclude(tab: Tab, wanted: Files, wasTold: boolean, edits: Edit[] = []): Promise<void> {
    const before = this.files;
    const found = await this.seenBy(tab);
    const mayLag = tab.store.hasFailed && wasTold;
    expect(differing(found, wanted).filter((file) => !mayLag || differing(found, before).includes(file))).toEqual([]);
    this.files = found;
    if (edits.length) tab.undos.push({ edits, before, after: found });
  }

  afterAdding(name: string, text: string, choice: ClashChoice, namesake?: string): { files: Files; file?: string } {
    const copies = Object.keys(this.files).filter((file) => file.startsWith(name));
    const isHere = copies.some((file) => this.files[file].text === text);
    expect(namesake !== undefined, 'is asked exactly when something could be lost').toBe(copies.length > 0 && !isHere);
    if (isHere || (namesake && choice === 'skip')) return { files: this.files };
    const next = `${name} (${Math.max(...copies.map(numberOf)) + 1}).md`;
    const file = !namesake ? `${name}.md` : choice === 'replace' ? namesake : next;
    return { file, files: { ...this.files, [file]: { text } } };
  }

  async add(at: number, { name, days, choice }): Promise<void> {
    let tab = this.tabs[at];
    const text = textOf(name, days);
    const { asked } = tab;
    asked.length = 0;
    const report = await tab.add({ [`${name}.md`]: text }, choice);
    if (tab.store.hasFailed && tab.store.diesOfIt) {
      const wasStored = (await tab.store.entries('waiting')).size > 0;
      await this.open(at, choice);
      tab = this.tabs[at];
      asked.push(...tab.asked);
      // A crash at the very first write comes before the page is told that the files are safe.
      if (!wasStored && report.failed.length) return this.conclude(tab, this.files, true);
      return this.conclude(tab, this.afterAdding(name, text, choice, asked[0]?.namesake).files, false);
    }
    const namesake = asked[0]?.namesake;
    const { files, file } = this.afterAdding(name, text, choice, namesake);
    await this.conclude(tab, files, report.failed.length > 0, report.undo);
    if (!file || report.failed.length) return;
    const { versions } = tab.engine.library;
    expect(versions.isInForce(file, today()), `${file} answers`).toBe(true);
    if (namesake && choice === 'new-version') expect(versions.isInForce(namesake, today())).toBe(false);
  }

  /** Neither tab has seen the other's file, and neither may overwrite it. */
  async addInBoth(_: number, { name, days }): Promise<void> {
    const texts = [textOf(name, days), textOf(name, days + 100)];
    const reports = await Promise.all(this.tabs.map((tab, at) => tab.add({ [`${name}.md`]: texts[at] }, 'keep-both')));
    const found = await this.seenBy(this.tabs[0]);
    expect(found).toMatchObject(this.files);
    const held = Object.values(found).map(({ text }) => text);
    texts.forEach((text, at) => expect(held.includes(text) || reports[at].failed.length > 0).toBe(true));
    this.files = found;
  }

  /** Acts on what the tab shows, which may be out of date. Then it must be refused, or be harmless. */
  async change(at: number, pick: number, make: (tab: Tab, file: string) => Promise<Edit[]>, outcome): Promise<void> {
    const tab = this.tabs[at];
    const shown = tab.texts();
    const file = Object.keys(shown).sort()[pick % Object.keys(shown).length];
    if (!file) return;
    const edits = await make(tab, file).catch((error) => {
      expect(error.message).toMatch(tab.store.hasFailed ? /full/ : /Another tab has just changed/);
    });
    const { [file]: known, ...others } = this.files;
    if (edits?.length) expect(known.text).toBe(shown[file]);
    await this.conclude(tab, edits?.length ? { ...others, ...outcome(file, known) } : this.files, false, edits ?? []);
  }

  remove(at: number, { pick }): Promise<void> {
    const remove = async ({ collection }: Tab, file: string) => (await removeDocuments(collection, [file])).undo;
    return this.change(at, pick, remove, () => ({}));
  }

  correct(at: number, { pick, days }): Promise<void> {
    const expiry = `${2900 + days}-01-01`;
    const date = ({ collection }: Tab, file: string) =>
      correct(collection, file, { ...collection.corrections[file], expiryDate: expiry });
    return this.change(at, pick, date, (file, known) => ({ [file]: { ...known, expiry } }));
  }

  async undo(at: number): Promise<void> {
    const tab = this.tabs[at];
    const last = tab.undos.at(-1);
    const applied = last && (await tab.collection.apply(last.edits).catch(() => undefined));
    if (!applied) return this.conclude(tab, this.files, false);
    tab.undos.pop();
    const wanted = { ...this.files };
    for (const file of differing(last.before, last.after)) {
      if (applied.refused.some(({ subject }) => subject === file)) continue;
      expect(differing(this.files, last.after), 'overwrites no later change').not.toContain(file);
      if (last.before[file]) wanted[file] = last.before[file];
      else Reflect.deleteProperty(wanted, file);
    }
    await this.conclude(tab, wanted, false);
  }

  /** With nothing in between, an undo is never refused. */
  async removeAndUndo(at: number, step): Promise<void> {
    const [before, { undos, store }] = [this.files, this.tabs[at]];
    const earlier = undos.length;
    await this.remove(at, step);
    if (undos.length > earlier) await this.undo(at);
    if (!store.hasFailed) expect(this.files).toEqual(before);
  }

  async export(at: number): Promise<void> {
    if (!Object.keys(this.files).length) return;
    const { pack } = await this.tabs[at].engine.export();
    const { documents, settings } = readPack(pack);
    const packed = documents.map(({ file, original }) => [
      file,
      { text: Buffer.from(original).toString(), expiry: settings.documents[file]?.expiryDate },
    ]);
    expect(Object.fromEntries(packed)).toEqual(this.files);
    this.backup = { pack, files: this.files };
  }

  async import(at: number, { pick }): Promise<void> {
    const tab = this.tabs[at];
    if (!this.backup) return;
    const choice = pick % 2 ? 'replace' : 'skip';
    tab.store.diesOfIt = false;
    const report = await tab.add({ 'backup.proviso': this.backup.pack }, choice);
    const wanted = { ...this.files };
    for (const [file, packed] of Object.entries(this.backup.files)) {
      const known = this.files[file];
      const isSame = known?.text === packed.text;
      const isRenumbered = known && !isSame && Object.values(this.files).some(({ text }) => text === packed.text);
      if (!known || (!isSame && !isRenumbered && choice === 'replace')) wanted[file] = packed;
      // Whether a correction is replaced, or is simply taken up, is for the user and the report to say.
      else if (
        isSame &&
        !report.skipped.includes(file) &&
        tab.collection.corrections[file]?.expiryDate === packed.expiry
      ) {
        if (known.expiry && known.expiry !== packed.expiry) expect(choice).toBe('replace');
        wanted[file] = packed;
      }
    }
    await this.conclude(tab, wanted, report.failed.length > 0, report.undo);
  }

  async ask(at: number, { name, pick }): Promise<void> {
    const tab = this.tabs[at];
    const answer = await tab.ask(`${name} allowance`);
    const held = Object.entries(this.files).filter(([file]) => file.startsWith(name));
    expect(answer.passages.some(({ file }) => file.startsWith(name))).toBe(held.length > 0);
    for (const { file, text } of answer.passages) expect(this.files[file].text).toContain(text);
    const [thread, id] = [`thread ${pick % 2}`, `turn ${++this.questions}`];
    const turns = [{ id, answer, askedAt: this.questions }];
    const isSaved = await editThread(tab.store, thread, { type: 'add', title: thread, turns }).then(
      () => true,
      () => false,
    );
    if (isSaved) (this.threads[thread] ??= []).push(id);
  }

  reload(at: number): Promise<void> {
    return this.open(at);
  }
}

const ACTIONS = [
  'add',
  'add',
  'add',
  'addInBoth',
  'remove',
  'removeAndUndo',
  'correct',
  'undo',
  'undo',
  'export',
  'import',
  'ask',
  'reload',
];
const step = fc.record({
  action: fc.constantFrom(...ACTIONS),
  at: fc.nat(1),
  name: fc.constantFrom(...NAMES),
  days: fc.integer({ min: 1, max: 6 }),
  choice: fc.constantFrom('replace', 'new-version', 'keep-both', 'skip'),
  pick: fc.nat(11),
  fault: fc.option(fc.record({ after: fc.nat(3), isCrash: fc.boolean() }), { freq: 2 }),
});

test('nothing is lost, or changed unasked, whatever two tabs do and whichever write fails', async () => {
  let worlds = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 40, size: 'max' }), async (steps) => {
    const world = new World(`model ${worlds++}`);
    for (const at of [0, 1]) await world.open(at);
    for (const { action, at, fault, ...details } of steps) {
      const { store } = world.tabs[at];
      Object.assign(store, { writesLeft: fault?.after ?? Infinity, diesOfIt: fault?.isCrash && action === 'add' });
      await world[action](at, details);
      Object.assign(store, { writesLeft: Infinity, hasFailed: false });
    }
    await world.open(2);
    for (const tab of world.tabs) expect(await world.seenBy(tab)).toEqual(world.files);
    const threads = (await listThreads(world.tabs[2].store)).map(({ id, turns }) => [id, turns.map((turn) => turn.id)]);
    expect(Object.fromEntries(threads)).toEqual(world.threads);
    expect((await world.tabs[2].store.entries('waiting')).size).toBe(0);
  });
  await fc.assert(property, { seed: 17, numRuns: 60, endOnFailure: true });
});
