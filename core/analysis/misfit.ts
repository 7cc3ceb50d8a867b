import { formatMeasure, formatMetres } from '../fields/format';
import type { PathPoint } from '../flight/trace';
import { type Level, worldOf } from '../level/level';
import { clamp } from '../math/scalar';
import { distance, length, scale, subtract, type Vector } from '../math/vector';

// Whether a fit follows its recording, and if not, the likeliest reason. A search always ends on some values, and those
// of one that does not follow only make up for whatever is really wrong.

/** The RMS error that a fit may have: so many cm, or this share of the way's length if that is more, but never this share. */
const ALLOWED = { cm: 5, share: 0.01, mostShare: 0.05 };
/** cm/s that a velocity must change by between two points, beyond what gravity and homing do, to be a bounce. */
const BOUNCE = { speed: 100, acceleration: 4000 };
/** cm. A bounce has a surface this near, besides the way from one point to the next. */
const NEAR_SURFACE = 30;

const lengthOf = (path: readonly PathPoint[]): number =>
  path.reduce((sum, { position }, index) => sum + distance(position, path[index - 1]?.position ?? position), 0);

const velocityAt = (path: readonly PathPoint[], index: number): Vector | undefined => {
  const [from, to] = [path[index], path[index + 1]];
  return from && to && to.t > from.t ? scale(subtract(to.position, from.position), 1 / (to.t - from.t)) : undefined;
};

/** The acceleration over the first few points, which in free flight is gravity. */
function pullOn(path: readonly PathPoint[]): Vector | undefined {
  const last = Math.min(8, path.length - 2);
  const [first, later] = [velocityAt(path, 0), velocityAt(path, last)];
  const time = (path[last]?.t ?? 0) - (path[0]?.t ?? 0);
  return first && later && time > 0 ? scale(subtract(later, first), 1 / time) : undefined;
}

const describeSpot = ({ t, position }: PathPoint): string =>
  `(${position.map((part) => Math.round(part) + 0).join(', ')}) at ${formatMeasure(t, 's')}`;

function causeOf(
  recorded: readonly PathPoint[],
  own: readonly PathPoint[],
  level: Level,
  flies: boolean,
): string | undefined {
  const pull = flies ? pullOn(recorded) : undefined;
  const shrunk = lengthOf(own) / lengthOf(recorded);
  if (shrunk > 30 && shrunk < 300 && (!pull || length(pull) < 100))
    return `The path is only ${formatMeasure(lengthOf(recorded), 'cm', true)} long, so it is probably in metres. Head its columns x (m), y (m) and z (m).`;
  if (pull && -pull[1] > 300 && Math.abs(pull[2]) < 100)
    return 'It falls along Y, so its Y is probably up. In Unreal, Z is up.';
  const world = worldOf(level);
  for (const [index, point] of recorded.entries()) {
    const [before, after, next] = [velocityAt(recorded, index - 1), velocityAt(recorded, index), recorded[index + 1]];
    if (!next || !after) continue;
    const delta = subtract(next.position, point.position);
    const wall =
      world.overlap(point.position, 0)?.shape ?? world.sweep({ from: point.position, delta, radius: 0 })?.shape;
    if (wall)
      return `It goes through ${wall.name} near ${describeSpot(point)}, so the level or its origin differs from the game’s.`;
    const step = next.t - point.t;
    const turns = flies && before && distance(before, after) > BOUNCE.speed + BOUNCE.acceleration * step;
    if (turns && before && !world.overlap(point.position, NEAR_SURFACE + step * length(before)))
      return `It bounces at ${describeSpot(point)}, where the level has nothing. Add the ground or the wall that it met.`;
  }
  return undefined;
}

/**
 * Null where the fit follows. `own` is the scenario's path as it stands, and `flies` is false for a drag. `partsSooner`
 * is for a fit that spoils a stretch which agreed, to gain on a later one.
 */
export function misfitOf(
  recorded: readonly PathPoint[],
  rmsError: number,
  own: readonly PathPoint[],
  level: Level,
  flies: boolean,
  partsSooner: boolean,
): string | null {
  const way = lengthOf(recorded);
  const allowed = clamp(ALLOWED.cm, ALLOWED.share * way, Math.max(ALLOWED.mostShare * way, flies ? 0 : ALLOWED.cm));
  if (rmsError <= Math.min(allowed, ALLOWED.cm)) return null;
  const cause =
    causeOf(recorded, own, level, flies) ??
    (flies && partsSooner
      ? 'It spoils a stretch that agreed, so the ground or a wall is probably not where the game has it.'
      : undefined);
  if (rmsError <= allowed && cause === undefined) return null;
  const error = rmsError < 100 ? formatMeasure(rmsError, 'cm', true) : formatMetres(rmsError);
  return `The fit does not follow the recording: it is still ${error} off. ${cause ?? 'Vary other fields, or check the asset and the level.'}`;
}
