import { localName } from './site-names.ts';

/** Local storage is shared by the site's tabs. Session storage is one tab's, and outlasts a reload. */
type Area = 'localStorage' | 'sessionStorage';

/** Null when nothing is stored, or when the browser forbids storage. */
export function readLocal(name: string, area: Area = 'localStorage'): string | null {
  try {
    return globalThis[area].getItem(localName(name));
  } catch {
    return null;
  }
}

/** Gives whether it was kept. Null removes it. */
export function writeLocal(name: string, value: string | null, area: Area = 'localStorage'): boolean {
  try {
    if (value === null) globalThis[area].removeItem(localName(name));
    else globalThis[area].setItem(localName(name), value);
    return true;
  } catch {
    return false;
  }
}

/** Calls `listener` whenever another tab may have written. A page that Back brings back has missed those events. */
export function watchLocal(listener: () => void): void {
  for (const type of ['storage', 'pageshow']) addEventListener(type, listener);
}
