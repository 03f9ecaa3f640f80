import type { PublisherSettings } from './settings.ts';

/** The organisation's own page for a file, if the publisher has said where those are. */
export function sourceUrlOf({ sourceUrl }: Pick<PublisherSettings, 'sourceUrl'>, file: string): string | undefined {
  return sourceUrl?.replaceAll('{path}', () => file.split('/').map(encodeURIComponent).join('/'));
}
