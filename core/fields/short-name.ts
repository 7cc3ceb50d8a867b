/** The name at the end of an object path, without a class's `_C`. */
export const shortName = (path: string): string => /([^/.']*?)(?:_C)?['"]*$/.exec(path)?.[1] ?? path;
