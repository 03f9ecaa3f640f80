import type { PlacedWord } from '../../../core/documents/types.ts';
import { findOnPage, type Box, type Sought } from './find-on-page.ts';

/** A box for each line of the recognised words that spell what is sought. */
export function boxesOnScan(words: readonly PlacedWord[], sought: readonly Sought[]): Box[] {
  const texts = words.map(([text]) => text);
  const boxes: Box[] = [];
  for (const { run } of sought.flatMap(({ text, position }) => findOnPage(texts, text, position))) {
    const [, left, top, width, height] = words[run] as PlacedWord;
    const line = boxes.at(-1);
    const gap = line ? left - line.left - line.width : Infinity;
    // A scan lies askew, so a box that grew along a whole line would reach into its neighbours.
    if (line && Math.abs(gap) < height && Math.abs(top - line.top) < height / 5) line.width = left + width - line.left;
    else boxes.push({ left, top, width, height });
  }
  return boxes;
}
