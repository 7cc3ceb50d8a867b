import type { ReactNode } from 'react';
import { type Group, Vector3 } from 'three';
import type { GrabSample } from '#core/kinds/grab/rig';
import { type Vector, ZERO } from '#core/math/vector';
import { animated } from '../../scene/animated';
import { toScene } from '../../scene/coordinates';
import { Dots } from '../../scene/Dots';
import { UNIT_RING } from '../../scene/DropLine';
import { Lines, type Segment } from '../../scene/Lines';
import { Placed } from '../../scene/Placed';
import type { Tint } from '../../ui/tint';

const AT_ORIGIN = [ZERO];
/** It is a metre long, and is scaled to fit. */
const ROD: Segment[] = [[ZERO, [100, 0, 0]]];

interface Props {
  /** Asked on every frame. With undefined, nothing is held. */
  sample(): GrabSample | undefined;
}

/** The aim, the hand that follows it and the grab point that follows the hand, with the gap from first to last. */
export const HandView = animated(function HandView({ sample }: Props): ReactNode {
  const dot = (key: 'aim' | 'hand' | 'point', tint: Tint, size: number, hollow?: boolean): ReactNode => (
    <Placed
      at={(group) => {
        const now = sample();
        return now && group.position.copy(toScene(now[key]));
      }}
    >
      <Dots points={AT_ORIGIN} tint={tint} size={size} hollow={hollow} />
    </Placed>
  );

  function stretch(group: Group): boolean {
    const now = sample();
    if (!now) return false;
    const gap = toScene(now.aim).sub(toScene(now.point));
    group.position.copy(toScene(now.point));
    group.scale.setScalar(Math.max(1e-4, gap.length()));
    group.quaternion.setFromUnitVectors(new Vector3(1, 0, 0), gap.normalize());
    return true;
  }

  return (
    <>
      <Placed at={stretch}>
        <Lines segments={ROD} tint="blast" width={1.5} throughWalls />
      </Placed>
      {dot('aim', 'blast', 13, true)}
      {dot('hand', 'player', 9)}
      {dot('point', 'kill', 8)}
    </>
  );
});

export interface HandPose {
  readonly eye: Vector;
  readonly radius: number;
  /** The height at which the sphere around the eye is cut. */
  readonly height: number;
}

/** How far a distance from the eyes goes, as a ring at one height. */
export const ReachRing = animated(function ReachRing({
  reach,
  tint,
}: {
  reach(): HandPose | undefined;
  readonly tint: Tint;
}): ReactNode {
  function size(group: Group): boolean {
    const now = reach();
    const across = now ? Math.sqrt(now.radius ** 2 - (now.height - now.eye[2]) ** 2) : 0;
    if (!now || !(across > 0)) return false;
    group.position.copy(toScene([now.eye[0], now.eye[1], now.height]));
    group.scale.setScalar(across / 100);
    return true;
  }
  return (
    <Placed at={size}>
      <Lines segments={UNIT_RING} tint={tint} opacity={0.4} />
    </Placed>
  );
});
