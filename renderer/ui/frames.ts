/** Calls `act` on each frame of the display, with the seconds since the last, until the signal aborts. */
export function everyFrame(signal: AbortSignal, act: (seconds: number) => void, previous = performance.now()): void {
  requestAnimationFrame((now) => {
    if (signal.aborted) return;
    act(Math.max(0, now - previous) / 1000);
    everyFrame(signal, act, now);
  });
}
