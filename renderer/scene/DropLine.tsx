import { type ReactNode, useRef } from 'react';
import { groundBelow } from '#core/level/character';
import { type Level, worldOf } from '#core/level/level';
import { type Vector, ZERO } from '#core/math/vector';
import type { Tint } from '../ui/tint';
import { animated } from './animated';
import { METRES_PER_CM, toScene } from './coordinates';
import { circleAround, Lines, type Segment, segmentsAlong } from './Lines';
import { Placed } from './Placed';
import { Shown } from './Shown';

/** A metre high, and a metre in radius. Each is scaled to fit. */
const POST: Segment[] = [[ZERO, [0, 0, 100]]];
export const UNIT_RING = segmentsAlong(circleAround(ZERO, 100, 72));

/** cm. Nearer the ground than this, a thing is not lifted. */
const LEAST_GAP = 4;

interface Props {
  /** Asked on every frame: its middle, and how many cm it reaches below that. With undefined, nothing is drawn. */
  at(): { readonly middle: Vector; readonly depth: number } | undefined;
  readonly level: Level;
  readonly tint: Tint;
  /** cm, of the ring on the ground. */
  readonly radius: number;
}

/** A line from something lifted to the ground, and a ring where it would land. */
export const DropLine = animated(function DropLine({ at, level, tint, radius }: Props): ReactNode {
  const height = useRef(0);
  function drop(): Vector | undefined {
    const now = at();
    const ground = now && groundBelow(worldOf(level), now.middle);
    if (!now || typeof ground !== 'number' || now.middle[2] - now.depth - ground < LEAST_GAP) return undefined;
    height.current = now.middle[2] - ground;
    return [now.middle[0], now.middle[1], ground];
  }
  return (
    <Shown as="dropLines">
      <Placed
        at={(group) => {
          const foot = drop();
          group.children[0]?.scale.set(1, height.current * METRES_PER_CM, 1);
          return foot && group.position.copy(toScene(foot));
        }}
      >
        <group>
          <Lines segments={POST} tint={tint} width={1.2} opacity={0.7} />
        </group>
        <group scale={radius * METRES_PER_CM} position-y={0.003}>
          <Lines segments={UNIT_RING} tint={tint} width={1.2} opacity={0.7} />
        </group>
      </Placed>
    </Shown>
  );
});
