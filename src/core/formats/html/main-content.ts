import { isText, type AnyNode, type ParentNode } from 'domhandler';
import { findTags, removeAll, tagsNamed, textOf, type Tag } from '../markup.ts';

const FURNITURE_ROLE = /^(?:navigation|search|menu|menubar|toolbar|dialog|alertdialog|doc-toc)$/;
const FURNITURE_NAME =
  /(?:^|\s)(?:(?:site|page|main|top|global|side|left|right|js)[-_]?)?(?:nav(?:bar|igation|header|footer)?|menu|sidebar|breadcrumbs?|toc|pagination|headerlink|skip[-\w]{0,20}|(?:cookies?|consent)(?:[-_]?(?:banner|bar|notice|consent|popup))|social[-_]?(?:share|links)|share[-_]?(?:buttons|links)|newsletter|advert\w{0,7}|comments)(?:\s|$)/i;
const EDGE_NAME = /(?:^|\s)(?:(?:site|page|global)[-_]?)?(?:footer|masthead|cookies?)(?:\s|$)/i;
const CONTENT_NAME =
  /(?:^|\s)(?:main[-_]?content|content|main|(?:entry|post|article|page)[-_](?:content|body))(?:\s|$)/i;

const namesOf = ({ attribs }: Tag): string => `${attribs.id ?? ''} ${attribs.class ?? ''}`;
const isSectionName = (name: string): boolean => /^(h[1-6]|section|main|article)$/.test(name);

/** Lengths are remembered, so each stage that cuts the tree measures it afresh. */
class Measure {
  private readonly lengths = new Map<AnyNode, number>();

  of(node: AnyNode): number {
    if (!('children' in node)) return isText(node) ? node.data.trim().length : 0;
    if (!this.lengths.has(node)) this.lengths.set(node, this.total(node.children));
    return this.lengths.get(node) ?? 0;
  }

  total(nodes: AnyNode[]): number {
    return nodes.reduce((sum, node) => sum + this.of(node), 0);
  }

  isMostlyLinks(tag: Tag): boolean {
    return this.total(tagsNamed(tag, 'a')) > this.of(tag) / 2;
  }
}

function furnitureOf(page: ParentNode): Tag[] {
  const length = new Measure();
  return findTags(page, (tag) => {
    if (tag.name === 'nav' || FURNITURE_ROLE.test(tag.attribs.role ?? '')) return true;
    if (tag.name === 'a') return /^\s*[#¶§🔗]\s*$/u.test(textOf(tag));
    if (!FURNITURE_NAME.test(namesOf(tag))) return false;
    // A name is weak evidence: `<section id="comments">` may be a policy's section on comments.
    return length.isMostlyLinks(tag) || (!isSectionName(tag.name) && length.of(tag) < length.of(page) / 2);
  });
}

function declaredMain(page: ParentNode, length: Measure): Tag[] {
  const mains = findTags(page, ({ name, attribs }) => name === 'main' || attribs.role === 'main');
  if (length.total(mains)) return mains;
  // Weaker signs count only where they hold most of the page's words.
  const guesses = [tagsNamed(page, 'article'), findTags(page, (tag) => CONTENT_NAME.test(namesOf(tag)))];
  return guesses.find((tags) => length.total(tags) > length.of(page) * 0.7) ?? [];
}

/** Cuts away the menus, banners and footers around a page's text, and gives what is left. */
export function mainContent(page: ParentNode): AnyNode[] {
  removeAll(furnitureOf(page));
  const length = new Measure();
  const mains = declaredMain(page, length);
  const isAround = (tag: Tag): boolean => {
    const { name, attribs } = tag;
    if (name === 'header' || attribs.role === 'banner')
      return !tagsNamed(tag, 'h1').length || length.isMostlyLinks(tag);
    const isEdge = name === 'footer' || name === 'aside' || /^(contentinfo|complementary)$/.test(attribs.role ?? '');
    return isEdge || (name === 'div' && EDGE_NAME.test(namesOf(tag)) && length.of(tag) < length.of(page) / 2);
  };
  const isLinkList = (tag: Tag): boolean => /^(aside|footer)$/.test(tag.name) && length.isMostlyLinks(tag);
  if (mains.length) {
    // The title often stands just above the main content.
    const titles = mains.some((main) => tagsNamed(main, 'h1').length)
      ? []
      : tagsNamed(page, 'h1').filter((title) => !length.isMostlyLinks(title));
    removeAll(mains.flatMap((main) => findTags(main, isLinkList)));
    return [...titles.slice(-1), ...mains];
  }
  const inSections = new Set(tagsNamed(page, 'section', 'article').flatMap((tag) => findTags(tag, isAround)));
  removeAll(findTags(page, (tag) => (inSections.has(tag) ? isLinkList(tag) : isAround(tag))));
  return page.children;
}
