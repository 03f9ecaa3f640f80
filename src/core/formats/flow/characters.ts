/** Bullets, with those that Word takes from the private range of its symbol fonts. */
export const BULLET = /^(?:[•●○◦▪▫■□◆◇►▸➢➤‣⁃∙·\uF020-\uF0FF]\s*|[-–*]\s+)/;
/** "3.", "(a)", "iv)" and "4.2.1", before a space. */
export const LIST_NUMBER =
  /^(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})[.)]|\d{1,3}(?:\.\d{1,3}){1,8}\.?)(?=\s|$)/;

/** The commonest value, where each counts for its weight. */
export function commonest<Value>(weighted: Iterable<readonly [Value, number]>): Value | undefined {
  const totals = new Map<Value, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}
