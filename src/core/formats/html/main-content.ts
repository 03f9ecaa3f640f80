import { findTags, textOf, type Tag } from '../markup.ts';
import { isComment } from './exports.ts';
import { isInvisible } from './visibility.ts';

const FURNITURE_ROLE = /^(?:navigation|search|menu|menubar|toolbar|dialog|alertdialog|doc-toc)$/;
const FURNITURE_NAME =
  /(?:^|\s)(?:(?:site|page|main|top|global|side|left|right|js)[-_]?)?(?:nav(?:bar|igation|header|footer)?|menu|sidebar|breadcrumbs?|toc|pagination|headerlink|skip[-\w]{0,20}|(?:cookies?|consent)(?:[-_]?(?:banner|bar|notice|consent|popup))|social[-_]?(?:share|links)|share[-_]?(?:buttons|links)|newsletter|advert\w{0,7}|comments)(?:\s|$)/i;
const EDGE_NAME = /(?:^|\s)(?:(?:site|page|global)[-_]?)?(?:footer|masthead|cookies?)(?:\s|$)/i;
const CONTENT_NAME =
  /(?:^|\s)(?:main[-_]?content|content|main|(?:entry|post|article|page)[-_](?:content|body))(?:\s|$)/i;

const namesOf = ({ attributes }: Tag): string => `${attributes.id ?? ''} ${attributes.class ?? ''}`;
const lengths = new WeakMap<Tag, number>();

function textLength(node: Tag | string): number {
  if (typeof node === 'string') return node.trim().length;
  if (!lengths.has(node))
    lengths.set(
      node,
      node.children.reduce((sum, child) => sum + textLength(child), 0),
    );
  return lengths.get(node) ?? 0;
}

const named = (root: Tag, name: string): Tag[] => findTags(root, (tag) => tag.name === name);
const totalLength = (tags: Tag[]): number => tags.reduce((sum, tag) => sum + textLength(tag), 0);
const isMostlyLinks = (tag: Tag): boolean => totalLength(named(tag, 'a')) > textLength(tag) / 2;

function without(tag: Tag, isDropped: (tag: Tag) => boolean): Tag {
  const children = tag.children.flatMap((node): (Tag | string)[] =>
    typeof node === 'string' ? [node] : isDropped(node) ? [] : [without(node, isDropped)],
  );
  return { ...tag, children };
}

function declaredMain(page: Tag): Tag[] {
  const mains = findTags(page, ({ name, attributes }) => name === 'main' || attributes.role === 'main');
  if (totalLength(mains)) return mains;
  // Weaker signs count only where they hold most of the page's words.
  const guesses = [named(page, 'article'), findTags(page, (tag) => CONTENT_NAME.test(namesOf(tag)))];
  return guesses.find((tags) => totalLength(tags) > textLength(page) * 0.7) ?? [];
}

/** The page without what is hidden, and without the menus, banners and footers around its text. */
export function mainContent(root: Tag): Tag[] {
  const seen = without(root, (tag) => isInvisible(tag.name, tag.attributes) || isComment(tag));
  const page = without(seen, (tag) => {
    if (tag.name === 'nav' || FURNITURE_ROLE.test(tag.attributes.role ?? '')) return true;
    if (tag.name === 'a') return /^\s*[#¶§🔗]\s*$/u.test(textOf(tag));
    // A name is weak evidence: `<section id="comments">` may be a policy's section on comments.
    const isSection = /^(h[1-6]|section|main|article)$/.test(tag.name) && !isMostlyLinks(tag);
    return (
      !isSection && FURNITURE_NAME.test(namesOf(tag)) && (textLength(tag) < textLength(seen) / 2 || isMostlyLinks(tag))
    );
  });
  const mains = declaredMain(page);
  const isAround = (tag: Tag): boolean => {
    const { name, attributes } = tag;
    if (name === 'header' || attributes.role === 'banner') return !named(tag, 'h1').length || isMostlyLinks(tag);
    const isEdge = name === 'footer' || name === 'aside' || /^(contentinfo|complementary)$/.test(attributes.role ?? '');
    return isEdge || (name === 'div' && EDGE_NAME.test(namesOf(tag)) && textLength(tag) < textLength(page) / 2);
  };
  const isLinkList = (tag: Tag): boolean => /^(aside|footer)$/.test(tag.name) && isMostlyLinks(tag);
  if (mains.length) {
    // The title often stands just above the main content.
    const titles = mains.some((main) => named(main, 'h1').length)
      ? []
      : named(page, 'h1').filter((title) => !isMostlyLinks(title));
    return [...titles.slice(-1), ...mains.map((main) => without(main, isLinkList))];
  }
  const inSections = new Set(
    findTags(page, ({ name }) => name === 'section' || name === 'article').flatMap((tag) => findTags(tag, isAround)),
  );
  return [without(page, (tag) => (inSections.has(tag) ? isLinkList(tag) : isAround(tag)))];
}
