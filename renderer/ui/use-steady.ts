import { useCallback, useLayoutEffect, useRef } from 'react';

/** A function that never changes, and calls the latest that it was given. What takes it need not render again. */
export function useSteady<Given extends unknown[], Answer>(
  ask: (...given: Given) => Answer,
): (...given: Given) => Answer {
  const latest = useRef(ask);
  useLayoutEffect(() => {
    latest.current = ask;
  });
  return useCallback((...given) => latest.current(...given), []);
}
