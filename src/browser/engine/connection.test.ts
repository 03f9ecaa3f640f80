import { afterEach, expect, test, vi } from 'vitest';
import { Connection } from './connection.ts';

const workers = vi.hoisted(() => []);
vi.mock('./engine-worker.ts?worker&url', () => ({ default: 'engine.js' }));
vi.mock('../site-names.ts', () => ({ currentSiteUrl: () => 'https://site.invalid/', randomId: () => 'id' }));
vi.mock('../site/registration.ts', () => ({ isControlled: () => false }));
vi.mock('../workers/start.ts', () => ({
  startWorker() {
    const worker = Object.assign(new EventTarget(), {
      postMessage() {},
      terminate() {},
      tell: (models) =>
        worker.dispatchEvent(new MessageEvent('message', { data: { type: 'event', id: 1, value: { models } } })),
    });
    workers.push(worker);
    return worker;
  },
}));

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const STARTING = { phase: 'loading', loadedBytes: 9, totalBytes: 9 };

test.each([
  ['replaces an engine whose models never start, twice at most', [STARTING], 3],
  ['waits for a slow download', [{ ...STARTING, loadedBytes: 1 }], 1],
  ['keeps an engine whose models have started', [STARTING, { phase: 'ready' }], 1],
])('%s', (_, states, started) => {
  vi.useFakeTimers();
  vi.stubGlobal('navigator', { hardwareConcurrency: 2 });
  workers.length = 0;
  const connection = new Connection({}, { current: {} }, () => {});
  for (let round = 0; round < 4; round++) {
    for (const state of states) workers.at(-1).tell(state);
    workers.at(-1).dispatchEvent(new MessageEvent('message', { data: { type: 'pong' } }));
    vi.advanceTimersByTime(31_000);
  }
  connection.close();
  expect(workers).toHaveLength(started);
});
