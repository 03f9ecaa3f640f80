// Ticks, crosses and boxes say yes or no, however a file draws them.

export const [TICK, CROSS, TICKED_BOX, UNTICKED_BOX] = ['✓', '✗', '☑', '☐'];

export const boxSign = (isTicked: boolean): string => (isTicked ? TICKED_BOX : UNTICKED_BOX);

const ICONS: [RegExp, string][] = [
  [/^(?:(?:green|white|heavy) )*(?:tick|check|check ?mark|tick mark|check circle|circle check|done|✓|✔|✅)$/u, TICK],
  [
    /^(?:(?:red|heavy) )*(?:cross|cross mark|x|x ?mark|times|times circle|circle xmark|x circle|error|close|cancel|ban|✗|✘|❌)$/u,
    CROSS,
  ],
  [/^(?:checked|ticked|check ?box (?:checked|on)|(?:square check|check square)|check box)$/, TICKED_BOX],
  [/^(?:unchecked|unticked|check ?box (?:unchecked|off)|check box outline blank)$/, UNTICKED_BOX],
];

/** The sign for an icon's name or description, such as "(tick)" or "Close with solid fill". */
export function iconSign(name: string): string | undefined {
  const words = name
    .slice(0, 100)
    .toLowerCase()
    .replace(/(?:[\s():_-]|\uFE0F)+/g, ' ')
    .trim()
    .replace(/ (?:icon|outline|with solid fill|fill|lg|o)$/, '');
  return /^(?:yes|no)$/.test(words) ? name.trim() : ICONS.find(([names]) => names.test(words))?.[1];
}

const ICON_CLASS =
  /^(?:fa|bi|icon|glyphicon|mdi|octicon|lucide|emoticon|aui-iconfont|material|fontawesome-solid)-(.+)|^(checkbox-(?:on|off))$/;

/** The sign that an HTML element without text shows: a tick box, or an icon that its name or description gives away. */
export function elementSign(name: string, attributes: Record<string, string | undefined>): string | undefined {
  const { type = '', class: classes = '', src = '' } = attributes;
  if (name === 'input') return /^(?:checkbox|radio)$/i.test(type) ? boxSign('checked' in attributes) : undefined;
  if (attributes.role === 'checkbox') return boxSign(attributes['aria-checked'] === 'true');
  const names = [
    ...['alt', 'aria-label', 'title', 'data-icon', 'ac:name'].map((key) => attributes[key]),
    ...classes.split(/\s+/).map((one) => ICON_CLASS.exec(one)?.slice(1).join('')),
    // A description that says more than the picture's name must not be replaced by it.
    attributes.alt ? undefined : /([\w-]{1,40})\.\w{3,4}$/.exec(src.slice(-50))?.[1],
  ];
  return names.map((one) => one && iconSign(one)).find(Boolean);
}

const DITTO = /^(?:[-–— ]*(?:["“”„〃″]|''|’’|,,|ditto\.?|do\.|same as above|as above)[-–— ]*|[-–—] ?do ?[-–—])$/i;

/** Whether a table's cell stands for the one above it. */
const isDitto = (cell: string): boolean => cell.length < 20 && DITTO.test(cell.trim());

/** A row that can be read alone, with the words that its ditto marks stand for. */
export function withoutDittos(cells: readonly string[], above: readonly string[] = []): string[] {
  return cells.map((cell, at) => (isDitto(cell) && above[at]?.trim() ? above[at] : cell));
}
