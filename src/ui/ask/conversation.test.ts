// Two tabs over one store. Each question waits until the test answers it.
import { beforeEach, expect, test, vi } from 'vitest';
import { MemoryStore } from '../../browser/library/store.ts';
import { editThread, getThread, listThreads } from '../../browser/library/stored-threads.ts';
import { blankAnswer } from '../../core/answers/types.ts';
import { Pins } from '../pins/pins.svelte.ts';
import { Preferences } from '../settings/preferences.svelte.ts';
import { Messages } from '../shell/messages.svelte.ts';
import { Threads } from '../threads/threads.svelte.ts';
import { Conversation } from './conversation.svelte.ts';

let store, watchers;
const settled = () => new Promise((resolve) => setTimeout(resolve));
const stored = async () =>
  (await listThreads(store)).map(({ title, turns }) => [title, ...turns.map(({ answer }) => answer.question)]);

function webStorage(onWrite = () => {}) {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => (items.set(key, value), onWrite()),
    removeItem: (key) => items.delete(key),
  };
}

beforeEach(() => {
  [store, watchers] = [new MemoryStore(), []];
  // Questions are ordered by their time, and on a real clock two tabs here could ask within one millisecond.
  let now = Date.UTC(2026, 0, 1);
  vi.spyOn(Date, 'now').mockImplementation(() => (now += 10));
  const window = new EventTarget();
  vi.stubGlobal('location', { href: 'http://site.test/' });
  vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
  vi.stubGlobal('sessionStorage', webStorage());
  vi.stubGlobal(
    'localStorage',
    webStorage(() => window.dispatchEvent(new Event('storage'))),
  );
});

async function openTab({ writes = false } = {}) {
  const [answers, histories, writings] = [new Map(), [], []];
  let watcher;
  const client = {
    ask: (question, { history }) =>
      new Promise((resolve) => {
        histories.push(history);
        answers.set(question, () => resolve({ ...blankAnswer(question, 'answered'), evidence: writes && [] }));
      }),
    listThreads: () => listThreads(store),
    getThread: (id) => getThread(store, id),
    editThread: (id, edit) =>
      editThread(store, id, edit).finally(() => watchers.forEach((other) => other === watcher || other(id))),
    watchThreads: (listener) => watchers.push((watcher = listener)),
  };
  const prose = { model: 'test', sentences: [], further: [], note: 'Written.' };
  const writing = { write: (quoted) => new Promise((resolve) => writings.push(() => resolve({ ...quoted, prose }))) };
  const preferences = new Preferences();
  const threads = new Threads(client, preferences.threads);
  const engine = { current: { documents: [], policies: [] } };
  const others = {
    pins: new Pins(),
    messages: new Messages(),
    intake: { firstDocuments() {} },
    reader: { close: vi.fn() },
  };
  const conversation = new Conversation({ client, engine, preferences, threads, writing, ...others });
  await conversation.resume();
  const send = (question) => (void conversation.ask(question), settled());
  const answer = async (question) => (await settled(), answers.get(question)(), settled());
  return {
    ...{ conversation, threads, preferences, engine, histories, send, answer, ...others },
    ask: (question) => send(question).then(() => answer(question)),
    finishWriting: () => (writings.shift()(), settled()),
    shown: () => conversation.exchanges.map(({ question }) => question),
  };
}

test("two tabs that ask in one thread keep, and show, each other's answers", async () => {
  const [left, right] = [await openTab(), await openTab()];
  await left.ask('one');
  right.conversation.open(left.conversation.threadId);
  await left.send('two');
  await right.ask('three');
  await right.threads.rename(left.conversation.threadId, 'Renamed');
  await left.answer('two');
  expect(await stored()).toEqual([['Renamed', 'one', 'two', 'three']]);
  for (const tab of [left, right]) expect(tab.shown()).toEqual(['one', 'two', 'three']);
});

test('a written answer that comes late changes its own turn alone, and brings no deleted thread back', async () => {
  const [tab, other] = [await openTab({ writes: true }), await openTab()];
  await tab.ask('one');
  const { threadId } = tab.conversation;
  tab.conversation.startNew();
  tab.conversation.open(threadId);
  await tab.ask('two');
  await tab.finishWriting();
  const { turns } = await getThread(store, threadId);
  expect(turns.map(({ answer }) => answer.prose?.note)).toEqual(['Written.', undefined]);

  watchers.length = 0;
  const undo = await other.threads.remove(threadId);
  await tab.finishWriting();
  expect(await stored()).toEqual([]);
  await undo();
  expect(await stored()).toEqual([['one', 'one', 'two']]);
});

test('a waiting question and a half-typed one outlast a change of thread and a reload', async () => {
  const tab = await openTab();
  await tab.send('waiting');
  tab.conversation.startNew();
  tab.conversation.draft = 'half';
  expect(tab.threads.list()).toMatchObject([{ title: 'waiting', waiting: 1 }]);
  tab.conversation.remember();

  const reloaded = await openTab();
  expect(reloaded.conversation.draft).toBe('half');
  await reloaded.answer('waiting');
  // A duplicated tab starts with the same memory, and answers too.
  await tab.answer('waiting');
  expect(await stored()).toEqual([['waiting', 'waiting']]);
});

test('no word of a question asked with saving off is stored, in any tab or later on', async () => {
  const [tab, other] = [await openTab(), await openTab()];
  await tab.send('secret in flight');
  other.preferences.threads.set('unsaved');
  await tab.answer('secret in flight');
  await tab.send('secret');
  tab.conversation.remember();
  expect([...sessionStorage.items.values()].join()).not.toContain('secret');
  other.preferences.threads.set('saved');
  tab.conversation.remember();
  await tab.answer('secret');
  await tab.ask('open');
  expect(await stored()).toEqual([['open', 'open']]);
  expect([...sessionStorage.items.values(), ...tab.histories.at(-1)].join()).not.toContain('secret');
  tab.conversation.startNew();
  expect(JSON.stringify(tab.threads.list())).not.toContain('secret');
});

test('a choice of policies takes in their new versions, and ends with the thread, as the source pane does', async () => {
  const { conversation, engine, reader, ask } = await openTab();
  conversation.scope.files = ['leave.md'];
  engine.current.policies = [
    { versions: [{ file: 'leave.md' }, { file: 'leave (2).md' }] },
    { versions: [{ file: 'b.md' }] },
  ];
  await ask('one');
  expect(conversation.exchanges[0].scope.files).toEqual(['leave.md', 'leave (2).md']);
  conversation.startNew();
  expect(conversation.scope.files).toEqual([]);
  expect(reader.close).toHaveBeenCalled();
});

test('every removal can be undone in turn, past other news and past an Undo that failed', async () => {
  const messages = new Messages();
  const [first, second] = [vi.fn(), vi.fn().mockRejectedValueOnce(new Error('Full.'))];
  for (const undo of [first, second, undefined]) messages.show({ text: 'News', undo });
  messages.dismiss();
  for (let count = 0; count < 3; count++) await messages.undo();
  expect([first.mock.calls.length, second.mock.calls.length, messages.toast]).toEqual([1, 2, undefined]);
});
