import type { Span } from '../../documents/types.ts';

const FENCE = /^[ \t>]{0,40}(`{3,}|~{3,})([^\n]*)/;
const INLINE_CODE = /(?<!`)(`{1,2})[^`\n]{1,500}\1(?!`)/g;

/** Fenced and inline code, in which a site generator's syntax is only shown. */
function codeSpans(text: string): Span[] {
  const spans: Span[] = [];
  let fence: { mark: string; start: number } | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    const [, mark, rest = ''] = FENCE.exec(line) ?? [];
    if (fence) {
      if (!mark?.startsWith(fence.mark) || rest.trim()) continue;
      spans.push({ start: fence.start, end: index + line.length });
      fence = undefined;
    } else if (mark && !rest.includes('`')) fence = { mark, start: index };
    else
      for (const code of line.matchAll(INLINE_CODE))
        spans.push({ start: index + code.index, end: index + code.index + code[0].length });
  }
  return fence ? [...spans, { start: fence.start, end: text.length }] : spans;
}

/** The text with its code blanked out, at the same length: search this, and cut from the original. */
export function withCodeBlanked(text: string): string {
  return edited(
    text,
    codeSpans(text).map((span) => ({ ...span, text: text.slice(span.start, span.end).replace(/\S/g, '\u0001') })),
  );
}

export interface Edit extends Span {
  text: string;
}

/** Edits come in order, and do not overlap. */
export function edited(text: string, edits: readonly Edit[]): string {
  const pieces = edits.map((edit, at) => text.slice(edits[at - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join('') + text.slice(edits.at(-1)?.end ?? 0);
}
