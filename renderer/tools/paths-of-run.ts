import type { PathPoint } from '#core/flight/trace';
import type { Simulation } from '#core/kinds/kind';
import { featureOf } from '../features/features';
import type { Preview } from '../state/derived';

/** What to draw of another run of the staged type. */
export const pathsOfRun = (preview: Preview, run: Simulation): readonly (readonly PathPoint[])[] => [
  ...(featureOf(preview).rings?.(run) ?? []),
  ...(preview.scenario.document.type.paths?.(run.trace) ?? []),
];
