// pdf.js sees no space where a line is set very tight. The glyphs still show where its words end.
import type { TextItem } from './hidden-text.ts';
import type { Glyph } from './painting.ts';

/** No English word in common use is this long. */
const RUN_TOGETHER = /\p{L}{21}/u;
// In ems.
const MIN_SPACE = 0.03;
const WIDER_THAN_USUAL = 0.035;

const keyOf = ({ matrix }: Pick<Glyph, 'matrix'>): string =>
  `${Math.round(matrix[4] * 4)} ${Math.round(matrix[5] * 4)}`;

function gapBefore(glyph: Glyph, previous?: Glyph): number {
  if (!previous) return 0;
  const [a, b, , , e, f] = previous.matrix;
  return ((glyph.matrix[4] - e) * a + (glyph.matrix[5] - f) * b) / (a * a + b * b) - previous.width;
}

/** An item's text with its spaces restored, or as it was if the glyphs from `first` on do not spell it. */
function respaced({ str }: TextItem, glyphs: Glyph[], first: number): string {
  const letters: { text: string; gap: number; followsSpace: boolean }[] = [];
  for (let at = 0, index = first; at < str.trimEnd().length; index++) {
    const glyph = glyphs[index];
    const start = str[at] === ' ' ? at + 1 : at;
    const text = glyph && (str.startsWith(glyph.text, start) ? glyph.text : glyph.text.normalize('NFKC'));
    if (!glyph || !text || !str.startsWith(text, start)) return str;
    const gap = index > first ? gapBefore(glyph, glyphs[index - 1]) : 0;
    letters.push({ text: str.slice(at, (at = start + text.length)), gap, followsSpace: glyph.followsSpace });
  }
  const isRunTogether = RUN_TOGETHER.test(str);
  const usual = isRunTogether
    ? (letters.map(({ gap }) => gap).sort((a, b) => a - b)[letters.length >> 1] ?? 0)
    : Infinity;
  return letters
    .map(({ text, gap, followsSpace }, at) => {
      const opensWord = followsSpace ? isRunTogether || gap > MIN_SPACE : gap > usual + WIDER_THAN_USUAL;
      return at && opensWord && !text.startsWith(' ') ? ` ${text}` : text;
    })
    .join('');
}

/** `isSpaced` is set on an item that a space was drawn before, however narrow. */
export function withWordGaps(items: TextItem[], glyphs: Glyph[]): TextItem[] {
  const firsts = new Map(glyphs.map((glyph, at) => [keyOf(glyph), at]));
  return items.map((item) => {
    const at = firsts.get(keyOf(item));
    const glyph = glyphs[at ?? -1];
    if (at === undefined || !glyph) return item;
    const isSpaced = glyph.followsSpace && gapBefore(glyph, glyphs[at - 1]) > MIN_SPACE;
    return { ...item, str: /\S{12}/.test(item.str) ? respaced(item, glyphs, at) : item.str, isSpaced };
  });
}
