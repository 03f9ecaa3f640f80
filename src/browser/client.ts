import { ProvisoError } from '../core/errors.ts';
import type { Client, Undo } from './client-types.ts';
import { Connection } from './engine/connection.ts';
import type { Edit } from './library/edits.ts';
import { PageState } from './page-state.ts';
import { currentSiteUrl, localName } from './site-names.ts';
import { SiteAccess } from './site/access.ts';
import { eraseCaches, eraseSite, eraseWebStorage } from './site/erase.ts';
import { siteOfPage } from './site/page-site.ts';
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
  const site = siteOfPage();
  const state = new PageState(site);
  const updates = new Updates(site.id, (status) => state.updateWorker(status));
  const lifetime = new AbortController();
  const access: SiteAccess = new SiteAccess(site, (changed) => call('admit', changed), lifetime.signal);
  const connection = new Connection(site, access, (patch) => {
    state.update(patch);
    if (patch.offline === 'ready') settle().catch(() => {});
  });
  const { call } = connection;
  access.start();

  async function settle(): Promise<void> {
    if (site.pack) askToPersist();
    learnRedirect();
    // If the files had been cleared, so had the service worker.
    await updates.connect();
    if (await updates.isOnlyVersion()) await call('discardOtherVersions', undefined);
  }

  function retry(): void {
    void updates.check();
    access.checkHost();
    call('refresh', undefined).catch(() => {});
  }

  function undoing(edits: Edit[]): Undo {
    let left = edits;
    return async () => {
      left = await call('undo', left);
      if (!left.length) return;
      const files = [...new Set(left.map(({ subject }) => subject))];
      const names = files.length > 3 ? `${files.length} files` : files.join(', ');
      throw new ProvisoError('usage', `Undo would overwrite a later change to ${names}.`, 'Take that back first.');
    };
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
    // Until it heard of this, the page went on noting its open thread.
    void eraseWebStorage();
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
    ask: (question, { signal, onEvent, ...options }) =>
      access.settled().then(() => call('ask', { question, options }, { signal, onEvent })),
    search: (text, { signal, ...scope }) => access.settled().then(() => call('search', { text, scope }, { signal })),
    embed: (text) => call('embed', text),
    addFiles: (files, onEvent) => call('addFiles', files, { onEvent }).finally(askToPersist),
    decide: (decision) => void call('decide', decision).catch(() => {}),
    undoOf: ({ undo }) => (undo.length ? undoing(undo) : undefined),
    addSamples: () => call('addSamples', undefined).finally(askToPersist),
    cancelIndexing: () => void call('cancelIndexing', undefined).catch(() => {}),
    async removeDocuments(files) {
      const { removed, undo } = await call('remove', files);
      return { removed, undo: undoing(undo) };
    },
    forgetUnread: () => call('forgetUnread', undefined).then(undoing),
    getDocument: (file) => call('getDocument', file),
    getOriginal: (file) => call('getOriginal', file),
    correct: (file, correction) => call('correct', { file, correction }).then(undoing),
    diff: (before, after) => call('diff', [before, after]),
    audit: () => call('audit', undefined),
    async exportLibrary() {
      const name = `library-${new Date().toISOString().slice(0, 10)}.proviso`;
      const { content, missing } = await call('exportLibrary', undefined);
      return { pack: new File([content], name, { type: 'application/octet-stream' }), missing };
    },
    retry,
    hasPassphrase: !!site.pack?.isLocked,
    unlock: (passphrase, stays) => access.unlock(passphrase, stays),
    lock: () => access.lock(),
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
