import { codePoint } from 'dingbat-to-unicode';
import { CROSS, TICK, TICKED_BOX, UNTICKED_BOX } from '../../documents/signs.ts';

/** Unicode's exact forms of these are missing from most fonts. */
const COMMON_FORMS: [RegExp, string][] = [
  [/[🗸✔]/u, TICK],
  [/[🗴🗶🗙✘]/u, CROSS],
  [/🗹/u, TICKED_BOX],
  [/[🗵🗷⮽]/u, '☒'],
  [/[🞎🞏🞐◻□❑❒]/u, UNTICKED_BOX],
];
const SYMBOL_FONT = /^(?:symbol|webdings|wingdings(?: [23])?)$/i;
/** Office files keep a symbol font's signs in this private range, or as the letters that type them. */
const PRIVATE_RANGE = 0xf000;

/** The signs that text shows in a font. In Wingdings 2, "P" is a tick and "O" a cross. */
export function inFont(text: string, font = ''): string {
  if (!SYMBOL_FONT.test(font)) return text;
  return text.replace(/[!-\u00FF\uF020-\uF0FF]/g, (character) => {
    const sign = codePoint(font, character.charCodeAt(0) % PRIVATE_RANGE)?.string ?? ' ';
    return COMMON_FORMS.find(([forms]) => forms.test(sign))?.[1] ?? sign;
  });
}
