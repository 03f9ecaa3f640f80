import { SITE_ELEMENT_ID, type Site } from '../core/packs/site.ts';
import type { Client } from './client-types.ts';
import { Connection } from './engine/connection.ts';
import { PageState } from './page-state.ts';
import { currentSiteUrl, localName } from './site-names.ts';
import { eraseCaches, eraseSite, eraseWebStorage } from './site/erase.ts';
import { Updates } from './site/updates.ts';

/** Firefox puts this to the user, so it waits until there is something to keep. */
function askToPersist(): void {
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * The site's address without its last slash lies outside any service worker's reach. Hosts redirect it for good,
 * and a browser that has seen that once follows it offline too.
 */
function learnRedirect(): void {
  const { pathname, origin } = new URL(currentSiteUrl());
  if (pathname !== '/' && navigator.onLine)
    fetch(origin + pathname.slice(0, -1), { redirect: 'manual' }).catch(() => {});
}

/** Starts the engine of the site that this page belongs to. */
export function createClient(): Client {
  const site = JSON.parse(document.getElementById(SITE_ELEMENT_ID)?.textContent ?? '') as Site;
  const state = new PageState(site);
  const updates = new Updates(site.id, (status) => state.updateWorker(status));
  const connection = new Connection(site, (patch) => {
    state.update(patch);
    if (patch.offline === 'ready') settle().catch(() => {});
  });
  const { call } = connection;
  const lifetime = new AbortController();

  async function settle(): Promise<void> {
    if (site.pack) askToPersist();
    learnRedirect();
    // If the files had been cleared, so had the service worker.
    await updates.connect();
    if (await updates.isOnlyVersion()) await call('discardOtherVersions', undefined);
  }

  function retry(): void {
    void updates.check();
    call('refresh', undefined).catch(() => {});
  }

  function stop(): void {
    lifetime.abort();
    updates.stop();
    connection.close();
  }

  function showErased(): void {
    state.update({
      isErased: true,
      documents: [],
      policies: [],
      indexing: null,
      notices: [],
      offline: 'unavailable',
      storeIdentity: null,
    });
  }

  addEventListener('online', retry, lifetime);
  document.addEventListener('visibilitychange', () => document.hidden || retry(), lifetime);
  const threadChanges = new BroadcastChannel(localName('threads'));
  const erasures = new BroadcastChannel(localName('erasures'));
  erasures.onmessage = () => {
    stop();
    void Promise.allSettled([eraseWebStorage(), eraseCaches()]).then(showErased);
  };

  return {
    hasSamples: site.samples !== null,
    samplesQuestions: site.samples?.questions ?? [],
    subscribe: (listener) => state.subscribe(listener),
    ask: (question, { signal, onEvent, ...options }) => call('ask', { question, options }, { signal, onEvent }),
    embed: (text) => call('embed', text),
    addFiles: (files) => call('addFiles', files).finally(askToPersist),
    addSamples: () => call('addSamples', undefined).finally(askToPersist),
    cancelIndexing: () => void call('cancelIndexing', undefined).catch(() => {}),
    async removeDocument(file) {
      const removed = await call('remove', file);
      return async () => removed && call('restore', removed);
    },
    forgetUnread: () => call('forgetUnread', undefined),
    getDocument: (file) => call('getDocument', file),
    getOriginal: (file) => call('getOriginal', file),
    correct: (file, correction) => call('correct', { file, correction }),
    diff: (before, after) => call('diff', [before, after]),
    audit: () => call('audit', undefined),
    async exportLibrary() {
      const name = `library-${new Date().toISOString().slice(0, 10)}.proviso`;
      return new File([await call('exportLibrary', undefined)], name, { type: 'application/octet-stream' });
    },
    retry,
    listThreads: () => call('listThreads', undefined),
    getThread: (id) => call('getThread', id),
    editThread: (id, edit) => call('editThread', { id, edit }).finally(() => threadChanges.postMessage(id)),
    watchThreads: (listener) => threadChanges.addEventListener('message', ({ data }) => listener(data), lifetime),
    applyUpdate: () => updates.apply(),
    async storageUse() {
      const { storage } = navigator as Partial<Navigator>;
      const [estimate, isPersistent] = await Promise.all([storage?.estimate(), storage?.persisted()]).catch(() => []);
      return { bytes: estimate?.usage ?? null, isPersistent: isPersistent ?? false };
    },
    async erase() {
      erasures.postMessage(null);
      stop();
      await eraseSite();
      showErased();
    },
  };
}
