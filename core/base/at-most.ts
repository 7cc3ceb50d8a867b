/** At most so many of the items, evenly spread, starting with the first. */
export function atMost<Item>(most: number, items: readonly Item[]): Item[] {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, index) => index % stride === 0);
}
