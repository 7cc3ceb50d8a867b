import { memoize } from './memoize';

let next = 0;

/** A number that stands for this very object. Several make the key of what is computed from those objects. */
export const serialOf = memoize((_thing: object) => next++);
