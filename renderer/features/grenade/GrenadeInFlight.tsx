import { range } from 'd3-array';
import type { ReactNode } from 'react';
import type { Group } from 'three';
import { positionAt } from '#core/flight/trace';
import { radiiOf } from '#core/kinds/grenade/blast';
import { BlastBurst, type Burst } from '../../scene/BlastBurst';
import { toScene, yawToScene } from '../../scene/coordinates';
import { DropLine } from '../../scene/DropLine';
import { Placed } from '../../scene/Placed';
import { type AddStreak, Streaks } from '../../scene/Streaks';
import { playhead } from '../../state/playback';
import { AreaCloud } from './AreaCloud';
import { GrenadeModel, TUMBLE } from './GrenadeModel';
import { drawnPath, sinceBlast, type ThrowProps } from './throw-preview';

/** s of flight that the trail shows, and how many pieces it has. */
const TRAIL_TIME = 0.3;
const TRAIL_PIECES = 18;

/** The grenade at the playhead, its trail, its blast and what that leaves. It moves between frames without React. */
export function GrenadeInFlight({ preview, releasedAt = 0 }: ThrowProps): ReactNode {
  const { input, run } = preview;
  const { CollisionRadius } = input.assets.grenade;
  const { detonation, end, rest, area } = run.trace;
  const path = drawnPath(run.trace);
  const age = (): number => playhead() - releasedAt;
  const isOut = (): boolean => age() >= 0 && (!detonation || age() <= end.t + 1e-9);

  function place(group: Group): boolean {
    group.position.copy(toScene(positionAt(path, age())));
    group.rotation.set(0, yawToScene(input.setup.yaw), -TUMBLE * Math.min(age(), rest?.t ?? Infinity));
    return isOut();
  }

  const burst = (): Burst => ({
    position: end.position,
    ...radiiOf(input.assets.grenade),
    since: sinceBlast(run.trace, releasedAt) ?? 0,
  });

  function trail(add: AddStreak): void {
    if (sinceBlast(run.trace, releasedAt) === null || !isOut()) return;
    const at = (share: number) => positionAt(path, age() - (1 - share) * TRAIL_TIME);
    for (const piece of range(TRAIL_PIECES)) {
      const [tail, head] = [piece / TRAIL_PIECES, (piece + 1) / TRAIL_PIECES];
      add(at(tail), at(head), tail, head);
    }
  }

  return (
    <>
      <Placed at={place}>
        <GrenadeModel radius={CollisionRadius} />
      </Placed>
      <Streaks draw={trail} most={TRAIL_PIECES} tint="path" radius={0.6 * CollisionRadius} leastRadius={4} />
      <DropLine
        at={() => (isOut() ? { middle: positionAt(path, age()), depth: CollisionRadius } : undefined)}
        level={input.level}
        tint="path"
        radius={25}
      />
      {detonation && <BlastBurst burst={burst} floor={input.level.floor} />}
      {area && <AreaCloud areas={() => [{ area, age: sinceBlast(run.trace, releasedAt) }]} level={input.level} />}
    </>
  );
}
