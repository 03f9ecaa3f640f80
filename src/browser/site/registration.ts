import { SERVICE_WORKER_FILE } from '../../core/packs/site.ts';
import { currentSiteUrl } from '../site-names.ts';

const scriptUrl = (): string => currentSiteUrl() + SERVICE_WORKER_FILE;

/** Undefined on plain HTTP, and wherever the browser refuses service workers. */
export async function register(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    // Registering again would wait behind an update that is being downloaded.
    const existing = await navigator.serviceWorker.getRegistration();
    if (existing?.scope === currentSiteUrl() && existing.active?.scriptURL === scriptUrl()) return existing;
    return await navigator.serviceWorker.register(scriptUrl(), { updateViaCache: 'none' });
  } catch {
    return undefined;
  }
}

/** A site in a folder above this one may have a service worker too. */
export function isControlled(): boolean {
  try {
    return navigator.serviceWorker.controller?.scriptURL === scriptUrl();
  } catch {
    return false;
  }
}

export function controllerChange(): Promise<unknown> {
  return new Promise((resolve) =>
    navigator.serviceWorker.addEventListener('controllerchange', resolve, { once: true }),
  );
}

export function atMost<Value>(milliseconds: number, work: Promise<Value>): Promise<Value | undefined> {
  return Promise.race([work, new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), milliseconds))]);
}

const REPLY_MILLISECONDS = 10_000;

/** A service worker's reply, or nothing if it gives none. */
export function askWorker<Reply>(
  worker: ServiceWorker | null,
  request: 'identify' | 'erase',
): Promise<Reply | undefined> {
  if (!worker) return Promise.resolve(undefined);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return atMost(REPLY_MILLISECONDS, new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))));
}

/** Calls `listener` whenever one of the registration's workers moves on a stage. */
export function watchWorkers(registration: ServiceWorkerRegistration, listener: () => void): void {
  const watch = (): void => {
    const { installing, waiting, active } = registration;
    for (const worker of [installing, waiting, active]) worker?.addEventListener('statechange', listener);
  };
  registration.addEventListener('updatefound', watch);
  watch();
}

const TAKE_OVER_MILLISECONDS = 5000;

/** Loads the page again, as the newest version that is stored. Other tabs carry on as they are. */
export async function openUpdate(registration?: ServiceWorkerRegistration): Promise<void> {
  if (registration?.waiting) {
    registration.waiting.postMessage('take-over');
    await atMost(TAKE_OVER_MILLISECONDS, controllerChange());
  }
  location.reload();
}

const UNASKED = 'updated';

/** Opens an update that nobody asked for; but never twice running, whatever state the browser is in. */
export async function openUpdateUnasked(registration: ServiceWorkerRegistration): Promise<void> {
  const [{ type }] = performance.getEntriesByType('navigation') as [PerformanceNavigationTiming];
  if (!registration.waiting || (type === 'reload' && history.state === UNASKED)) return;
  history.replaceState(UNASKED, '');
  await openUpdate(registration);
}

/** Once the page is up to date, the next update may open unasked again. */
export function forgetUnaskedUpdate(): void {
  if (history.state === UNASKED) history.replaceState(null, '');
}
