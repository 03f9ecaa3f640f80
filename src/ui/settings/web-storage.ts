type Area = 'localStorage' | 'sessionStorage';

// Sites on one origin share these stores, so keys carry the site's path.
const keyOf = (name: string): string => `proviso:${new URL('.', location.href).pathname}:${name}`;

/** Null when nothing is stored, or when the browser forbids storage. */
export function recall(area: Area, name: string): string | null {
  try {
    return window[area].getItem(keyOf(name));
  } catch {
    return null;
  }
}

export function remember(area: Area, name: string, value: string): void {
  try {
    window[area].setItem(keyOf(name), value);
  } catch {
    // The choice then lasts for this visit, and the engine already reports that storage is unavailable.
  }
}
