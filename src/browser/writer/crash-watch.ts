// A model that is too large ends the tab without any error. Only a mark that was left behind tells of it.
import { ProvisoError } from '../../core/errors.ts';
import type { WebModel } from '../../core/writing/hosting.ts';
import { withLock } from '../locks.ts';
import { localName } from '../site-names.ts';
import { readLocal, writeLocal } from '../web-storage.ts';

const keyOf = (id: string): string => `writer-loading:${id}`;

export function forgetCrash(id: string): void {
  writeLocal(keyOf(id), null);
}

/** Runs `load`, unless the page died the last time that it did. */
export function watchingForCrash({ id, name }: WebModel, load: () => Promise<void>): Promise<void> {
  return withLock(localName(keyOf(id)), { ifAvailable: true }, async (isHeld) => {
    // Another tab is loading the model, and the mark is its own.
    if (!isHeld) return load();
    if (readLocal(keyOf(id)))
      throw new ProvisoError(
        'models',
        `The page crashed while it was loading ${name}, which may be too large for this device.`,
        'Choose a smaller model in Settings, or choose this one afresh to try again.',
      );
    const forget = (): void => forgetCrash(id);
    writeLocal(keyOf(id), 'yes');
    addEventListener('pagehide', forget);
    try {
      await load();
    } finally {
      removeEventListener('pagehide', forget);
      forget();
    }
  });
}
