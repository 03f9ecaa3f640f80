import { PAGE_TURN, paragraphsIn, type Flow } from '../flow/types.ts';
import { LINE_HYPHEN } from './types.ts';

const BROKEN_WORD = /(?<![\p{L}-])([\p{L}-]{1,60})\u00AD(\f?)(?=(\p{L}{1,60})(-?))/gu;
const KEEPS_HYPHEN = /^(?:all|anti|cross|e|ex|full|half|high|long|low|non|off|one|part|self|short|third|two|well)$/;
const ENDS_COMPOUND = /^(?:based|free|owned|party|related|specific|term|time|wide)$/;

/** Decides, for each word broken at a line's end, whether its hyphen is its own. The rest of the document is the dictionary. */
export function mendHyphens(flow: Flow): void {
  const paragraphs = paragraphsIn(flow);
  const words = new Set<string>();
  for (const { text } of paragraphs) {
    for (const [word] of text.toLowerCase().matchAll(/[\p{L}\u00AD\f-]+/gu))
      if (!word.includes(LINE_HYPHEN)) words.add(word.replace(PAGE_TURN, ''));
  }
  const isOwnHyphen = (start: string, end: string, hasMore: boolean): boolean => {
    if (words.has(`${start}-${end}`)) return true;
    if (words.has(start + end) || words.has(`${start}${end}s`)) return false;
    const areWords = start.length > 3 && end.length > 3 && words.has(start) && words.has(end);
    return hasMore || start.includes('-') || areWords || KEEPS_HYPHEN.test(start) || ENDS_COMPOUND.test(end);
  };
  for (const paragraph of paragraphs) {
    paragraph.text = paragraph.text.replace(BROKEN_WORD, (_, start: string, turn: string, end: string, more: string) =>
      /^\p{Lu}{2,}$/u.test(start) || isOwnHyphen(start.toLowerCase(), end.toLowerCase(), !!more)
        ? `${start}-${turn}`
        : start + turn,
    );
  }
}
