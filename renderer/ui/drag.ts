export interface DragHandlers {
  /** Called once the pointer has really moved, and from then on. */
  move(event: PointerEvent): void;
  /** `moved` is false for a click. */
  end?(moved: boolean): void;
  /** Escape, or the pointer was taken away. */
  cancel?(): void;
}

/** px. A hand shakes this much in a click. */
export const CLICK_SLOP = 3;

/** Follows one press of a pointer to its end, wherever it goes. */
export function trackDrag(
  start: Pick<PointerEvent, 'clientX' | 'clientY' | 'pointerId'> & { readonly currentTarget: Element },
  handlers: DragHandlers,
): void {
  const { clientX, clientY, currentTarget: element } = start;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let moved = false;

  function finish(then: (() => void) | undefined): void {
    listening.abort();
    element.removeAttribute('data-dragging');
    then?.();
  }

  element.setPointerCapture(start.pointerId);
  element.setAttribute('data-dragging', '');
  window.addEventListener(
    'pointermove',
    (event) => {
      // It is this drag's alone. A splitter would otherwise light up under it, and lay the page out to learn whether to.
      event.preventDefault();
      moved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > CLICK_SLOP;
      if (moved) handlers.move(event);
    },
    options,
  );
  window.addEventListener('pointerup', () => finish(() => handlers.end?.(moved)), options);
  window.addEventListener('pointercancel', () => finish(handlers.cancel), options);
  window.addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      finish(handlers.cancel);
    },
    options,
  );
}
