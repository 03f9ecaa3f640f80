import { areaOf } from './graphics.ts';
import type { Box, Page, Piece } from './types.ts';

/** Fewer characters than this are a stamp or a caption, not a page's text. */
const SOME_TEXT = 120;
const DISPLAY_SIZE = 18;
const OUTLINED_TEXT_SHAPES = 1_500;

const characterCount = (pieces: Piece[]): number => pieces.reduce((sum, { text }) => sum + text.length, 0);

export const hasOwnText = ({ pieces }: Page): boolean => characterCount(pieces) >= SOME_TEXT;

/** A font without a map to Unicode gives control codes and private characters. */
export function isGarbled({ pieces }: Page): boolean {
  const text = pieces.map((piece) => piece.text).join('');
  const nonsense = text.match(/[\p{Cc}\p{Co}\uFFFD]/gu)?.length ?? 0;
  return nonsense > 10 && nonsense > text.length * 0.25;
}

/**
 * Whether a page shows something that may be words and gave none. `body` is the page without its headers and footers,
 * which a scan can have as real text. In doubt a page is unread, since it must never pass for one that says nothing.
 */
export function isUnread(whole: Page, body: Page, mayBeDamaged: boolean): boolean {
  const isBackdrop = ({ left, right, top, bottom }: Box): boolean => {
    const over = body.pieces.filter(
      (piece) => piece.left >= left && piece.left <= right && piece.baseline >= top && piece.baseline <= bottom,
    );
    return characterCount(over) >= SOME_TEXT || (whole.number === 1 && over.some(({ size }) => size >= DISPLAY_SIZE));
  };
  const pictured =
    whole.pictures.filter((picture) => !isBackdrop(picture)).reduce((sum, picture) => sum + areaOf(picture), 0) /
    (whole.width * whole.height);
  if (!whole.pieces.length) return mayBeDamaged || whole.showsGlyphs || whole.shapeCount > 0 || pictured > 0;
  if (!body.pieces.length) return pictured > 0.05 || whole.shapeCount > 100;
  const hasTitle = body.pieces.some(({ size }) => size >= DISPLAY_SIZE);
  return (
    pictured > 0.4 ||
    (characterCount(body.pieces) < SOME_TEXT &&
      !hasTitle &&
      whole.shapeCount + whole.dots.length > OUTLINED_TEXT_SHAPES)
  );
}
