// The page's side of "staff only": the passphrase that this device keeps, and whether the host still lets it in.
import type { Keys } from '../../core/packs/lock.ts';
import { PACKS_FOLDER, SERVICE_WORKER_FILE, type Site } from '../../core/packs/site.ts';
import type { Access } from '../engine/pack-lock.ts';
import { currentSiteUrl, localName } from '../site-names.ts';
import { readLocal, watchLocal, writeLocal } from '../web-storage.ts';
import { atMost } from './registration.ts';

const KEYS = 'keys';
const SHUT_OUT = 'shut-out';
const CHECK_MILLISECONDS = 30 * 60_000;
/** A question waits this long for the host's word. After that it is answered as it would be offline. */
const HOST_MILLISECONDS = 2000;

function keysIn(area: 'localStorage' | 'sessionStorage'): Keys | undefined {
  try {
    return (JSON.parse(readLocal(KEYS, area) ?? 'null') as Keys | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Nothing if the host cannot be reached, or fails for a reason of its own. */
async function isRefusedByHost(signal: AbortSignal): Promise<boolean | undefined> {
  // Every release has this file. Some hosts answer 403 for one that is missing, as an old pack would be.
  const request = { cache: 'no-store', redirect: 'manual', signal } as const;
  const response = await fetch(currentSiteUrl() + SERVICE_WORKER_FILE, request).catch(() => undefined);
  void response?.body?.cancel().catch(() => {});
  if (response?.ok) return false;
  // Over HTTPS only the host itself can redirect, and not a hotel's network.
  const isSentToSignIn = response?.type === 'opaqueredirect' && location.protocol === 'https:';
  return isSentToSignIn || response?.status === 401 || response?.status === 403 || undefined;
}

async function discardPacks(): Promise<void> {
  const cache = await caches.open(localName('files'));
  for (const request of await cache.keys()) {
    if (request.url.startsWith(`${currentSiteUrl()}${PACKS_FOLDER}/`)) await cache.delete(request);
  }
}

export class SiteAccess {
  /** As the engine was last told. */
  current: Access = { keys: keysIn('sessionStorage') ?? keysIn('localStorage'), isShutOut: !!readLocal(SHUT_OUT) };
  private work: Promise<unknown> = Promise.resolve();
  private hostsWord?: Promise<unknown>;
  private sharedKeys = keysIn('localStorage');

  /** `admit` tells the engine, and gives the keys back if they opened the pack. */
  constructor(
    private readonly site: Site,
    private readonly admit: (access: Access) => Promise<Keys | undefined>,
    private readonly signal: AbortSignal,
  ) {}

  start(): void {
    if (!this.site.pack) return;
    if (this.current.keys) void this.change({}).catch(() => {});
    this.checkHost();
    const timer = setInterval(() => this.checkHost(), CHECK_MILLISECONDS);
    this.signal.addEventListener('abort', () => clearInterval(timer));
    watchLocal(() => this.signal.aborted || this.followOtherTabs());
  }

  /** A question waits for this, so that it meets neither a lock that is being opened nor a copy that is about to go. */
  async settled(): Promise<void> {
    await this.hostsWord;
    await this.work;
  }

  checkHost(): void {
    if (!this.site.pack) return;
    const checking = isRefusedByHost(this.signal).then(async (isShutOut) => {
      if (isShutOut === undefined || this.signal.aborted) return;
      writeLocal(SHUT_OUT, isShutOut ? 'yes' : null);
      if (isShutOut !== this.current.isShutOut) await this.change({ isShutOut });
      if (isShutOut) await discardPacks();
    });
    this.hostsWord = atMost(
      HOST_MILLISECONDS,
      checking.catch(() => {}),
    );
  }

  /** Gives whether the passphrase fits. Unless `stays`, only this tab keeps it. */
  async unlock(passphrase: string, stays: boolean): Promise<boolean> {
    const keys = await this.change({ keys: { passphrase } });
    if (!keys) return false;
    this.store(keys, stays);
    return true;
  }

  async lock(): Promise<void> {
    this.store(undefined, true);
    await this.change({ keys: undefined });
  }

  private store(keys: Keys | undefined, stays: boolean): void {
    this.sharedKeys = stays ? keys : undefined;
    const json = keys ? JSON.stringify(keys) : null;
    writeLocal(KEYS, stays ? json : null);
    writeLocal(KEYS, stays ? null : json, 'sessionStorage');
  }

  private change(patch: Partial<Access>): Promise<Keys | undefined> {
    const access = (this.current = { ...this.current, ...patch });
    const admitting = this.work.then(async () => {
      const keys = await this.admit(access);
      if (!keys || this.current !== access || this.signal.aborted) return keys;
      this.current = { ...access, keys };
      // After an update the pack has a new key, which is kept so that the next start is quick.
      for (const area of ['localStorage', 'sessionStorage'] as const) {
        if (keysIn(area)?.passphrase === keys.passphrase) writeLocal(KEYS, JSON.stringify(keys), area);
      }
      return keys;
    });
    this.work = admitting.catch(() => {});
    return admitting;
  }

  private followOtherTabs(): void {
    const [before, keys] = [this.sharedKeys, keysIn('localStorage')];
    const isShutOut = !!readLocal(SHUT_OUT);
    this.sharedKeys = keys;
    const hasOtherKeys = keys?.passphrase !== before?.passphrase;
    if (hasOtherKeys || isShutOut !== this.current.isShutOut) {
      void this.change({ isShutOut, ...(hasOtherKeys && { keys }) }).catch(() => {});
    }
  }
}
