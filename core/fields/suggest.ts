import { distance } from 'fastest-levenshtein';

export const plainName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The known name that `typed` most likely meant, if any is close. */
export function suggest(typed: string, known: readonly string[]): string | undefined {
  const wanted = plainName(typed);
  const allowedEdits = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 3));
  return known
    .map((name) => ({ name, edits: distance(wanted, plainName(name)) }))
    .filter(({ name, edits }) => edits <= allowedEdits || (wanted.length >= 4 && plainName(name).includes(wanted)))
    .sort((a, b) => a.edits - b.edits)[0]?.name;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const name = suggest(typed, known);
  return name === undefined ? '' : ` Did you mean ${name}?`;
}
