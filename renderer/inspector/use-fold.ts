import { useLayoutEffect } from 'react';
import type { JsonPath } from '#core/base/json';
import type { FileId } from '#core/document/workspace';
import { setExpanded, useSettings } from '../state/view';
import { useRevealsWithin } from './use-reveal';

/** Whether a section is unfolded, which is remembered under a key. Revealing a place within `paths` unfolds it. */
export function useUnfolded(memory: string, id: FileId, paths: readonly JsonPath[]): boolean {
  const revealing = useRevealsWithin(id, paths);
  useLayoutEffect(() => {
    if (revealing) setExpanded(memory, true);
  }, [revealing, memory]);
  return useSettings(({ expanded }) => expanded[memory] ?? false) || revealing;
}
