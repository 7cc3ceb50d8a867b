/** The amount nearest to `bad` that was found to hold, for a test that holds from `good` up to some amount and not beyond. */
export function bisect(
  good: number,
  bad: number,
  halvings: number,
  holds: (amount: number) => boolean,
  middleOf = (a: number, b: number) => (a + b) / 2,
): number {
  for (let halving = 0; halving < halvings; halving++) {
    const middle = middleOf(good, bad);
    if (holds(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
