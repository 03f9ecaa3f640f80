import { isTag, isText, type AnyNode, type ParentNode } from 'domhandler';
import { allTags, type Tag } from '../markup.ts';
import { OPENS, styleOf } from './style-sheets.ts';
import { hasHidingClass, isFolded, isNeverText } from './visibility.ts';

/** What a child takes from its parent, unless it says otherwise. */
interface Look {
  isVisible: boolean;
  hasSize: boolean;
  colour?: string;
  /** Undefined where it is a picture, or a style sheet that is not at hand may set it. */
  backdrop?: string;
}

const OFF_SCREEN = /^-\d{3,}/;
const ZERO = /^(?:0*\.?0+[a-z%]{0,3}|1px)$/;
const NAMED_COLOURS: Record<string, string> = { white: '#ffffff', black: '#000000' };

function colourOf(written: string): string | undefined {
  const rgb = /^rgba?\( ?(\d+)[, ]+(\d+)[, ]+(\d+) ?(?:[,/] ?1)?\)$/.exec(written);
  if (rgb)
    return `#${rgb
      .slice(1)
      .map((value) => Number(value).toString(16).padStart(2, '0'))
      .join('')}`;
  if (/^#[\da-f]{3}$/.test(written)) return written.replace(/[\da-f]/g, '$&$&');
  return /^(?:#[\da-f]{6}|[a-z]+)$/.test(written) && !/^(?:inherit|initial|unset|currentcolor)$/.test(written)
    ? (NAMED_COLOURS[written] ?? written)
    : undefined;
}

function isHiddenByStyle(style: Map<string, string>): boolean {
  const is = (property: string, pattern: RegExp): boolean => pattern.test(style.get(property) ?? '');
  // What fades or slides in is hidden only for a moment.
  const isStill = !style.has('transition') && !style.has('animation');
  const isCropped = is('overflow', /hidden|clip/) && ['height', 'max-height', 'width'].some((side) => is(side, ZERO));
  const isPlaced = is('position', /absolute|fixed|relative/);
  return (
    is('display', /^none/) ||
    is('text-indent', OFF_SCREEN) ||
    (isPlaced && (is('left', OFF_SCREEN) || is('top', OFF_SCREEN) || is('clip', /^rect\([01][^2-9]*$/))) ||
    (isStill && (is('opacity', /^0*\.?0+$/) || isCropped))
  );
}

function lookOf({ attribs }: Tag, style: Map<string, string>, outer: Look): Look {
  const [visibility, size] = [style.get('visibility'), style.get('font-size')];
  const colour = style.get('color') ?? attribs.color?.toLowerCase();
  const grounds = [
    style.get('background-image'),
    style.get('background-color'),
    style.get('background'),
    attribs.bgcolor,
    attribs.background,
  ];
  const ground = grounds.find((value) => value && !/^(?:none|transparent|inherit)$/.test(value));
  // Placed text may lie over a picture that is not its parent.
  const isOverlaid = /absolute|fixed|relative/.test(style.get('position') ?? '');
  return {
    isVisible: visibility ? !/hidden|collapse/.test(visibility) : outer.isVisible,
    hasSize: size ? !ZERO.test(size) : outer.hasSize,
    colour: colour ? colourOf(colour) : outer.colour,
    backdrop: ground ? colourOf(ground.toLowerCase()) : isOverlaid ? undefined : outer.backdrop,
  };
}

/** The IDs of the elements that a button or a tab opens. */
function controlledIds(tags: Tag[]): Set<string> {
  return new Set(
    tags.flatMap(({ attribs }) => {
      const isToggle = Object.keys(attribs).some((key) => /toggle|^aria-expanded$/.test(key)) || attribs.role === 'tab';
      const names = [
        attribs['aria-controls'],
        attribs['data-target'],
        attribs['data-bs-target'],
        attribs.onclick,
        isToggle ? attribs.href : '',
      ];
      return names.join(' ').match(/[\w-]+/g) ?? [];
    }),
  );
}

/**
 * The outermost nodes that a reader of the page never sees, once its style sheets are applied. Tabs and folded panels
 * are a click away, so they count as seen. `isFragment` is for markup that a site puts into a page of its own.
 */
export function unseenNodes(root: ParentNode, { isFragment = false, panels = new Map<Tag, string>() } = {}): AnyNode[] {
  const tags = allTags(root);
  const controlled = controlledIds(tags);
  const unseen: AnyNode[] = [];
  const visit = (parent: ParentNode, outer: Look): void => {
    const isLegible = !outer.backdrop || (outer.colour !== 'transparent' && outer.colour !== outer.backdrop);
    let before: Tag | undefined;
    for (const node of parent.children) {
      if (isText(node) && node.data.trim() && !(outer.isVisible && outer.hasSize && isLegible)) unseen.push(node);
      if (!isTag(node)) continue;
      const { name, attribs } = node;
      const style = styleOf(node);
      const followsButton = before?.name === 'button' && name !== 'p' && name !== 'span';
      before = node;
      // Pages hide their whole body until a script has run.
      const opens =
        panels.has(node) ||
        isFolded(attribs) ||
        OPENS in attribs ||
        controlled.has(attribs.id ?? '') ||
        followsButton ||
        name === 'body' ||
        name === 'html';
      const isHeadingButton = name === 'button' && isTag(parent) && /^(?:h[1-6]|dt)$/.test(parent.name);
      const isStruck = /line-through/.test(`${style.get('text-decoration')} ${style.get('text-decoration-line')}`);
      const isHidden =
        !opens && (isHiddenByStyle(style) || (hasHidingClass(attribs) && !style.has('display')) || 'hidden' in attribs);
      if (isStruck || isHidden || (isNeverText(name, attribs) && !isHeadingButton)) unseen.push(node);
      else visit(node, { ...lookOf(node, style, outer), ...(opens && { isVisible: outer.isVisible }) });
    }
  };
  const hasOtherSheets = tags.some(({ name, attribs }) => name === 'link' && /stylesheet/i.test(attribs.rel ?? ''));
  visit(root, { isVisible: true, hasSize: true, backdrop: isFragment || hasOtherSheets ? undefined : '#ffffff' });
  return unseen;
}
