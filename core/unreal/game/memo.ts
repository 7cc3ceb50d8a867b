import { PackageError } from '../packages/bytes';

/** Remembers what has been worked out of a game, and which files that took, so that a later scan knows what a change reaches. */
export interface GameMemo {
  /** It throws a `PackageError` where working it out needs itself, as for a class that is its own parent. */
  of<Value>(key: string, compute: () => Value): Value;
  /** The result, and every file that was noted on the way to it. */
  tracked<Value>(compute: () => Value): { value: Value; reads: ReadonlySet<string> };
  note(file: string): void;
}

/** Classes and structs that wait on one another. Real ones are at most about fifteen deep. */
const DEEPEST_NEED = 100;

export function gameMemo(): GameMemo {
  const known = new Map<string, { value: unknown; reads: ReadonlySet<string> }>();
  const underWay = new Set<string>();
  let reads: Set<string> | undefined;
  const note = (file: string): void => void reads?.add(file);

  function tracked<Value>(compute: () => Value): { value: Value; reads: ReadonlySet<string> } {
    const [outer, own] = [reads, new Set<string>()];
    reads = own;
    try {
      return { value: compute(), reads: own };
    } finally {
      reads = outer;
      own.forEach(note);
    }
  }

  function of<Value>(key: string, compute: () => Value): Value {
    const found = known.get(key);
    found?.reads.forEach(note);
    if (found) return found.value as Value;
    if (underWay.has(key) || underWay.size > DEEPEST_NEED) throw new PackageError('It is made of itself.');
    underWay.add(key);
    try {
      const made = tracked(compute);
      known.set(key, made);
      return made.value;
    } finally {
      underWay.delete(key);
    }
  }

  return { of, tracked, note };
}
