/** px. What one notch of a mouse wheel usually scrolls. */
const NOTCH = 100;
/** px. Systems differ in what a notch scrolls, but none sends less than this. A trackpad's events are far smaller. */
const LEAST_NOTCH = 40;

/** Turns wheel events into whole notches, positive toward the user. A trackpad's small ones are added up. */
export function createNotchCounter(): (event: Pick<WheelEvent, 'deltaY' | 'deltaMode'>) => number {
  let pixels = 0;
  return ({ deltaY, deltaMode }) => {
    if (deltaMode !== 0) return Math.sign(deltaY);
    // In the middle of a swipe, a large event is only a fast one.
    if (pixels === 0 && Math.abs(deltaY) >= LEAST_NOTCH)
      return Math.sign(deltaY) * Math.max(1, Math.round(Math.abs(deltaY) / NOTCH - 0.25));
    pixels = Math.sign(deltaY) === -Math.sign(pixels) ? deltaY : pixels + deltaY;
    const notches = Math.trunc(pixels / NOTCH) + 0;
    pixels -= notches * NOTCH;
    return notches;
  };
}
