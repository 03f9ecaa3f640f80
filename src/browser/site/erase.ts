import { ProvisoError } from '../../core/errors.ts';
import { currentSiteUrl, localName } from '../site-names.ts';
import { askWorker, atMost } from './registration.ts';

const DATABASES = ['library', 'questionnaires'];
const DELETE_MILLISECONDS = 20_000;
const STOP_MILLISECONDS = 2000;

/** Where the browser lacks or forbids a kind of storage, there is nothing in it to erase. */
async function ifAvailable<Value>(find: () => Value | Promise<Value>): Promise<Value | undefined> {
  try {
    return await find();
  } catch {
    return undefined;
  }
}

const isOwn = (name: string): boolean => name.startsWith(localName(''));

/** Each tab has a sessionStorage of its own, so each must call this. */
export async function eraseWebStorage(): Promise<void> {
  for (const name of ['localStorage', 'sessionStorage'] as const) {
    const area = await ifAvailable(() => window[name]);
    for (const key of Object.keys(area ?? {}).filter(isOwn)) area?.removeItem(key);
  }
}

async function eraseDatabase(name: string): Promise<void> {
  const request = await ifAvailable(() => indexedDB.deleteDatabase(localName(name)));
  if (!request) return;
  const outcome = new Promise<boolean>((resolve) => {
    request.onsuccess = () => resolve(true);
    request.onerror = () => resolve(request.error?.name === 'SecurityError');
  });
  if (await atMost(DELETE_MILLISECONDS, outcome)) return;
  throw new ProvisoError(
    'storage',
    `The ${name} could not be erased.`,
    "Close this site's other tabs and erase again.",
  );
}

/** Another tab's workers may write until they have stopped, so each tab calls this after stopping its own. */
export async function eraseCaches(): Promise<void> {
  for (const name of (await ifAvailable(() => caches.keys())) ?? []) if (isOwn(name)) await caches.delete(name);
}

async function eraseServiceWorker(): Promise<void> {
  const registration = await ifAvailable(() => navigator.serviceWorker.getRegistration());
  if (registration?.scope !== currentSiteUrl()) return;
  // Unregistering waits for an update that is being downloaded, which would also fill the cache again.
  const { installing, waiting, active } = registration;
  const stopping = Promise.all([installing, waiting, active].map((worker) => askWorker(worker, 'erase')));
  await atMost(STOP_MILLISECONDS, stopping);
  await atMost(STOP_MILLISECONDS, registration.unregister().then(eraseCaches));
}

/** Removes what this site stored, and nothing of any other site on the origin. One failure spares nothing else. */
export async function eraseSite(): Promise<void> {
  const erasures = [eraseWebStorage(), ...DATABASES.map(eraseDatabase), eraseServiceWorker().finally(eraseCaches)];
  await Promise.allSettled(erasures);
  await Promise.all(erasures);
}
