/** Like `Map.groupBy`, which Node 20 lacks, except that an item may have several keys or none. */
export function groupBy<Item>(items: readonly Item[], keysOf: (item: Item) => Iterable<string>): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) (groups.get(key) ?? groups.set(key, []).get(key))?.push(item);
  }
  return groups;
}
