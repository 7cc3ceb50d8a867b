export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

export const radians = (angle: number): number => (angle * Math.PI) / 180;

export const degrees = (angle: number): number => (angle * 180) / Math.PI;

/** Drops the binary noise of arithmetic on decimals: 1800 * 1.1 is 1980, not 1980.0000000000002. A long id has none. */
export const tidy = (value: number): number =>
  (Number.isSafeInteger(value) ? value : Number(value.toPrecision(12))) + 0;

export const roundTo = (value: number, step: number): number => tidy(Math.round(value / step) * step);
