/** Long enough for any browser to have started the download. */
const URL_LIFETIME_MILLISECONDS = 60_000;

export function download(name: string, content: Blob): void {
  // As plain bytes, so that an HTML original can never be opened under this site's origin.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MILLISECONDS);
}
