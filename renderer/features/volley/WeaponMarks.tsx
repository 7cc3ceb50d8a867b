import { range } from 'd3-array';
import { Fragment, type ReactNode } from 'react';
import { memoize } from '#core/base/memoize';
import { formatMeasure } from '#core/fields/format';
import { asVolley, type FiringInput } from '#core/kinds/volley/as-volley';
import type { VolleyTrace } from '#core/kinds/volley/fire';
import { aimOf } from '#core/kinds/volley/launches';
import { shotDamageFields } from '#core/kinds/volley/shot-damage';
import type { Splash } from '#core/kinds/volley/splash';
import { toWorld } from '#core/math/rotator';
import { clamp, radians, roundTo } from '#core/math/scalar';
import { addScaled, distance, UP, type Vector } from '#core/math/vector';
import { BlastBurst } from '../../scene/BlastBurst';
import { BlastVolume } from '../../scene/BlastVolume';
import { Handle } from '../../scene/Handle';
import { Label } from '../../scene/Label';
import { Lines, segmentsAlong } from '../../scene/Lines';
import { Shown } from '../../scene/Shown';
import { usePlayback } from '../../state/playback';
import { type VolleyProps, volleyEditor } from './volley-preview';

// What the scene adds for a weapon's spread, and for any shot's splash.

const RING_POINTS = 32;

/** Where the cone of the spread is at Dummy Range. Empty with no spread. */
function spreadRing({ assets: { weapon }, setup }: FiringInput): Vector[] {
  if (!weapon?.Spread) return [];
  const [aim, half] = [aimOf(setup), radians(weapon.Spread)];
  return range(RING_POINTS + 1).map((step) => {
    const turn = (2 * Math.PI * step) / RING_POINTS;
    const way = toWorld(aim, [Math.cos(half), Math.sin(half) * Math.cos(turn), Math.sin(half) * Math.sin(turn)]);
    return addScaled(setup.origin, way, setup.targetRange);
  });
}

export function SpreadCone({ preview: { input } }: VolleyProps): ReactNode {
  const ring = spreadRing(input);
  return ring.length > 0 && <Lines segments={segmentsAlong(ring)} tint="outer" width={1.5} throughWalls />;
}

/** More bubbles than this would hide what they hold. */
const MOST_SPLASHES = 6;

/** Of those that go off on one spot, the first stands for all. */
const distinctSplashes = memoize(({ shots }: VolleyTrace): Splash[] => {
  const kept: Splash[] = [];
  for (const { splash } of shots) {
    if (!splash || kept.length === MOST_SPLASHES) continue;
    if (kept.every(({ position }) => distance(position, splash.position) > splash.outer / 2)) kept.push(splash);
  }
  return kept;
});

/** The radii while the playhead waits, and the latest burst while it runs. */
export function Splashes({ preview: { input, run } }: VolleyProps): ReactNode {
  const isParked = usePlayback(({ time }) => time === null);
  const splashes = distinctSplashes(run.trace);
  const { floor } = input.level;
  function burst() {
    const time = usePlayback.getState().time ?? -1;
    const latest = run.trace.shots.findLast(({ splash }) => splash && splash.t <= time)?.splash;
    return latest && { ...latest, since: time - latest.t };
  }
  if (splashes.length === 0) return null;
  if (!isParked) return <BlastBurst burst={burst} floor={floor} />;
  return (
    <Shown as="spheres">
      {splashes.map(({ position, inner, outer }, index) => (
        <Fragment key={index}>
          <BlastVolume center={position} radius={outer} tint="outer" floor={floor} fill={0.03} />
          {inner > 0 && <BlastVolume center={position} radius={inner} tint="inner" floor={floor} fill={0.08} />}
        </Fragment>
      ))}
    </Shown>
  );
}

const SPLASH_RADII = [
  ['SplashOuterRadius', 'outer', 1],
  ['SplashInnerRadius', 'inner', -1],
] as const;

/** The spread's label, and a handle on each radius of the first splash, one to either side of the aim. */
export function WeaponHandles({ preview }: VolleyProps): ReactNode {
  const { assets, setup } = asVolley(preview.input);
  const [splash] = distinctSplashes(preview.run.trace);
  const top = spreadRing(preview.input)[RING_POINTS / 4];
  const edit = volleyEditor(preview, 'projectile');
  const { right } = aimOf({ ...setup, pitch: 0, roll: 0 });
  return (
    <>
      {top && assets.weapon && (
        <Label spot={top} tint="outer" variant="tag" detail fields={['Spread']}>
          Spread ±{formatMeasure(assets.weapon.Spread, '°', false, 1)}
        </Label>
      )}
      {splash &&
        SPLASH_RADII.map(([key, tint, side]) => {
          const { label, limit } = shotDamageFields[key];
          const spot = addScaled(splash.position, right, side * assets.projectile[key]);
          const radiusAt = (to: Vector): number => clamp(roundTo(distance(to, splash.position), 1), ...limit);
          return (
            <Shown key={key} as="spheres">
              {edit && (
                <Handle
                  label={label}
                  hint={edit.hint(key)}
                  tint={tint}
                  spot={spot}
                  plane={UP}
                  moveTo={(to) => edit(key, radiusAt(to))}
                />
              )}
              <Label spot={spot} tint={tint} variant="tag" below detail fields={[key]}>
                {label} {formatMeasure(assets.projectile[key], 'cm')}
              </Label>
            </Shown>
          );
        })}
    </>
  );
}
