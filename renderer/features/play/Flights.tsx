import { range } from 'd3-array';
import { type ReactNode, useMemo } from 'react';
import type { Group } from 'three';
import { LIMITS } from '#core/base/limits';
import { positionAt } from '#core/flight/trace';
import { projectileOf } from '#core/kinds/volley/weapon';
import { distance } from '#core/math/vector';
import type { Strike } from '#core/play/trace';
import { BlastBurst, type Burst, FLASH_TIME } from '../../scene/BlastBurst';
import { toScene } from '../../scene/coordinates';
import { Lines } from '../../scene/Lines';
import { Placed } from '../../scene/Placed';
import { Shown } from '../../scene/Shown';
import { type AddStreak, Streaks } from '../../scene/Streaks';
import { AreaCloud, type AreaNow } from '../grenade/AreaCloud';
import { GrenadeModel, TUMBLE } from '../grenade/GrenadeModel';
import { addTracer } from '../volley/ShotsInFlight';
import type { PlayPreview, PlayProps } from './game';
import { trailTint, useHud } from './hud';
import { aimOf, shownOf } from './shown';
import { NEAR_EYE, ringAround, trailSegments } from './trail-lines';

/** More than these at once are drawn only by their trails. */
const MOST_GRENADES = 12;
const MOST_BURSTS = 4;
/** s of flight that glow behind a grenade, and the pieces that they are drawn in. */
const GLOW = { time: 0.45, pieces: 14 };
/** s that a dud lies where it stopped. */
const DUD_TIME = 2;
/** s that the end of a shot glows. */
const IMPACT_TIME = 0.16;

function underWay(preview: PlayPreview, type: Strike['type'], afterwards = 0): { strikes: Strike[]; t: number } {
  const { trace, t } = shownOf(preview);
  return {
    t,
    strikes: trace.strikes.filter((one) => one.type === type && one.t <= t && t < (one.end ?? Infinity) + afterwards),
  };
}

/** Grenades, shots, blasts and areas, and the trails of the last few. */
export function Flights({ preview }: PlayProps): ReactNode {
  const { input } = preview;
  const { weapon, projectile } = input.assets;
  const shotRadius = (useHud((hud) => hud.weapon !== null) && weapon ? projectileOf(weapon) : projectile)
    ?.CollisionRadius;

  function placeGrenade(group: Group, index: number): boolean {
    const { strikes, t } = underWay(preview, 'throw', DUD_TIME);
    const strike = strikes.filter(({ blast, end }) => !blast || t < (end ?? Infinity)).at(-1 - index);
    if (!strike) return false;
    const at = (time: number) => positionAt(strike.paths[0] ?? [], time);
    group.position.copy(toScene(at(t)));
    if (distance(at(t), at(t - 0.05)) > 0.5) group.rotation.set(0, 0, -TUMBLE * (t - strike.t));
    return distance(at(t), aimOf(preview).eye) > NEAR_EYE;
  }

  function glow(add: AddStreak): void {
    const { strikes, t } = underWay(preview, 'throw');
    const { eye } = aimOf(preview);
    for (const { paths } of strikes) {
      const at = (share: number) => positionAt(paths[0] ?? [], t - (1 - share) * GLOW.time);
      for (const piece of range(GLOW.pieces)) {
        const [tail, head] = [piece / GLOW.pieces, (piece + 1) / GLOW.pieces];
        if (distance(at(tail), eye) > NEAR_EYE) add(at(tail), at(head), tail, head);
      }
    }
  }

  function tracers(add: AddStreak): void {
    const { strikes, t } = underWay(preview, 'volley', IMPACT_TIME);
    for (const path of strikes.flatMap(({ paths }) => paths)) {
      addTracer(add, path, t);
      const end = path.at(-1);
      const strength = end && t > end.t ? 1 - (t - end.t) / IMPACT_TIME : 0;
      if (end && strength > 0) add(end.position, end.position, 1.6 * strength, 1.6 * strength);
    }
  }

  function areas(): AreaNow[] {
    const { trace, t } = shownOf(preview);
    return trace.strikes.flatMap(({ area }) =>
      area && area.from < t && t < area.to ? { area, age: t - area.from } : [],
    );
  }

  function burst(index: number): Burst | undefined {
    const { trace, t } = shownOf(preview);
    const blasts = trace.strikes.flatMap(({ blast, end, splashes = [] }) =>
      blast ? { ...blast, t: end ?? t } : splashes,
    );
    const blast = blasts.filter((one) => one.t < t && t < one.t + FLASH_TIME).at(-1 - index);
    return blast && { ...blast, since: t - blast.t };
  }

  return (
    <>
      {range(MOST_GRENADES).map((index) => (
        <Placed key={index} at={(group) => placeGrenade(group, index)}>
          <GrenadeModel radius={input.assets.grenade?.CollisionRadius ?? 5} />
        </Placed>
      ))}
      <Streaks draw={glow} most={64 * GLOW.pieces} tint="path" radius={2} leastRadius={2.5} />
      <Streaks draw={tracers} most={LIMITS.shots} tint="outer" radius={shotRadius ?? 1} leastRadius={3} />
      {range(MOST_BURSTS).map((index) => (
        <BlastBurst key={index} burst={() => burst(index)} floor={input.level.floor} />
      ))}
      <AreaCloud areas={areas} level={input.level} />
      <Shown as="paths">
        <Trails preview={preview} />
      </Shown>
    </>
  );
}

function Trails({ preview }: PlayProps): ReactNode {
  const trails = useHud((hud) => hud.trails);
  const { strikes } = shownOf(preview).trace;
  return trails.map(({ number, isOver }) => {
    const strike = isOver ? strikes.find((one) => one.number === number) : undefined;
    return strike && <TrailLines key={number} strike={strike} />;
  });
}

function TrailLines({ strike }: { readonly strike: Strike }): ReactNode {
  const { paths, blast, splashes, area, number } = strike;
  const segments = useMemo(
    () => [
      ...paths.flatMap(trailSegments),
      ...(blast ? ringAround(blast.position, Math.max(blast.outer, area?.radius ?? 0)) : []),
      ...(splashes?.slice(0, MOST_BURSTS).flatMap(({ position, outer }) => ringAround(position, outer)) ?? []),
    ],
    [paths, blast, splashes, area],
  );
  return (
    <Lines
      segments={segments}
      tint={trailTint(number)}
      width={blast ? 2 : 1}
      opacity={blast ? 0.9 : 0.45}
      throughWalls={blast !== null}
    />
  );
}
