/** Without the differences that typing, or a spreadsheet's autocorrection, brings in. */
function levelled(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

const WORD = '[\\p{L}\\p{N}]';

/**
 * Whether a text holds a wording as whole words and whole figures: "5 days" is not in "25 days", "$50"
 * not in "$50,000", and "paid" not in "unpaid". The last word may stand in the plural.
 */
export function holds(text: string, wording: string): boolean {
  const sought = levelled(wording);
  const before = /^\d/.test(sought) ? '(?<!\\d|\\d[.,])' : /^\p{L}/u.test(sought) ? '(?<!\\p{L})' : '';
  const after = /\d$/.test(sought) ? '(?!\\d|[.,](?!00\\b)\\d)' : /\p{L}$/u.test(sought) ? `(e?s)?(?!${WORD}|'t)` : '';
  return new RegExp(before + sought.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&') + after, 'u').test(levelled(text));
}

export function isSameWording(a: string, b: string): boolean {
  return levelled(a) === levelled(b);
}
