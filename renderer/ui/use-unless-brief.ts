import { useEffect, useState } from 'react';

/** ms */
const PATIENCE = 300;

/** A value, but `waiting` only once it has lasted long enough to notice. The one before stands until then, so that a scrub does not flicker. */
export function useUnlessBrief<Value>(value: Value, waiting: Value): Value {
  const [shown, setShown] = useState(value);
  if (value !== waiting && value !== shown) setShown(value);
  useEffect(() => {
    const timer = value === waiting ? setTimeout(setShown, PATIENCE, value) : undefined;
    return () => clearTimeout(timer);
  }, [value, waiting]);
  return shown;
}
