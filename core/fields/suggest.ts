import { bisectLeft } from 'd3-array';
import { distance } from 'fastest-levenshtein';
import { memoize } from '../base/memoize';

export const plainName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** Up to this many names are all compared. Of more, only this many are, so that each search takes the same time. */
export const MOST_COMPARED = 400;
/** Characters. Longer text is not a mistyped name, and comparing takes the square of its length. */
const LONGEST_NAME = 300;

interface NearName {
  readonly name: string;
  readonly plain: string;
  /** Its place among the known names, which breaks a tie. */
  readonly place: number;
}

const candidatesOf = (known: readonly string[]): NearName[] =>
  known.map((name, place) => ({ name, plain: plainName(name), place }));

/** Finds the names that sort nearest to a wanted one, by some key. */
function neighbourFinder(all: readonly NearName[], keyOf: (plain: string) => string): (wanted: string) => NearName[] {
  const sorted = all
    .map((candidate) => ({ candidate, key: keyOf(candidate.plain) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  const keys = sorted.map(({ key }) => key);
  return (wanted) => {
    const place = bisectLeft(keys, keyOf(wanted));
    const reach = MOST_COMPARED / 4;
    return sorted.slice(Math.max(0, place - reach), place + reach).map(({ candidate }) => candidate);
  };
}

/** A slip leaves the start or the end of a name as it was, so the one meant sorts nearby, forwards or backwards. */
const shortlister = memoize((known: readonly string[]): ((wanted: string) => readonly NearName[]) => {
  const all = candidatesOf(known);
  if (all.length <= MOST_COMPARED) return () => all;
  const byStart = neighbourFinder(all, (plain) => plain);
  const byEnd = neighbourFinder(all, (plain) => [...plain].reverse().join(''));
  return (wanted) => [...byStart(wanted), ...byEnd(wanted)];
});

/** The known name that `typed` most likely meant, if any is close. Pass the same list each time: it is indexed once. */
export function suggest(typed: string, known: readonly string[]): string | undefined {
  if (typed.length > LONGEST_NAME) return undefined;
  const wanted = plainName(typed);
  const allowedEdits = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 3));
  let best: { candidate: NearName; edits: number } | undefined;
  for (const candidate of shortlister(known)(wanted)) {
    const isPart = wanted.length >= 4 && candidate.plain.includes(wanted);
    if (!isPart && Math.abs(candidate.plain.length - wanted.length) > allowedEdits) continue;
    const edits = distance(wanted, candidate.plain);
    if (!isPart && edits > allowedEdits) continue;
    if (!best || (edits - best.edits || candidate.place - best.candidate.place) < 0) best = { candidate, edits };
  }
  return best?.candidate.name;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const name = suggest(typed, known);
  return name === undefined ? '' : ` Did you mean ${name}?`;
}
