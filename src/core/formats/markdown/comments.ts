import { edited, withCodeBlanked, type Edit } from './code.ts';

/** How notes to editors open and close: in HTML, Obsidian, Liquid, Hugo, MDX, Jinja, kramdown, CriticMarkup, and as unused links. */
const COMMENTS: [opening: RegExp, closing: RegExp][] = [
  [/(?<!\\)<!--(?!-?>)/, /-->/g],
  [/(?<![\d%\\])%%/, /%%/g],
  [/\{%-? ?comment ?-?%\}/, /\{%-? ?endcomment ?-?%\}/g],
  [/\{\{[<%] ?comment ?[>%]\}\}/, /\{\{[<%] ?\/comment ?[>%]\}\}/g],
  [/\{\{-? ?\/\*/, /\*\/ ?-?\}\}/g],
  [/\{\/\*/, /\*\/ ?\}/g],
  [/\{#-?\s/, /#\}/g],
  [/\{::comment\}/, /\{:\/(?:comment)?\}/g],
  [/\{>>/, /<<\}/g],
  [/\{--/, /--\}/g],
  [/^\[[^\]\n^]{1,30}\]: (?:#|<>) (?=[("'])/, /$/gm],
];
const OPENING = RegExp(COMMENTS.map(([opening]) => `(${opening.source})`).join('|'), 'gm');

export function withoutComments(text: string): string {
  const edits: Edit[] = [];
  const unclosed = new Set<RegExp>();
  const prose = withCodeBlanked(text);
  OPENING.lastIndex = 0;
  for (let match = OPENING.exec(prose); match; match = OPENING.exec(prose)) {
    const [, closing] = COMMENTS[match.slice(1).findIndex(Boolean)] ?? [];
    if (!closing || unclosed.has(closing)) continue;
    closing.lastIndex = OPENING.lastIndex;
    if (!closing.test(text)) {
      unclosed.add(closing);
      continue;
    }
    const start = match.index;
    // A blank line would end the table that a row was commented out of.
    const isInTable = text.slice(start - 2, start) === '|\n' && text.startsWith('\n|', closing.lastIndex);
    const isBetweenSpaces = /^[ \n]?$/.test(text.charAt(start - 1)) && text[closing.lastIndex] === ' ';
    OPENING.lastIndex = closing.lastIndex + Number(isInTable || isBetweenSpaces);
    edits.push({ start, end: OPENING.lastIndex, text: '' });
  }
  return edited(text, edits);
}
