import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { type PathPoint, positionAt, thinned } from '#core/flight/trace';
import { Dots } from '../scene/Dots';
import { Label } from '../scene/Label';
import { Lines, segmentsAlong } from '../scene/Lines';
import { InScene, OverScene } from '../scene/outlets';
import type { Tint } from '../ui/tint';

/** The way that things went in another run. */
export interface DrawnRun {
  readonly name: string;
  readonly paths: readonly (readonly PathPoint[])[];
  readonly tint: Tint;
  /** It is out of date. */
  readonly stale?: boolean;
  /** How far through the middle path's time its name stands, from 0 to 1. */
  readonly along?: number;
}

export const Paths = (run: DrawnRun): ReactNode => <PathsOfAll runs={[run]} />;

/** Draws runs over the stage, and names them. Many take no more draw calls than one. */
export const PathsOfAll = memo(function PathsOfAll({ runs }: { readonly runs: readonly DrawnRun[] }): ReactNode {
  const [current, outdated] = [runs.filter(({ stale }) => !stale), runs.filter(({ stale }) => stale)];
  const ends = current.flatMap(({ paths, tint }) =>
    paths.flatMap((path) => path.slice(-1).map(({ position }) => ({ position, tint }))),
  );
  return (
    <>
      <InScene>
        <Strands runs={current} opacity={0.8} />
        <Strands runs={outdated} opacity={0.2} />
        {ends.length > 0 && (
          <Dots points={ends.map(({ position }) => position)} tint={ends.map(({ tint }) => tint)} size={8} hollow />
        )}
      </InScene>
      {runs.map(({ name, paths, tint, along = 0.3 }, index) => (
        <PathName key={index} name={name} paths={paths} tint={tint} along={along} />
      ))}
    </>
  );
}, sameData);

function Strands({ runs, opacity }: { readonly runs: readonly DrawnRun[]; readonly opacity: number }): ReactNode {
  const drawn = runs.map(({ paths, tint }) => ({ segments: thinned(paths).flatMap(segmentsAlong), tint }));
  return (
    runs.length > 0 && (
      <Lines
        segments={drawn.flatMap(({ segments }) => segments)}
        tint={drawn.flatMap(({ segments, tint }) => segments.map(() => tint))}
        width={1.5}
        opacity={opacity}
        throughWalls
        beneath
      />
    )
  );
}

/** It moves aside where it is crowded, so that no run goes unnamed. */
export function PathName({ name, paths, tint, along }: Required<Omit<DrawnRun, 'stale'>>): ReactNode {
  const middle = paths[paths.length >> 1] ?? [];
  const [first, last] = [middle[0], middle.at(-1)];
  return (
    first &&
    last && (
      <OverScene>
        <Label
          spot={positionAt(middle, first.t + along * (last.t - first.t))}
          tint={tint}
          variant="tag"
          weight={0.5}
          movesAside
        >
          {name}
        </Label>
      </OverScene>
    )
  );
}
