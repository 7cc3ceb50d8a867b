import { formatFixed } from '../fields/format';
import { type PathPoint, pointAlong } from '../flight/trace';
import { type ScenarioType, type SimulationInput, type Study, withSetup } from '../kinds/kind';
import { bisect } from '../math/bisect';
import { wrapAngle, yawOf } from '../math/rotator';
import { clamp, roundTo } from '../math/scalar';
import { distance, dot, horizontalDistance, lerp, subtract, type Vector } from '../math/vector';
import { traceOf } from './measure';

/** An aim whose path, in open air, goes through a spot. */
export interface AimSolution {
  readonly arc: 'low' | 'high';
  readonly pitch: number;
  readonly yaw: number;
  /** s until it is there. */
  readonly time: number;
  /** Something in the level turns it aside first. */
  readonly blocked: boolean;
  /** As it really goes. */
  readonly path: readonly PathPoint[];
}

/** Degrees. The scan takes steps of this size, and so may miss a spot within a hair of the furthest reach. */
const SCAN = 1;
const HALVINGS = 16;
const YAW_ROUNDS = 3;
/** cm. A path that passes this near has got there. */
const NEAR_ENOUGH = 12;

/** The input as it is, for a type with no aim. */
export const withAim = ({ aim }: ScenarioType, input: SimulationInput, pitch: number, yaw: number): SimulationInput =>
  aim ? withSetup(input, { [aim.pitchKey]: pitch, [aim.yawKey]: yaw }) : input;

/** Of several shots, the middle one. */
function mainPath(type: ScenarioType, input: SimulationInput): readonly PathPoint[] {
  const paths = type.paths?.(traceOf(type, input)) ?? [];
  return paths[(paths.length - 1) >> 1] ?? [];
}

/** Where a path first gets this far from `from`, along the ground. */
function pointAtRange(path: readonly PathPoint[], from: Vector, range: number): PathPoint | null {
  const index = path.findIndex(({ position }) => horizontalDistance(from, position) >= range);
  const [before, after] = [path[index - 1], path[index]];
  if (!before || !after) return null;
  const [near, far] = [horizontalDistance(from, before.position), horizontalDistance(from, after.position)];
  return pointAlong(before, after, (range - near) / (far - near));
}

function passesBy(path: readonly PathPoint[], spot: Vector, until: number): boolean {
  return path.some(({ t, position: from }, index) => {
    const to = path[index + 1]?.position ?? from;
    const segment = subtract(to, from);
    return (
      t <= until &&
      distance(spot, lerp(from, to, clamp(dot(subtract(spot, from), segment) / dot(segment, segment) || 0, 0, 1))) <=
        NEAR_ENOUGH
    );
  });
}

/** The low and the high arc that put the projectile's centre on a spot. With none, it is out of reach. */
export function aimsAt(type: ScenarioType, given: SimulationInput, spot: Vector): AimSolution[] {
  if (!type.aim) return [];
  const input = type.aim.steadied?.(given) ?? given;
  const [from, open] = [type.aim.from(input), type.aim.unobstructed(input)];
  const [range, bearing] = [horizontalDistance(from, spot), yawOf(subtract(spot, from))];
  const arrival = (pitch: number, yaw: number): PathPoint | null =>
    pointAtRange(mainPath(type, withAim(type, open, pitch, yaw)), from, range);
  const clears = (pitch: number, yaw: number): boolean => (arrival(pitch, yaw)?.position[2] ?? -Infinity) >= spot[2];

  function refine(under: number, over: number, arc: AimSolution['arc']): AimSolution[] {
    let [pitch, yaw] = [over, bearing];
    for (let round = 0; round < YAW_ROUNDS; round++) {
      pitch = bisect(over, under + (under - over) * round, HALVINGS, (tried) => clears(tried, yaw));
      // A hand off to one side, or a shot that is not in the middle, flies beside the aim.
      const aside = wrapAngle(bearing - yawOf(subtract(arrival(pitch, yaw)?.position ?? spot, from)));
      if (Math.abs(aside) < 0.005) break;
      yaw += aside;
    }
    [pitch, yaw] = [roundTo(pitch, 0.01), roundTo(wrapAngle(yaw), 0.01)];
    const there = arrival(pitch, yaw);
    // Where the fuse ends the flight first, the scan sees an edge that is no landing.
    if (!there || distance(there.position, spot) > NEAR_ENOUGH) return [];
    const path = mainPath(type, withAim(type, input, pitch, yaw));
    return [{ arc, pitch, yaw, time: there.t, path, blocked: !passesBy(path, spot, there.t + 0.02) }];
  }

  const clearing = Array.from({ length: 180 / SCAN + 1 }, (_, step) => step * SCAN - 90).filter((pitch) =>
    clears(pitch, bearing),
  );
  const [lowest, highest] = [clearing[0], clearing.at(-1)];
  if (lowest === undefined || highest === undefined) return [];
  const [low] = refine(lowest - SCAN, lowest, 'low');
  const high = refine(highest + SCAN, highest, 'high');
  return [...(low ? [low] : []), ...high.filter(({ pitch }) => Math.abs(pitch) <= 90)];
}

export const aiming: Study<SimulationInput, Vector, AimSolution[]> = {
  id: 'aim',
  run: (input, spot, type) => aimsAt(type, input, spot),
};

export const describeShot = ({ arc, pitch, yaw, time, blocked }: AimSolution): string =>
  `${arc === 'low' ? 'Low' : 'High'} arc: pitch ${pitch}°, yaw ${yaw}°, ${blocked ? 'but the level is in the way' : `there in ${formatFixed(time, 2)} s`}`;
