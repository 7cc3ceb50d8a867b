import { useCallback, useLayoutEffect, useRef } from 'react';
import { sameData } from '#core/base/json';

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

/** The same object for as long as its content is the same. */
export function useSameData<Data>(data: Data): Data {
  const last = useRef(data);
  if (!sameData(last.current, data)) last.current = data;
  return last.current;
}
