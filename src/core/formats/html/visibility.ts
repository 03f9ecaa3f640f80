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
const FOLDED = /accordion|collaps|tab-?pan/i;

/** Whether a reader of the page never sees this element's text. A folded panel is one click away, so it counts as seen. */
export function isInvisible(name: string, attributes: Attributes): boolean {
  const { hidden, style = '', class: classes = '', role = '' } = attributes;
  if (NEVER_TEXT.has(name)) return !(name === 'button' && 'aria-controls' in attributes && FOLDED.test(classes));
  if (hidden === 'until-found' || FOLDED.test(`${role} ${classes}`)) return false;
  if (name === 'dialog' && !('open' in attributes)) return true;
  return (
    hidden !== undefined || HIDING_STYLE.test(style) || (HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes))
  );
}
