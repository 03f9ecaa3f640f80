// Which thread is open is a matter for each tab, so it goes in session storage.
import { localName } from '../../browser/site-names.ts';

export function recallOpenThread(): string | null {
  try {
    return sessionStorage.getItem(localName('thread'));
  } catch {
    return null;
  }
}

export function rememberOpenThread(id: string): void {
  try {
    sessionStorage.setItem(localName('thread'), id);
  } catch {
    // The engine already reports that storage is unavailable.
  }
}
