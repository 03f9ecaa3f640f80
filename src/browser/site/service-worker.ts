// Serves one version of the site from the cache, with the headers that a static host cannot set.
import { contentTypeOf, type Site } from '../../core/packs/site.ts';
import { contentPolicy } from '../content-policy.ts';
import { currentSiteUrl } from '../site-names.ts';
import { SiteFiles } from './site-files.ts';

/** `publish` writes this above the script, so each version is a new service worker that carries its own page. */
declare const PUBLISHED: { site: Site; page: string };

// TypeScript cannot load its service worker types beside the DOM's.
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: 'install' | 'activate',
    listener: (event: { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
  addEventListener(
    type: 'fetch',
    listener: (event: { request: Request; respondWith(response: Promise<Response> | Response): void }) => void,
  ): void;
  addEventListener(type: 'message', listener: (event: MessageEvent<'identify' | 'take-over' | 'erase'>) => void): void;
}

const scope = self as unknown as Scope;
const { site, page } = PUBLISHED;
const siteUrl = currentSiteUrl();
const files = new SiteFiles(siteUrl, site);
/** Until a page is next opened, nothing more is stored. */
let isErased = false;

const ISOLATION = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

function respond(body: BodyInit | null, path: string): Response {
  // The page installs its own policy, which depends on settings that cannot be read from here.
  const policy = path === 'index.html' ? "object-src 'none'" : contentPolicy();
  return new Response(body, {
    headers: { ...ISOLATION, 'content-type': contentTypeOf(path), 'content-security-policy': policy },
  });
}

async function fileResponse(request: Request, path: string): Promise<Response> {
  const isListed = Object.hasOwn(site.files, path);
  const stored = await files.stored(path, { anyVersion: !isListed });
  // Only when it is passed on as it is does the browser keep its compiled code for the next start.
  if (stored && path.endsWith('.wasm')) return stored;
  if (stored) return respond(stored.body, path);
  return isListed ? respond(await files.load(path), path) : fetch(request);
}

scope.addEventListener('install', (event) => {
  // An update installs whole or not at all. The first version takes over at once, and the page fills the cache.
  if (scope.registration.active) event.waitUntil(files.storeAll());
});

scope.addEventListener('activate', (event) => event.waitUntil(scope.clients.claim()));

scope.addEventListener('message', ({ data, ports }) => {
  if (data === 'identify') ports[0]?.postMessage(site.id);
  if (data === 'take-over') void scope.skipWaiting();
  if (data !== 'erase') return;
  isErased = true;
  void files.stop().then(() => ports[0]?.postMessage(null));
});

scope.addEventListener('fetch', (event) => {
  const { request } = event;
  const [url = ''] = request.url.split(/[?#]/);
  if (request.method !== 'GET' || !url.startsWith(siteUrl)) return;
  const path = url.slice(siteUrl.length);
  // Any other page under this path may be another site's.
  if (request.mode === 'navigate') {
    isErased = false;
    if (path === '' || path === 'index.html') event.respondWith(respond(page, 'index.html'));
  } else if (
    !isErased &&
    request.cache !== 'no-store' &&
    (Object.hasOwn(site.files, path) || path.startsWith('assets/'))
  ) {
    event.respondWith(fileResponse(request, path));
  }
});
