import { useRef } from 'react';
import { onEscape, type Press, trackPointer } from './pointer';
import { projectStore } from './project-scope';

// Every drag of a value is a `ValueDrag`, whether of a field, a handle, a gizmo, a chart or a mark on a timeline.

/** Where a control puts its value. */
export interface Setter<Value> {
  /** Shows a value that may yet be replaced or cancelled. */
  preview(value: Value): void;
  commit(): void;
  cancel(): void;
  /** Sets a value with no drag, such as one that was typed. */
  enter(value: Value): void;
}

/** For a value that is in no file, and so in no step of undo. A cancelled drag puts `before` back. */
export const plainSetter = <Value>(before: Value, set: (value: Value) => void): Setter<Value> => ({
  preview: set,
  commit: () => undefined,
  cancel: () => set(before),
  enter: set,
});

/** For a control whose value becomes another, such as one axis of a vector. */
export const through = <Part, Whole>(setter: Setter<Whole>, whole: (part: Part) => Whole): Setter<Part> => ({
  ...setter,
  preview: (part) => setter.preview(whole(part)),
  enter: (part) => setter.enter(whole(part)),
});

/** It goes from `pressed` through any number of moves to one of the two ends. Once it has ended, it ignores every call. */
export interface ValueDrag<Value> {
  readonly state: 'pressed' | 'moving' | 'committed' | 'cancelled';
  /** How many values it has shown. */
  readonly steps: number;
  /** Aborts as it ends. */
  readonly signal: AbortSignal;
  move(value: Value): void;
  commit(): void;
  cancel(): void;
}

/** The drag that is moving, if one is. */
export const useDrag = projectStore<{ readonly drag: ValueDrag<never> | null }>(() => ({ drag: null }));

const hasDrag = ({ drag }: ReturnType<typeof useDrag.getState>): boolean => drag !== null;

export const useIsDragging = (): boolean => useDrag(hasDrag);

export function startDrag<Value>(setter: Setter<Value>): ValueDrag<Value> {
  const ending = new AbortController();
  let state: ValueDrag<Value>['state'] = 'pressed';
  let last: Value | undefined;
  let steps = 0;

  const end = (as: 'committed' | 'cancelled', settle: () => void) => (): void => {
    if (ending.signal.aborted) return;
    // A drag that has outlasted its project must leave the next one alone.
    const hasMoved = useDrag.getState().drag === drag;
    state = as;
    ending.abort();
    if (!hasMoved) return;
    settle();
    useDrag.setState({ drag: null });
  };
  const drag: ValueDrag<Value> = {
    get state() {
      return state;
    },
    get steps() {
      return steps;
    },
    signal: ending.signal,
    move(value) {
      if (state === 'pressed') {
        useDrag.getState().drag?.commit();
        useDrag.setState({ drag });
        state = 'moving';
      } else if (useDrag.getState().drag !== drag || value === last) return;
      last = value;
      steps++;
      setter.preview(value);
    },
    commit: end('committed', setter.commit),
    cancel: end('cancelled', setter.cancel),
  };
  return drag;
}

/** A drag that follows a pointer until it is let go. Where `valueAt` has no value, the last one stands. */
export function dragPointer<Value>(
  press: Press,
  setter: Setter<Value>,
  valueAt: (event: PointerEvent) => Value | undefined,
  onEnd?: (isClick: boolean) => void,
): ValueDrag<Value> {
  const drag = startDrag(setter);
  function move(event: PointerEvent): void {
    const value = valueAt(event);
    if (value !== undefined) drag.move(value);
  }
  trackPointer(press, move, (isReleased) => {
    onEnd?.(isReleased && drag.state === 'pressed');
    if (isReleased) drag.commit();
    else drag.cancel();
  });
  return drag;
}

/** For each press of an arrow key. A key that is held down is one drag, which ends as it comes up or the focus leaves. */
export function useNudge<Value>(): (setter: Setter<Value>, value: Value) => void {
  const held = useRef<ValueDrag<Value>>(null);
  return (setter, value) => {
    if (held.current?.state !== 'moving') {
      held.current = startDrag(setter);
      const { commit, cancel, signal } = held.current;
      for (const type of ['keyup', 'focusout']) window.addEventListener(type, commit, { signal, capture: true });
      onEscape(cancel, signal);
    }
    held.current.move(value);
  };
}
