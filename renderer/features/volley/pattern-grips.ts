import { range } from 'd3-array';
import { memoize } from '#core/base/memoize';
import { formatMeasure } from '#core/fields/format';
import { asVolley, type FiringInput } from '#core/kinds/volley/as-volley';
import { aimOf } from '#core/kinds/volley/launches';
import { fanArc, isRing, lineWidth, turned } from '#core/kinds/volley/pattern';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { toLocal, toWorld, yawOf } from '#core/math/rotator';
import { clamp, roundTo } from '#core/math/scalar';
import { add, addScaled, subtract, type Vector } from '#core/math/vector';
import type { Tint } from '../../ui/tint';

type DraggedField =
  | 'SpawnDistance'
  | 'AnglePerProjectile'
  | 'MaxArc'
  | 'SpacingPerProjectile'
  | 'MaxWidth'
  | 'RadialStartAngle'
  | 'ConeHalfAngle';

/** A handle on the pattern. Each slides in the aim's plane, and changes one field. */
export interface PatternGrip {
  readonly field: DraggedField;
  readonly name: string;
  readonly amount: string;
  readonly tint: Tint;
  readonly spot: Vector;
  /** A line that shows what it measures. */
  readonly guide: readonly Vector[];
  valueAt(point: Vector): number;
}

/** cm past the spawn points. The two differ, so that the grips do not stack when the cap is reached. */
const SPREAD_REACH = 480;
const CAP_REACH = 560;

export const patternGrips = memoize(function patternGrips(input: FiringInput): PatternGrip[] {
  const { assets, setup } = asVolley(input);
  const { volley, weapon } = assets;
  const { Pattern, Count, SpawnDistance, MaxArc, MaxWidth, RadialStartAngle, ConeHalfAngle } = volley;
  const aim = aimOf(setup);
  const local = (point: Vector): Vector => toLocal(aim, subtract(point, setup.origin));
  const polar = (angle: number, beyond: number): Vector =>
    addScaled(setup.origin, turned(aim, angle), SpawnDistance + beyond);
  const ahead = (right: number, beyond: number): Vector =>
    add(setup.origin, toWorld(aim, [SpawnDistance + beyond, right, 0]));
  const bow = (from: number, to: number, beyond: number): Vector[] =>
    range(49).map((step) => polar(from + ((to - from) * step) / 48, beyond));

  function grip(
    field: DraggedField,
    name: string,
    amount: string,
    tint: Tint,
    guide: readonly Vector[],
    read: (point: Vector) => number,
  ): PatternGrip {
    const { limit, unit } = volleyFields[field];
    const valueAt = (point: Vector): number =>
      clamp(roundTo(read(local(point)), unit === 'cm' ? 1 : 0.1), limit[0], limit[1]);
    return { field, name, amount, tint, guide, spot: guide.at(-1) ?? setup.origin, valueAt };
  }
  const angle = (value: number): string => formatMeasure(value, '°');
  const width = (value: number): string => formatMeasure(value, 'cm');
  const offAim = (point: Vector): number => Math.abs(yawOf(point));

  /** The step between shots that gives a spread. Past the cap the pattern cannot follow, so a wider step stays as it is. */
  const stepFor = (spread: number, cap: number, step: number): number =>
    spread < cap ? spread / (Count - 1) : Math.max(step, cap / (Count - 1));
  const ring = isRing(volley);
  const grips = [
    grip(
      'SpawnDistance',
      'Spawn',
      width(SpawnDistance),
      'blast',
      ring ? bow(-360, 0, 0) : [setup.origin, polar(0, 0)],
      ([forward, right]) => (ring ? Math.hypot(forward, right) : forward),
    ),
  ];
  if (Count === 1) return weapon ? [] : grips;

  if (Pattern === 'Fan') {
    const arc = fanArc(volley);
    grips.push(
      grip(
        'MaxArc',
        'Max Arc',
        angle(MaxArc),
        'inner',
        bow(MaxArc / 2, -MaxArc / 2, CAP_REACH),
        (point) => 2 * offAim(point),
      ),
    );
    grips.push(
      grip('AnglePerProjectile', 'Arc', angle(arc), 'outer', bow(-arc / 2, arc / 2, SPREAD_REACH), (point) =>
        stepFor(2 * offAim(point), MaxArc, volley.AnglePerProjectile),
      ),
    );
  } else if (Pattern === 'Parallel') {
    const line = lineWidth(volley);
    const across = (size: number, beyond: number): Vector[] => [ahead(-size / 2, beyond), ahead(size / 2, beyond)];
    grips.push(
      grip(
        'MaxWidth',
        'Max Width',
        width(MaxWidth),
        'inner',
        across(-MaxWidth, CAP_REACH / 3),
        ([, right]) => 2 * Math.abs(right),
      ),
    );
    grips.push(
      grip('SpacingPerProjectile', 'Width', width(line), 'outer', across(line, SPREAD_REACH / 4), ([, right]) =>
        stepFor(2 * Math.abs(right), MaxWidth, volley.SpacingPerProjectile),
      ),
    );
  } else if (Pattern === 'Radial') {
    grips.push(
      grip(
        'RadialStartAngle',
        'Start Angle',
        angle(RadialStartAngle),
        'outer',
        bow(0, RadialStartAngle, SPREAD_REACH),
        yawOf,
      ),
    );
  } else {
    grips.push(
      grip(
        'ConeHalfAngle',
        'Cone',
        `±${angle(ConeHalfAngle)}`,
        'outer',
        bow(-ConeHalfAngle, ConeHalfAngle, CAP_REACH),
        offAim,
      ),
    );
  }
  return grips;
});
