import { Parser } from 'htmlparser2';
import { LIMITS } from '../limits.ts';
import { tooDeep, tooMany } from './faults.ts';

/** An HTML or XML element. In XML, names have lost their namespace prefixes. */
export interface Tag {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Tag | string)[];
}

/** Old pages leave these open by the hundred, without meaning them to nest. */
const OFTEN_UNCLOSED = new Set(['a', 'b', 'i', 'u', 'font', 'span']);
const MAX_UNCLOSED = 1_000;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Nothing is run or fetched, and no entity that the file declares is expanded. */
export function parseMarkup(source: string, language: 'html' | 'xml'): Tag {
  const isXml = language === 'xml';
  const root: Tag = { name: '', attributes: {}, children: [] };
  const open = [{ tag: root, depth: 0 }];
  let count = 0;
  const parser = new Parser(
    {
      onopentag(name, written) {
        const attributes = isXml
          ? Object.fromEntries(Object.entries(written).map(([key, value]) => [localName(key), value]))
          : written;
        const tag = { name: isXml ? localName(name) : name, attributes, children: [] };
        const depth = (open.at(-1)?.depth ?? 0) + Number(!OFTEN_UNCLOSED.has(name));
        if (depth > LIMITS.nesting || open.length > MAX_UNCLOSED) throw tooDeep();
        if (++count > LIMITS.fileTags) throw tooMany('tags a file', LIMITS.fileTags);
        open.at(-1)?.tag.children.push(tag);
        open.push({ tag, depth });
      },
      ontext: (text) => open.at(-1)?.tag.children.push(text),
      onclosetag: () => open.length > 1 && open.pop(),
    },
    { xmlMode: isXml, recognizeSelfClosing: true },
  );
  parser.end(source);
  return root;
}

export function childTags(parent: Tag | undefined, name?: string): Tag[] {
  return (
    parent?.children.filter((node): node is Tag => typeof node !== 'string' && (!name || node.name === name)) ?? []
  );
}

/** The first tag down a path of names. */
export function childAt(parent: Tag | undefined, ...path: string[]): Tag | undefined {
  return path.reduce(
    (tag, name) => tag?.children.find((node): node is Tag => typeof node !== 'string' && node.name === name),
    parent,
  );
}

/** The outermost tags below `parent` that match. */
export function findTags(parent: Tag | undefined, matches: (tag: Tag) => boolean): Tag[] {
  return childTags(parent).flatMap((tag) => (matches(tag) ? [tag] : findTags(tag, matches)));
}

export function textOf(node: Tag | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textOf).join('') ?? '');
}
