import { useEffect } from 'react';
import { useSteady } from './use-steady';

/** Hears these events for as long as the component is there, with its latest `listener`. With no target it hears none. */
export function useListener<Type extends keyof WindowEventMap>(
  target: EventTarget | null,
  types: readonly Type[],
  listener: (event: WindowEventMap[Type]) => void,
  capture = false,
): void {
  const [hear, names] = [useSteady(listener as EventListener), types.join()];
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture, passive: false, signal: listening.signal };
    for (const type of names.split(',')) target?.addEventListener(type, hear, options);
    return () => listening.abort();
  }, [target, names, capture, hear]);
}
