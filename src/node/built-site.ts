// A folder that a site generator built holds much that is no policy, and that nobody should be told was not read.
import * as z from 'zod/mini';
import type { PendingFile } from '../core/formats/expand.ts';
import { isSettingsFile } from '../core/library/settings.ts';

const MKDOCS_INDEX = 'search/search_index.json';
const SIGNS = /^(?:404\.html|sitemap\.xml|search\/search_index\.json|searchindex\.js)$/;
const FURNITURE =
  /\.(?:css|m?js|map|json|xml(?:\.gz)?|webmanifest|wasm|woff2?|ttf|otf|eot|ico|svg|png|gif|webp|avif|jpe?g|inv|licen[cs]e\.txt)$|^(?:_sources|_static|pagefind)\/|^(?:(?:404|search|genindex)(?:\/index)?\.html|(?:robots|llms(?:-full)?)\.txt)$/i;

const indexSchema = z.object({ docs: z.array(z.object({ location: z.string() })) });

/** The files that may be policies and, of an MkDocs site, its search index. Any other folder keeps all its files. */
export function withoutFurniture<File extends PendingFile>(
  files: File[],
): { files: File[]; searchIndex?: PendingFile } {
  const isBuilt =
    files.some(({ file }) => SIGNS.test(file)) && files.some(({ file }) => /(?:^|\/)index\.html$/.test(file));
  if (!isBuilt) return { files };
  return {
    files: files.filter(({ file }) => isSettingsFile(file) || !FURNITURE.test(file)),
    searchIndex: files.find(({ file }) => file === MKDOCS_INDEX),
  };
}

/** Front matter is gone from a built page, so only the site's own index tells that it was kept out of search. */
export async function keptOutOf(searchIndex?: PendingFile): Promise<(file: string) => boolean> {
  try {
    const { docs } = z.parse(indexSchema, JSON.parse(Buffer.from((await searchIndex?.read()) ?? []).toString()));
    const pageOf = (location: string): string =>
      decodeURIComponent(location.replace(/#.*/, ''))
        .replace(/(?<=^|\/)$/, 'index.html')
        .normalize();
    const pages = new Set(docs.map(({ location }) => pageOf(location)));
    return (file) => pages.size > 0 && file.endsWith('.html') && !pages.has(file.normalize());
  } catch {
    return () => false;
  }
}
