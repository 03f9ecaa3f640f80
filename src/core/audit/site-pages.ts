// Links such as /people/leave/ start from a site's root, which may lie above or below the audited folder.
import type { Document } from '../documents/types.ts';
import { groupBy } from '../versions/group-by.ts';

const SITE_LINK = /(?<!!)\[[^\]]{0,300}\]\(<?(\/(?!\/)[^\s()#?>]{1,500})/g;
const PAGE_TYPE = /\.(?:mdx?|markdown|txt|pdf|docx?|html?|xlsx?)$/i;
/** With more dead ends than this, the folder is taken for one part of a site, whose other pages cannot be judged. */
const MAX_DEAD_ENDS = 3;
/** Even then a dead end counts, where this many links into the same folder do lead somewhere for each that does not. */
const LIVE_PER_DEAD = 4;

/** A page's address, as site generators make it from its path: no type, index, ordering number or capitals. */
function segmentsOf(path: string): string[] {
  return path
    .replace(PAGE_TYPE, '')
    .replace(/(?:^|\/)(?:_?index|readme)$/i, '')
    .split('/')
    .map((name) => name.toLowerCase().replace(/%20|^\d+[-_. ](?:\d\d-\d\d-)?|[^\p{L}\d]/gu, ''))
    .filter(Boolean);
}

const tailsOf = (segments: readonly string[]): string[] => segments.map((_, at) => segments.slice(at).join('/'));

/** The site-absolute links, among those of some documents, that lead to no page. */
export function deadSiteLinks(documents: readonly Document[], files: Iterable<string>): Set<string> {
  const pages = documents.filter(({ format }) => format === 'markdown');
  // Front matter may give a page other addresses, as a permalink, a slug or a redirect.
  const aliases = pages.flatMap(({ text, bodyStart }) =>
    [...text.slice(0, bodyStart).matchAll(/(?:slug: *["']?|[\s"'[]\/)([\w./-]+)/g)].map(([, path = '']) => path),
  );
  const paths = [...files, ...aliases].map(segmentsOf);
  const withFolders = paths.flatMap((path) => path.map((_, at) => path.slice(0, at + 1)));
  const [wholes, tails] = [new Set(withFolders.map((path) => path.join('/'))), new Set(withFolders.flatMap(tailsOf))];
  const leadsSomewhere = (link: string): boolean => {
    const own = tailsOf(segmentsOf(link));
    return (
      !own[0] || tails.has(own[0]) || own.some((tail) => wholes.has(tail) || (tail.includes('/') && tails.has(tail)))
    );
  };

  const written = pages.flatMap(({ text }) => [...text.matchAll(SITE_LINK)].map(([, link = '']) => link));
  const links = [...new Set(written)].filter((link) => PAGE_TYPE.test(link) || !/\.\w+$/.test(link));
  const dead = new Set(links.filter((link) => !leadsSomewhere(link)));
  if (dead.size <= MAX_DEAD_ENDS) return dead;
  const byFolder = groupBy(links, (link) => [segmentsOf(link).slice(0, -1).join('/')]);
  return new Set(
    [...byFolder.values()].flatMap((together) => {
      const own = together.filter((link) => dead.has(link));
      return together.length - own.length >= LIVE_PER_DEAD * own.length ? own : [];
    }),
  );
}
