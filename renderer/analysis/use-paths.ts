import { useMemo } from 'react';
import type { PathPoint } from '#core/flight/trace';
import type { Simulation } from '#core/kinds/kind';
import { featureOf } from '../features/features';
import type { Preview } from '../state/derived';

/** What to draw of another run of the staged type. */
export function usePathsOf(preview: Preview, run: Simulation | undefined): readonly (readonly PathPoint[])[] {
  const { type } = preview.scenario.document;
  const { rings } = featureOf(preview);
  return useMemo(() => (run ? [...(rings?.(run) ?? []), ...(type.paths?.(run.trace) ?? [])] : []), [run, rings, type]);
}
