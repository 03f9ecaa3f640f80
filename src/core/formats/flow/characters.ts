/** Bullets, with those of Word's symbol fonts. A tick box opens an item too, but stays in its text. */
export const BULLET = /^(?:[•●○◦▪▫■◆◇►▸⮚➢➤‣⁃∙·\uF020-\uF0FF]\s*|[-–*]\s+|(?=[☐☑☒□]))/;
/** An asterisk may open a note as well, which only the lines around it can tell. */
export const hasTypedBullet = (text: string): boolean => BULLET.test(text) && !text.startsWith('*');
/** "3.", "(a)", "iv)" and "4.2.1", before a space. */
export const LIST_NUMBER =
  /^(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})[.)]|\d{1,3}(?:\.\d{1,3}){1,8}\.?)(?=\s|$)/;

/** The commonest value, where each counts for its weight. */
export function commonest<Value>(weighted: Iterable<readonly [Value, number]>): Value | undefined {
  const totals = new Map<Value, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}
