import { withLock } from '../locks.ts';
import { localName } from '../site-names.ts';
import {
  askWorker,
  forgetUnaskedUpdate,
  isControlled,
  openUpdate,
  openUpdateUnasked,
  register,
  watchWorkers,
} from './registration.ts';

export interface WorkerStatus {
  /** Whether a service worker stands ready to serve this version, or a newer one, with the server gone. */
  serving: 'not-yet' | 'yes' | 'never';
  hasUpdate: boolean;
}

const CHECK_MILLISECONDS = 30 * 60_000;
/** An update that is stored this soon after the page opened is opened unasked, if the page is still untouched. */
const UNASKED_MILLISECONDS = 10_000;

const idOf = (worker: ServiceWorker | null): Promise<string | undefined> => askWorker(worker, 'identify');

/** Keeps this tab's version of the site in step with the service worker's. */
export class Updates {
  private registration?: ServiceWorkerRegistration;
  private isTouched = false;
  private isStopped = false;
  private inspections = 0;
  private readonly timer = setInterval(() => void this.check(), CHECK_MILLISECONDS);

  constructor(
    private readonly siteId: string,
    private readonly onStatus: (status: WorkerStatus) => void,
  ) {
    void withLock(localName(`version:${siteId}`), { mode: 'shared' }, () => new Promise(() => {}));
    for (const type of ['pointerdown', 'keydown', 'input', 'dragenter']) {
      addEventListener(type, () => (this.isTouched = true), { capture: true, once: true });
    }
    void this.connect();
  }

  /** Asks the server for a newer version. */
  async check(): Promise<void> {
    await this.connect();
    if (!this.isStopped) await this.registration?.update().catch(() => {});
  }

  apply(): void {
    void openUpdate(this.registration);
  }

  stop(): void {
    this.isStopped = true;
    clearInterval(this.timer);
  }

  /** Whether the files of other versions can go: none is on its way in, and no tab still runs one. */
  async isOnlyVersion(): Promise<boolean> {
    const { registration } = this;
    if (!registration || (await idOf(registration.active)) !== this.siteId) return false;
    const { held = [] } = await navigator.locks.query();
    const versions = new Set(held.map(({ name }) => name).filter((name) => name?.startsWith(localName('version:'))));
    return versions.size === 1 && !registration.installing && !registration.waiting;
  }

  /** Registers, or registers again if the browser has dropped the service worker. */
  async connect(): Promise<void> {
    if (this.isStopped) return;
    const registration = await register();
    if (!registration) return this.onStatus({ serving: 'never', hasUpdate: false });
    if (registration !== this.registration) watchWorkers(registration, () => void this.inspect(registration));
    this.registration = registration;
    await this.inspect(registration);
  }

  private async inspect(registration: ServiceWorkerRegistration): Promise<void> {
    const { active, waiting, installing } = registration;
    const inspection = ++this.inspections;
    const [activeId, waitingId] = await Promise.all([idOf(active), idOf(waiting)]);
    if (inspection !== this.inspections || this.isStopped) return;
    // After a hard reload the page is ahead of the service worker, which has only to catch up.
    if (waitingId === this.siteId) waiting?.postMessage('take-over');
    const newestId = waitingId ?? (isControlled() ? activeId : undefined);
    const hasUpdate = newestId !== undefined && newestId !== this.siteId;
    const isServing = activeId === this.siteId || hasUpdate;
    this.onStatus({ serving: isServing ? 'yes' : (active ?? waiting ?? installing) ? 'not-yet' : 'never', hasUpdate });
    if (!hasUpdate) forgetUnaskedUpdate();
    else if (!this.isTouched && performance.now() < UNASKED_MILLISECONDS) void openUpdateUnasked(registration);
  }
}
