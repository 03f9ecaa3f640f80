import type { Document } from '../documents/types.ts';
import { snippetsOf } from './snippets.ts';
import type { Fault } from './faults.ts';
import type { Referents } from './referents.ts';

const LINK = /(?<!!)\[[^\]]{0,300}\]\((?:<([^>]{1,500})>|((?:[^\s()]|\([^\s()]*\)){1,500}))(?: "[^"]*")?\)/g;
/** Other targets depend on how a site is built, and cannot be judged from its sources. */
const DOCUMENT_PATH = /^(?![a-z][a-z\d+.-]*:|\/|www\.).*\.(?:md|markdown|txt|pdf|docx?|html?|xlsx?)$/i;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Null for a path that leaves the library. */
function resolve(from: string, path: string): string | null {
  const names = from.split('/').slice(0, -1);
  for (const name of path.split('/')) {
    if (name === '..' && names.pop() === undefined) return null;
    if (name !== '..' && name !== '.' && name !== '') names.push(name);
  }
  return names.join('/');
}

/** Every site generator makes its own anchors of headings. They agree on the letters. */
const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, '');

function anchorsOf({ title, text, sections }: Document): Set<string> {
  const written = [...text.matchAll(/\b(?:id|name)=["']?([^"'\s>]+)|\{:? ?#([\w-]+)|^[ >*-]*#{1,6} ([^{<\n]+)/gm)];
  const headings = sections.flatMap((section) => section.headings);
  return new Set(['', 'top', title, ...headings, ...written.map((match) => match.slice(1).join(''))].map(lettersOf));
}

const anchors = new WeakMap<object, Set<string>>();

/** Whether a document, or any chapter of a manual, has an anchor. */
function hasAnchor(owner: Document | Document[], anchor: string): boolean {
  const own = anchors.get(owner) ?? new Set([owner].flat().flatMap((document) => [...anchorsOf(document)]));
  anchors.set(owner, own);
  return own.has(lettersOf(anchor));
}

function faultOf(document: Document, target: string, referents: Referents): string | null {
  if (referents.deadSiteLinks.has(target.replace(/[#?].*/, ''))) return 'there is no such page';
  const [path = '', anchor = ''] = target.split('#').map((part) => decoded(part.replace(/\?.*/, '')));
  const file = path ? resolve(document.file, path) : document.file;
  if (file === null || (path && (referents.isPartial || !DOCUMENT_PATH.test(path)))) return null;
  // A site's pages are linked as .html and written as .md.
  if (![file, file.replace(/\.html$/, '.md')].some((name) => referents.files.has(name))) return 'there is no such file';
  const linked = referents.versions.get(file);
  // Converting another format loses its anchors.
  if (linked?.format !== 'markdown' || hasAnchor(linked, anchor)) return null;
  const manual = referents.manualOf(document);
  const isInManual = !path && (!manual || (manual.length > 1 && hasAnchor(manual, anchor)));
  return isInManual ? null : 'there is no such heading';
}

export function brokenLinks(document: Document, referents: Referents): Fault[] {
  return snippetsOf(document).flatMap((snippet) =>
    [...snippet.source.matchAll(LINK)].flatMap(([, bracketed, bare]) => {
      const target = bracketed ?? bare ?? '';
      const fault = faultOf(document, target, referents);
      return fault ? [{ message: `"${document.title}" links to ${target}, but ${fault}.`, span: snippet }] : [];
    }),
  );
}
