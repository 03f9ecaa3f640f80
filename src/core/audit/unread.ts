import { describePages } from '../documents/pages.ts';
import type { Document } from '../documents/types.ts';
import { describeFailure } from '../errors.ts';
import { citationOf } from './faults.ts';
import type { Finding, UnreadFile } from './types.ts';

const PICTURE = /[^/]+\.(?:png|jpe?g|gif|svg|webp)$/i;
/** Files that a site or a repository needs, and that hold no policy. An index with no text only names its folder. */
const SCAFFOLDING =
  /(?:^|\/)(?:_?index\.md|LICEN[CS]E|CODEOWNERS|CNAME)$|\.(?:css|js|map|inv|ya?ml|toml|ico|ttf|woff2?)$/;
/** Where a site, or a browser that saves a page, keeps its pictures. */
const ASSETS = /(?:^|\/)(?:_?(?:static|assets|images|img|icons)|[^/]+_files)\//i;

export function unreadFiles(unread: readonly UnreadFile[], documents: readonly Document[]): Finding[] {
  // A picture that a document shows is no lost policy. One that stands alone may be a scan.
  const isIllustration = ({ file }: UnreadFile): boolean => {
    const [name] = PICTURE.exec(file) ?? [];
    if (!name) return false;
    return (
      ASSETS.test(file) ||
      documents.some(({ text }) => text.includes(name) || text.includes(name.replaceAll(' ', '%20')))
    );
  };
  return unread
    .filter((one) => !SCAFFOLDING.test(one.file) && !isIllustration(one))
    .map(({ file, failure }) => ({
      kind: 'unread',
      message: `${file} was not read. ${describeFailure(failure)}`,
      citations: [{ file, title: file, section: '', page: null, start: 0, end: 0, quote: '' }],
    }));
}

export function unreadPages(document: Document): Finding[] {
  const { file, unreadPages: pages, pageStarts } = document;
  if (!pages.length) return [];
  const citations = pages.map((page) => {
    const start = pageStarts[page - 1] ?? 0;
    return { ...citationOf(document, { start, end: start }), page };
  });
  const message = `No text could be read on ${describePages(pages)} of ${file}. Scan it again more clearly, or use the original.`;
  return [{ kind: 'unread', message, citations }];
}
