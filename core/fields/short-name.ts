/** The name at the end of an object path, without a class's `_C`. */
export function shortName(path: string): string {
  // A pattern that is tied to the end would be tried from every place, which takes the square of the length.
  let end = path.length;
  while (path[end - 1] === "'" || path[end - 1] === '"') end--;
  const bare = path.slice(0, end);
  const name = bare.slice(Math.max(bare.lastIndexOf('/'), bare.lastIndexOf('.'), bare.lastIndexOf("'")) + 1);
  return name.endsWith('_C') ? name.slice(0, -2) : name;
}
