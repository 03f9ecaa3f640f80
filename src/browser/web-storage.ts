import { localName } from './site-names.ts';

/** Null when nothing is stored, or when the browser forbids storage. */
export function readLocal(name: string): string | null {
  try {
    return localStorage.getItem(localName(name));
  } catch {
    return null;
  }
}

/** Gives whether it was kept. Null removes it. */
export function writeLocal(name: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(localName(name));
    else localStorage.setItem(localName(name), value);
    return true;
  } catch {
    return false;
  }
}
