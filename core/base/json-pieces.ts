/** Values in one piece, about. */
const PIECE = 20_000;

/** How many values there are in some plain data, counting no further than `most`. */
function sizeUpTo(value: unknown, most: number): number {
  if (typeof value !== 'object' || value === null) return 1;
  let size = 1;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    size += typeof member === 'object' ? sizeUpTo(member, most - size) : 1;
    if (size > most) break;
  }
  return size;
}

function* listPieces(items: readonly unknown[]): Generator<string> {
  for (let from = 0; from < items.length; ) {
    let [to, size] = [from, 0];
    for (; to < items.length; to++) {
      size += sizeUpTo(items[to], PIECE - size);
      if (size > PIECE) break;
    }
    if (from > 0) yield ',';
    if (to > from) yield JSON.stringify(items.slice(from, to)).slice(1, -1);
    else yield* jsonPieces(items[from]);
    from = Math.max(to, from + 1);
  }
}

/** What `JSON.stringify` gives for plain data, in pieces, since the whole may be longer than a string can be. */
export function* jsonPieces(value: unknown): Generator<string> {
  if (sizeUpTo(value, PIECE) <= PIECE) {
    yield JSON.stringify(value);
  } else if (Array.isArray(value)) {
    yield '[';
    yield* listPieces(value);
    yield ']';
  } else {
    const entries = Object.entries(value as object).filter(([, member]) => member !== undefined);
    yield '{';
    for (const [index, [key, member]] of entries.entries()) {
      yield `${index > 0 ? ',' : ''}${JSON.stringify(key)}:`;
      yield* jsonPieces(member);
    }
    yield '}';
  }
}

/** Whether some plain data has more values than this. What is shared counts each time, as it is printed each time. */
export const hasMoreValuesThan = (value: unknown, most: number): boolean => sizeUpTo(value, most) > most;
