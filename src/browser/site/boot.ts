// The first script, written into the page. Nothing else is fetched until the content security policy is in place.
import { installContentPolicy } from '../content-policy.ts';
import { currentSiteUrl } from '../site-names.ts';
import { siteOfPage } from './page-site.ts';
import {
  atMost,
  controllerChange,
  isControlled,
  openUpdate,
  openUpdateUnasked,
  register,
  watchWorkers,
} from './registration.ts';
import { SiteFiles } from './site-files.ts';

const CONTROL_MILLISECONDS = 8000;

/** A service worker takes over only once the old one is idle, which it never is after the app starts loading models. */
async function openStoredUpdate(): Promise<void> {
  const registration = await register();
  if (registration) await openUpdateUnasked(registration);
}

/** Each of these would otherwise be asked for only when the one before it has run. Whoever needs one reports its failure. */
function fetchAhead(): void {
  if (!('caches' in self)) return;
  const files = new SiteFiles(currentSiteUrl(), siteOfPage());
  for (const path of files.site.first) files.load(path).catch(() => {});
}

/** On a first visit, so that what the page loads is stored as it arrives and need not be fetched again. */
async function comeUnderControl(): Promise<void> {
  if (isControlled()) return openStoredUpdate();
  fetchAhead();
  const registration = await register();
  // An active worker that is not in control was bypassed by a hard reload, and will stay so.
  if (registration && !registration.active) await controllerChange();
}

function add(element: Element): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const copy = document.importNode(element);
    copy.addEventListener('load', resolve);
    copy.addEventListener('error', reject);
    document.head.append(copy);
    if (!element.matches('script, [rel=stylesheet]')) resolve(undefined);
  });
}

async function loadApp(): Promise<void> {
  const { content } = document.querySelector('#app-files') as HTMLTemplateElement;
  await Promise.all([...content.querySelectorAll('link')].map(add));
  await Promise.all([...content.querySelectorAll('script')].map(add));
}

/** A version that was never stored whole may since have left the server. Its successor then takes its place. */
async function recover(): Promise<void> {
  const message = document.querySelector('#starting');
  if (message) message.textContent = 'Proviso could not be loaded. Check the connection, then reload this page.';
  const registration = await register();
  if (!registration) return;
  const openIfStored = (): void => void (registration.waiting && openUpdate(registration));
  watchWorkers(registration, openIfStored);
  openIfStored();
  await registration.update().catch(() => {});
}

installContentPolicy();
atMost(CONTROL_MILLISECONDS, comeUnderControl()).then(loadApp).catch(recover);
