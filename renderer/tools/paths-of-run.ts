import type { PathPoint } from '#core/flight/trace';
import type { Simulation } from '#core/kinds/kind';
import { featureOf } from '../features/features';
import type { Preview } from '../state/derived';

const known = new WeakMap<Simulation, readonly (readonly PathPoint[])[]>();

/** What to draw of another run of the staged type. */
export function pathsOfRun(preview: Preview, run: Simulation): readonly (readonly PathPoint[])[] {
  const paths = known.get(run) ?? [
    ...(featureOf(preview).rings?.(run) ?? []),
    ...(preview.scenario.document.type.paths?.(run.trace) ?? []),
  ];
  known.set(run, paths);
  return paths;
}
