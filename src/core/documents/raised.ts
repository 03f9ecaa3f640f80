const SUPERSCRIPT_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Raised digits stay raised: on the line, the mark of footnote 1 would turn 30 days into 301. */
export function raised(text: string, before: string): string {
  if (!/^[\d, ]+$/.test(text)) return text;
  const digits = text.replace(/\d/g, (digit) => SUPERSCRIPT_DIGITS.charAt(Number(digit)));
  return /\d/.test(before.slice(-1)) ? ` ${digits}` : digits;
}
