import { toFailure } from '../../core/errors.ts';
import { storageFailure } from '../library/database.ts';
import type { SiteFiles } from '../site/site-files.ts';
import type { EnginePatch, Notices } from './state.ts';

/** Nothing tells a page that its cache has been cleared. */
const RECHECK_MILLISECONDS = 10_000;

/** Stores every file that the site needs, and says `ready` only while they are all there. */
export class OfflineCopy {
  private work?: Promise<void>;
  private isReady = false;

  constructor(
    private readonly files: SiteFiles,
    private readonly notices: Notices,
    private readonly tell: (patch: EnginePatch) => void,
  ) {
    setInterval(() => void (this.isReady && this.complete()), RECHECK_MILLISECONDS);
  }

  complete(): Promise<void> {
    return (this.work ??= this.store().finally(() => (this.work = undefined)));
  }

  private async store(): Promise<void> {
    if (!('caches' in self)) return this.tell({ offline: 'unavailable' });
    try {
      if ((await this.files.missing()).length) {
        this.isReady = false;
        this.tell({ offline: 'preparing' });
        await this.files.storeAll();
      }
      this.notices.set('offline', undefined);
      if (!this.isReady) this.tell({ offline: 'ready' });
      this.isReady = true;
    } catch (error) {
      this.isReady = false;
      const failure = toFailure(storageFailure(error));
      this.notices.set('offline', { ...failure, message: `This site will not work offline yet. ${failure.message}` });
      this.tell({ offline: 'unavailable' });
    }
  }
}
