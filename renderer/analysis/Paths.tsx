import { memo, type ReactNode } from 'react';
import { type PathPoint, positionAt, thinned } from '#core/flight/trace';
import { Dots } from '../scene/Dots';
import { Label } from '../scene/Label';
import { Lines, segmentsAlong } from '../scene/Lines';
import { InScene, OverScene } from '../scene/outlets';
import type { Tint } from '../ui/tint';

interface Props {
  readonly name: string;
  readonly paths: readonly (readonly PathPoint[])[];
  readonly tint: Tint;
  /** It is out of date. */
  readonly stale?: boolean;
  /** How far through the middle path's time its name stands, from 0 to 1. */
  readonly along?: number;
}

/** The way that things went in another run, drawn over the stage and named. */
export const Paths = memo(function Paths({ name, paths, tint, stale, along = 0.3 }: Props): ReactNode {
  const drawn = thinned(paths);

  return (
    <>
      <InScene>
        <Lines
          segments={drawn.flatMap(segmentsAlong)}
          tint={tint}
          width={1.5}
          opacity={stale ? 0.2 : 0.8}
          throughWalls
          beneath
        />
        <Dots points={stale ? [] : drawn.flatMap((path) => path.slice(-1))} tint={tint} size={8} hollow />
      </InScene>
      <PathName name={name} paths={paths} tint={tint} along={along} />
    </>
  );
});

/** It moves aside where it is crowded, so that no run goes unnamed. */
export function PathName({ name, paths, tint, along }: Required<Omit<Props, 'stale'>>): ReactNode {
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
          insists
        >
          {name}
        </Label>
      </OverScene>
    )
  );
}
