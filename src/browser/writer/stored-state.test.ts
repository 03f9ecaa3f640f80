import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LIBRARY_VERSION, WEB_MODELS } from '../../core/writing/hosting.ts';
import { writeLocal } from '../web-storage.ts';
import { isOutdated } from './choice.ts';
import { forgetCrash, watchingForCrash } from './crash-watch.ts';
import { FIRST_LIBRARY_VERSION, isStored, markStored } from './model-storage.ts';

const MODEL = WEB_MODELS[0]!;
const neverEnds = () => new Promise<void>(() => {});
let page: EventTarget;

beforeEach(() => {
  const items = new Map<string, string>();
  page = new EventTarget();
  vi.stubGlobal('location', { href: 'https://site.invalid/' });
  // With no locks, an unfinished load is like one whose tab has gone.
  vi.stubGlobal('navigator', {});
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('removeEventListener', page.removeEventListener.bind(page));
  vi.stubGlobal('localStorage', {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => items.set(key, value),
    removeItem: (key: string) => items.delete(key),
  });
});
afterEach(() => vi.unstubAllGlobals());

test('a model that crashed the page is not loaded again until it is chosen afresh', async () => {
  const load = vi.fn(async () => {});
  void watchingForCrash(MODEL, neverEnds);
  await expect(watchingForCrash(MODEL, load)).rejects.toThrow('crashed');
  await expect(watchingForCrash(MODEL, load)).rejects.toThrow('crashed');
  expect(load).not.toHaveBeenCalled();
  forgetCrash(MODEL.id);
  await watchingForCrash(MODEL, load);
  expect(load).toHaveBeenCalledOnce();
});

test('leaving the page, a failure and another tab’s load are no crash', async () => {
  void watchingForCrash(MODEL, neverEnds);
  page.dispatchEvent(new Event('pagehide'));
  await expect(watchingForCrash(MODEL, () => Promise.reject(new Error('Offline')))).rejects.toThrow('Offline');
  await expect(watchingForCrash(MODEL, async () => {})).resolves.toBeUndefined();
  void watchingForCrash(MODEL, neverEnds);
  vi.stubGlobal('navigator', {
    locks: { request: (...[, , task]: [string, object, (lock: null) => unknown]) => task(null) },
  });
  await expect(watchingForCrash(MODEL, async () => {})).resolves.toBeUndefined();
});

test('what was chosen or stored under another WebLLM is outdated', () => {
  const isFirst = LIBRARY_VERSION === FIRST_LIBRARY_VERSION;
  expect([MODEL, { libraryVersion: 'v0_2_80' }, {}].map(isOutdated)).toEqual([false, true, !isFirst]);
  const isStoredAs = (mark: string) => (writeLocal(`writer-stored:${MODEL.id}`, mark), isStored(MODEL.id));
  expect(['yes', 'v0_2_80'].map(isStoredAs)).toEqual([isFirst, false]);
  markStored(MODEL.id);
  expect(isStored(MODEL.id)).toBe(true);
});
