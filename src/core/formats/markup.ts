import { DomHandler, isTag, type AnyNode, type Element, type ParentNode } from 'domhandler';
import { findAll, textContent } from 'domutils';
import { Parser } from 'htmlparser2';
import { LIMITS } from '../limits.ts';
import { tooDeep, tooMany } from './faults.ts';

/** An HTML or XML element. In XML, names have lost their namespace prefixes. */
export type Tag = Element;

/** Old pages leave these open by the hundred, without meaning them to nest. */
const OFTEN_UNCLOSED = new Set(['a', 'b', 'i', 'u', 'font', 'span']);
const MAX_UNCLOSED = 1_000;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

class LimitedHandler extends DomHandler {
  private count = 0;
  private readonly depths = [0];

  override onopentag(name: string, attributes: Record<string, string>): void {
    const depth = (this.depths.at(-1) ?? 0) + Number(!OFTEN_UNCLOSED.has(name));
    if (depth > LIMITS.nesting || this.depths.push(depth) > MAX_UNCLOSED) throw tooDeep();
    if (++this.count > LIMITS.fileTags) throw tooMany('tags a file', LIMITS.fileTags);
    super.onopentag(name, attributes);
  }

  override onclosetag(): void {
    this.depths.pop();
    super.onclosetag();
  }
}

class XmlHandler extends LimitedHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    // A slide has both `id` and `r:id`, so an attribute keeps its full name as well.
    for (const [key, value] of Object.entries(attributes)) attributes[localName(key)] ??= value;
    super.onopentag(localName(name), attributes);
  }
}

/** Nothing is run or fetched, and no entity that the file declares is expanded. */
export function parseMarkup(source: string, language: 'html' | 'xml'): ParentNode {
  const xmlMode = language === 'xml';
  const handler = xmlMode
    ? new XmlHandler(undefined, { xmlMode, withStartIndices: true, withEndIndices: true })
    : new LimitedHandler(undefined, { withStartIndices: true, withEndIndices: true });
  new Parser(handler, { xmlMode, recognizeSelfClosing: true, recognizeCDATA: true }).end(source);
  return handler.root;
}

export function childTags(parent: ParentNode | undefined, name?: string): Tag[] {
  return parent?.children.filter((node): node is Tag => isTag(node) && (!name || node.name === name)) ?? [];
}

/** The first tag down a path of names. */
export function childAt(parent: Tag | undefined, ...path: string[]): Tag | undefined {
  return path.reduce(
    (tag, name) => tag?.children.find((node): node is Tag => isTag(node) && node.name === name),
    parent,
  );
}

/** The outermost tags below `parent` that match. */
export function findTags(parent: ParentNode | undefined, matches: (tag: Tag) => boolean): Tag[] {
  return childTags(parent).flatMap((tag) => (matches(tag) ? [tag] : findTags(tag, matches)));
}

/** The outermost tags below `parent` with one of these names. */
export function tagsNamed(parent: ParentNode | undefined, ...names: string[]): Tag[] {
  return findTags(parent, ({ name }) => names.includes(name));
}

/** Takes nodes out of the tree. domutils does so one at a time, which is slow among many siblings. */
export function removeAll(nodes: Iterable<AnyNode>): void {
  const dropped = new Set(nodes);
  for (const parent of new Set([...dropped].map((node) => node.parent))) {
    if (parent) parent.children = parent.children.filter((child) => !dropped.has(child));
  }
}

export function allTags(parent: ParentNode): Tag[] {
  return findAll(() => true, parent.children);
}

export function textOf(node: AnyNode | undefined): string {
  return node ? textContent(node) : '';
}
