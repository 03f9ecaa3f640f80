import type { Span } from '../../core/documents/types.ts';
import type { Bookmark } from '../sources/reader.svelte.ts';

export const VIEW_TITLES = {
  questions: 'Questions',
  threads: 'Threads',
  library: 'Library',
  audit: 'Audit',
  pins: 'Pins',
  changes: 'What changed',
  settings: 'Settings',
  privacy: 'Privacy',
  questionnaires: 'Questionnaires',
} as const;

export type ViewName = keyof typeof VIEW_TITLES;

export interface Route {
  view: ViewName;
  /** What a shared link points at. */
  bookmark?: Bookmark;
}

export function linkTo(view: ViewName): string {
  return view === 'questions' ? '#/' : `#/${view}`;
}

/** Names a file and offsets, after the `#`, which no host sees. `edition` tells when the offsets have gone stale. */
export function clauseLink(file: string, hash: string, span?: Span): string {
  const query = new URLSearchParams({
    file,
    ...(span && { at: `${span.start}-${span.end}`, edition: hash.slice(0, 8) }),
  });
  return `${linkTo('library')}?${query}`;
}

export function parseRoute(hash: string): Route {
  const [, name = '', search] = /^#\/(\w*)(?:\?(.*))?$/.exec(hash) ?? [];
  const view = Object.hasOwn(VIEW_TITLES, name) ? (name as ViewName) : 'questions';
  const query = new URLSearchParams(search);
  const file = query.get('file');
  if (!file) return { view };
  const [, start, end] = /^(\d+)-(\d+)$/.exec(query.get('at') ?? '') ?? [];
  const highlights = start ? [{ start: Number(start), end: Number(end) }] : [];
  return { view, bookmark: { file, highlights, hash: query.get('edition') ?? undefined } };
}
