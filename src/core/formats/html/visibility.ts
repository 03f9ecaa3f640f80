export type Attributes = Record<string, string | undefined>;

const NEVER_TEXT = new Set(
  'audio button canvas datalist del embed iframe map noembed noframes noscript object rp s script select strike style svg template textarea title video'.split(
    ' ',
  ),
);
const HIDING_STYLE =
  /(?:^|;)\s{0,9}(?:display\s*:\s*none|visibility\s*:\s*hidden|text-decoration(?:-line)?\s*:[^;]{0,40}line-through|font-size\s*:\s*0[a-z%]{0,3}\s*(?:;|$))/i;
const HIDING_CLASS = /(?:^|\s)(?:hidden|d-none|sr-only|visually-?hidden|screen-reader-text)(?:\s|$)/i;
/** A class such as `md:block` shows on a wide screen what `hidden` hides on a narrow one. */
const SHOWN_WHEN_WIDE = /\b(?:(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)|d-(?:sm|md|lg|xl)-(?!none))/;
const FOLDED =
  /accordion|collaps|tab(?:s|bed)?[-_]{0,2}(?:pan|content|item|block|body)|(?:^|\s)(?:tab|answer|spoiler)(?:\s|$)|faq|expand|toggle/i;

/** Whether an element is a tab or a folded panel, which is one click away and so counts as seen. */
export function isFolded({ hidden, class: classes = '', role = '' }: Attributes): boolean {
  return hidden === 'until-found' || FOLDED.test(`${role} ${classes}`);
}

export function isNeverText(name: string, attributes: Attributes): boolean {
  const opensPanel = name === 'button' && /accordion|collapsible|faq/i.test(attributes.class ?? '');
  return (NEVER_TEXT.has(name) && !opensPanel) || (name === 'dialog' && !('open' in attributes));
}

/** By a class that the common style sheets hide. */
export function hasHidingClass({ class: classes = '' }: Attributes): boolean {
  return HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes);
}

/** Whether a tag alone, without the page around it, shows that its text is never seen. */
export function isInvisible(name: string, attributes: Attributes): boolean {
  const isHidden = 'hidden' in attributes || HIDING_STYLE.test(attributes.style ?? '') || hasHidingClass(attributes);
  return isNeverText(name, attributes) || (isHidden && !isFolded(attributes));
}
