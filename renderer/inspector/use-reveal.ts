import { type RefObject, useEffect, useRef } from 'react';
import { type JsonPath, sameData, startsWithPath } from '#core/base/json';
import type { Place } from '#core/document/edit/fields';
import { useView } from '../state/view';

/** Scrolls to the element with this ref, and focuses its control, when its place is revealed. */
export function useReveal(place: Place): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  const wanted = useView(({ revealed }) => revealed?.id === place.id && sameData(revealed.path, place.path));
  useEffect(() => {
    if (!wanted) return;
    ref.current?.scrollIntoView({ block: 'center' });
    ref.current?.querySelector<HTMLElement>('input, select, button')?.focus({ preventScroll: true });
    useView.setState({ revealed: null });
  }, [wanted]);
  return ref;
}

/** Whether the place being revealed is at or below one of these paths. */
export const useRevealsWithin = (id: Place['id'], paths: readonly JsonPath[]): boolean =>
  useView(({ revealed }) => revealed?.id === id && paths.some((path) => startsWithPath(revealed.path, path)));
