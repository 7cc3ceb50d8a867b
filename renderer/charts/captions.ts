import { clamp } from '#core/math/scalar';

/** px */
export const CHARACTER_WIDTH = 6.2;

/** Captions are placed in the order of the marks. One that finds no room, centred or to either side, is left out. */
export function captioned<Mark extends { readonly t: number; readonly label?: string }>(
  marks: readonly Mark[],
  x: (t: number) => number,
  width: number,
) {
  const taken: [number, number][] = [];
  return marks.map((mark, key) => {
    const text = mark.label;
    if (!text) return { ...mark, key, caption: null };
    const size = text.length * CHARACTER_WIDTH;
    // Moved aside over another mark, it would seem to name that one.
    const isOverAnother = (start: number): boolean =>
      marks.some(({ t, label }) => label && Math.abs(x(t) - x(mark.t)) > 8 && x(t) > start && x(t) < start + size);
    const left = [size / 2, 4, size - 4]
      .map((before) => clamp(x(mark.t) - before, 0, width - size))
      .filter((start, choice) => choice === 0 || !isOverAnother(start))
      .find((start) => taken.every(([from, to]) => start + size + 4 <= from || start >= to + 4));
    if (left !== undefined) taken.push([left, left + size]);
    return { ...mark, key, caption: left === undefined ? null : { text, left } };
  });
}
