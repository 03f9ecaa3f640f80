// All project sites of one github.io account share an origin, so whatever is stored is named by the site's path.

/** The name of a database, cache, channel or lock of the site at `siteUrl`. */
export function nameOnSite(siteUrl: string, name: string): string {
  return `proviso:${new URL(siteUrl).pathname}:${name}`;
}

/** The folder that this page, or the service worker, was served from. */
export function currentSiteUrl(): string {
  return new URL('.', location.href).href;
}

/** For keys in localStorage and sessionStorage too: erasing removes those that were named here. */
export function localName(name: string): string {
  return nameOnSite(currentSiteUrl(), name);
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}
