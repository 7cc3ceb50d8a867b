import { useEffect, useState } from 'react';

/** Whether something has been so for this many ms. By default that is as long as chart.css waits before it dims. */
export function useHasLasted(isSo: boolean, ms = 200): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  if (hasLasted && !isSo) setHasLasted(false);
  useEffect(() => {
    const timer = isSo ? setTimeout(setHasLasted, ms, true) : undefined;
    return () => clearTimeout(timer);
  }, [isSo, ms]);
  return hasLasted && isSo;
}
