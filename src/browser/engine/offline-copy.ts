import { toFailure } from '../../core/errors.ts';
import { storageFailure } from '../library/database.ts';
import type { SiteFiles } from '../site/site-files.ts';
import type { EnginePatch, Notices } from './state.ts';

/** Stores every file that the site needs, and says `ready` only while they are all there. */
export class OfflineCopy {
  private work?: Promise<void>;

  constructor(
    private readonly files: SiteFiles,
    private readonly notices: Notices,
    private readonly tell: (patch: EnginePatch) => void,
  ) {}

  complete(): Promise<void> {
    return (this.work ??= this.store().finally(() => (this.work = undefined)));
  }

  private async store(): Promise<void> {
    if (!('caches' in self)) return this.tell({ offline: 'unavailable' });
    try {
      if ((await this.files.missing()).length) {
        this.tell({ offline: 'preparing' });
        await this.files.storeAll();
      }
      this.notices.set('offline', undefined);
      this.tell({ offline: 'ready' });
    } catch (error) {
      const failure = toFailure(storageFailure(error));
      this.notices.set('offline', { ...failure, message: `This site will not work offline yet. ${failure.message}` });
      this.tell({ offline: 'unavailable' });
    }
  }
}
