/** The index of the last of the ascending items whose position is at most `limit`, or 0 if there is none. */
export function lastAtOrBefore<Item>(items: Item[], limit: number, positionOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (positionOf(items[middle] as Item) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
