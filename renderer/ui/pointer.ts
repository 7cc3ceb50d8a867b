export type Press = Pick<PointerEvent, 'clientX' | 'clientY' | 'pointerId'> & { readonly currentTarget: Element };

/** px. A hand shakes this much in a click. */
export const CLICK_SLOP = 3;

/** An event that was heard elsewhere, as a press on this element. */
export const pressOn = (currentTarget: Element, { clientX, clientY, pointerId }: PointerEvent): Press => ({
  clientX,
  clientY,
  pointerId,
  currentTarget,
});

/** Until the signal aborts, Escape does only this. */
export function onEscape(cancel: () => void, signal: AbortSignal): void {
  function listener(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    cancel();
  }
  window.addEventListener('keydown', listener, { signal, capture: true });
}

/**
 * Follows one press of a pointer to its end, wherever it goes. `move` is called once it has really moved, and from then
 * on. It ends without a release at Escape, or when the pointer is taken away.
 */
export function trackPointer(
  { clientX, clientY, pointerId, currentTarget: element }: Press,
  move: (event: PointerEvent) => void,
  end?: (isReleased: boolean) => void,
): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let moved = false;

  const finish = (isReleased: boolean) => (): void => {
    listening.abort();
    element.removeAttribute('data-dragging');
    end?.(isReleased);
  };
  function onMove(event: PointerEvent): void {
    // It is this press's alone. A splitter would otherwise light up under it, and lay the page out to learn whether to.
    event.preventDefault();
    moved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > CLICK_SLOP;
    if (moved) move(event);
  }

  element.setPointerCapture(pointerId);
  element.setAttribute('data-dragging', '');
  window.addEventListener('pointermove', onMove, options);
  window.addEventListener('pointerup', finish(true), options);
  window.addEventListener('pointercancel', finish(false), options);
  onEscape(finish(false), listening.signal);
}
