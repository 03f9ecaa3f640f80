/** Bullets, with those that Word takes from the private range of its symbol fonts. */
export const BULLET = /^(?:[•●○◦▪▫■□◆◇►▸➢➤‣⁃∙·\uF020-\uF0FF]\s*|[-–*]\s+)/;
/** "3.", "(a)", "iv)" and "4.2.1", before a space. */
export const LIST_NUMBER =
  /^(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})[.)]|\d{1,3}(?:\.\d{1,3}){1,8}\.?)(?=\s|$)/;

const SUPERSCRIPT_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Raised digits stay raised: on the line, the mark of footnote 1 would turn 30 days into 301. */
export function raised(text: string, before: string): string {
  if (!/^[\d, ]+$/.test(text)) return text;
  const digits = text.replace(/\d/g, (digit) => SUPERSCRIPT_DIGITS.charAt(Number(digit)));
  return /\d/.test(before.slice(-1)) ? ` ${digits}` : digits;
}

/** The commonest value, where each counts for its weight. */
export function commonest<Value>(weighted: Iterable<readonly [Value, number]>): Value | undefined {
  const totals = new Map<Value, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}
