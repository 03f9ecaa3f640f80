// Word processors and documentation tools write HTML with habits of their own.
import { findTags, textOf, type Tag } from '../markup.ts';

const CLASS_RULE = /^\s*\.([\w-]{1,60})\s*\{([^{]*)$/;
/** Other styles may be undone by a script or a wider screen. */
const TEXT_STYLE = /font-weight: ?\w+|text-decoration(?:-line)?: ?line-through/g;

/** Google Docs keeps bold and struck-out text in classes. This copies those styles on to the tags. */
export function inlineTextStyles(root: Tag): void {
  const sheets = findTags(root, ({ name }) => name === 'style').map(textOf);
  const styles = new Map(
    sheets
      .flatMap((sheet) => sheet.split('}'))
      .flatMap((rule) => {
        const [, name, body = ''] = CLASS_RULE.exec(rule) ?? [];
        const kept = body.match(TEXT_STYLE);
        return name && kept ? [[name, kept.join(';')] as const] : [];
      }),
  );
  const apply = ({ attributes, children }: Tag): void => {
    const own = (attributes.class ?? '').split(/\s+/).flatMap((name) => styles.get(name) ?? []);
    if (own.length) attributes.style = [...own, attributes.style ?? ''].join(';');
    for (const child of children) if (typeof child !== 'string') apply(child);
  };
  if (styles.size) apply(root);
}

const isCommentLink = ({ name, attributes }: Tag): boolean =>
  name === 'a' && /^#(?:cmnt|_msocom_)\d/.test(attributes.href ?? '');

/** A reviewer's comment as Google Docs or Word exports it, or the mark that leads to one. */
export function isComment(tag: Tag): boolean {
  if (isCommentLink(tag) || /mso-element: ?comment/.test(tag.attributes.style ?? '')) return true;
  const opening = (parent?: Tag | string): Tag | string | undefined =>
    typeof parent === 'object' ? parent.children.find((node) => typeof node !== 'string' || node.trim()) : undefined;
  const link = tag.name === 'div' ? opening(opening(tag)) : undefined;
  return typeof link === 'object' && /^#cmnt_ref\d/.test(link.attributes.href ?? '');
}

/** A footnote's mark that only a style sheet raises. */
export function isFootnoteMark({ name, attributes }: Tag): boolean {
  return name === 'a' && /noteref|footnote-?ref/i.test(`${attributes.role} ${attributes.class}`);
}

export function isTitleParagraph({ name, attributes }: Tag, isFirst: boolean): boolean {
  return name === 'p' && isFirst && /(?:^|\s)(?:Mso)?title(?:\s|$)/i.test(attributes.class ?? '');
}
