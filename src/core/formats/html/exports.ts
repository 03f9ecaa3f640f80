// Word processors, wikis and documentation tools write HTML with habits of their own.
import { isTag, Text, type AnyNode, type ParentNode } from 'domhandler';
import { boxSign, elementSign, iconSign } from '../../documents/signs.ts';
import { allTags, childTags, tagsNamed, textOf, type Tag } from '../markup.ts';
import { equationText } from '../office/equations.ts';
import { UNREAD_ICONS, unreadIncludes } from '../warnings.ts';
import { styleOf } from './style-sheets.ts';

const ICON_TAGS = /^(?:img|svg|i|em|span|div|input|ac:emoticon)$/;
const SWITCHES_LAYOUT = /toggle|drawer|menu|nav|tab|accordion|collaps|search|palette/i;
const INCLUDING_MACRO = /^(?:include|excerpt-include|multiexcerpt-include|view-?file|viewpdf|viewxls)$/;
const HOLDS_NO_RULE = /youtu|vimeo|loom\.com|\/maps|googletagmanager|^about:/;
const CONFLUENCE_NAMES = new Map(
  Object.entries({
    'ac:task-list': 'ul',
    'ac:task': 'li',
    'ac:rich-text-body': 'div',
    'ac:plain-text-body': 'pre',
    'ac:layout-cell': 'div',
    'ac:placeholder': 'template',
    'ac:task-id': 'template',
    'ac:task-uuid': 'template',
  }),
);
const PIXELS: Record<string, number> = { px: 1, pt: 4 / 3, in: 96, cm: 38, em: 16, rem: 16 };
const PIXELS_PER_LEVEL = 40;

const isCommentLink = ({ name, attribs }: Tag): boolean =>
  name === 'a' && /^#(?:cmnt|_msocom_)\d/.test(attribs.href ?? '');

/** A reviewer's comment as Google Docs or Word exports it, or the mark that leads to one. */
export function isComment(tag: Tag): boolean {
  if (isCommentLink(tag) || /mso-element: ?comment/.test(tag.attribs.style ?? '')) return true;
  const opening = (parent?: AnyNode): AnyNode | undefined =>
    parent && isTag(parent) ? parent.children.find((node) => isTag(node) || textOf(node).trim()) : undefined;
  const link = tag.name === 'div' ? opening(opening(tag)) : undefined;
  return !!link && isTag(link) && /^#cmnt_ref\d/.test(link.attribs.href ?? '');
}

export function isTitleParagraph({ name, attribs }: Tag): boolean {
  return name === 'p' && /(?:^|\s)(?:Mso)?title(?:\s|$)/i.test(attribs.class ?? '');
}

/** How deep a list or an item stands, where an export writes every level flat and only indents it. */
export function flatDepth(tag: Tag): number {
  const { class: classes = '', style = '' } = tag.attribs;
  const fromOne = /mso-list: ?\w+ level(\d)/.exec(style)?.[1] ?? tag.attribs['data-aria-level'];
  const fromZero = /(?:lst-[\w]+-|ql-indent-)(\d)\b/.exec(classes)?.[1];
  if (fromOne ?? fromZero) return Number(fromZero ?? Number(fromOne) - 1);
  const [, size = 0, unit = ''] = /^([\d.]+)([a-z]+)/.exec(styleOf(tag).get('margin-left') ?? '') ?? [];
  return Math.round((Number(size) * (PIXELS[unit] ?? 0)) / PIXELS_PER_LEVEL) || 0;
}

function hasText(node: AnyNode, except: Tag): boolean {
  return (
    node !== except && (isTag(node) ? node.children.some((child) => hasText(child, except)) : !!textOf(node).trim())
  );
}

/** Whether an element is all that a table's cell holds. */
function fillsCell(tag: Tag): boolean {
  let outer = tag.parent;
  for (let steps = 0; steps < 4 && outer && isTag(outer) && outer.name !== 'td'; steps++) outer = outer.parent;
  return !!outer && isTag(outer) && outer.name === 'td' && outer.children.length < 9 && !hasText(outer, tag);
}

function iconText(tag: Tag): string | undefined {
  const { name, attribs } = tag;
  const { class: classes = '', id = '' } = attribs;
  if (name === 'input' && SWITCHES_LAYOUT.test(`${classes} ${id} ${attribs.name}`)) return undefined;
  if (/material-(?:icons|symbols)/.test(classes)) return iconSign(textOf(tag)) ?? '';
  const isEmpty = name === 'svg' || tag.children.every((child) => !isTag(child) && !textOf(child).trim());
  if (!isEmpty) return undefined;
  const description = attribs.alt || attribs['aria-label'] || attribs.title || textOf(tagsNamed(tag, 'title')[0]);
  const sign = elementSign(name, attribs) ?? iconSign(description);
  return sign ? ` ${sign} ` : description && name !== 'input' && fillsCell(tag) ? description : undefined;
}

/** The words that an element shows and does not hold as text. */
function shownText(tag: Tag): string | undefined {
  const { name, attribs } = tag;
  if (name === 'time' && !textOf(tag).trim()) return attribs.datetime;
  if (name === 'math') return equationText(tag).trim();
  if (name === 'ac:task-status') return `${boxSign(textOf(tag).trim() === 'complete')} `;
  if (name === 'ac:parameter') return attribs['ac:name'] === 'title' ? textOf(tag) : '';
  if (name === 'ac:link' && !textOf(tag).trim())
    return childTags(tag)
      .map((target) => target.attribs['ri:content-title'] ?? target.attribs['ri:filename'] ?? '')
      .join('');
  if (name === 'select') return textOf(tagsNamed(tag, 'option').find((option) => 'selected' in option.attribs));
  if (name === 'input' && /^(?:text|number|date|)$/.test(attribs.type ?? '')) return attribs.value;
  return ICON_TAGS.test(name) ? iconText(tag) : undefined;
}

function includedName(tag: Tag): string[] {
  const { name, attribs } = tag;
  if (name === 'ac:structured-macro' && INCLUDING_MACRO.test(attribs['ac:name'] ?? '')) {
    const [target] = tagsNamed(tag, 'ri:page', 'ri:attachment');
    return [target?.attribs['ri:content-title'] ?? target?.attribs['ri:filename'] ?? 'a page'];
  }
  const address = /^(?:iframe|embed|object)$/.test(name) ? (attribs.src ?? attribs.data) : undefined;
  // An address may hold a key, and a warning is published with its document.
  return address && !HOLDS_NO_RULE.test(address) ? [address.replace(/[?#].*/s, '').slice(-80)] : [];
}

/** Turns icons, tick boxes, filled fields, equations and Confluence's own tags into text. Gives warnings of what it cannot. */
export function spellOut(root: ParentNode): string[] {
  const tags = allTags(root);
  const warnings = unreadIncludes(tags.flatMap(includedName));
  let hasMuteIcon = false;
  for (const tag of tags) {
    const text = shownText(tag);
    const isIcon =
      /^(?:img|svg|i)$/.test(tag.name) &&
      !/spacer|blank|clear|pixel/.test(tag.attribs.src?.slice(-40) ?? '') &&
      tag.attribs.alt !== '';
    hasMuteIcon ||= text === undefined && isIcon && !textOf(tag).trim() && fillsCell(tag);
    tag.name = CONFLUENCE_NAMES.get(tag.name) ?? tag.name;
    if (text === undefined) continue;
    // A styled tick box hides the real one.
    if (tag.name === 'input' && tag.attribs.type === 'checkbox') tag.attribs = {};
    tag.name = 'span';
    tag.children = [Object.assign(new Text(text), { parent: tag })];
  }
  return hasMuteIcon ? [...warnings, UNREAD_ICONS] : warnings;
}
