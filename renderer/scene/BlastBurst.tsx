import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { type Group, IcosahedronGeometry, MeshLambertMaterial } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

import { axesOf } from '#core/math/rotator';
import { clamp, degrees } from '#core/math/scalar';
import { addScaled, scale, UP, type Vector } from '#core/math/vector';
import { BlastVolume } from './BlastVolume';
import { colourOf } from './colours';
import { directionToScene, METRES_PER_CM, toScene } from './coordinates';
import { Placed } from './Placed';
import { type AddStreak, Streaks } from './Streaks';
import { useDisposable } from './use-disposable';

/** s. How long the blast lasts in playback. It is for the eye: the damage is dealt at once. */
export const FLASH_TIME = 0.8;

/** s that the shock wave takes to reach the outer radius. */
const WAVE_TIME = 0.3;

/** The share of the outer radius that the shock wave has covered. */
export const waveAt = (since: number | null): number =>
  since === null ? 1 : 1 - (1 - clamp(since / WAVE_TIME, 0, 1)) ** 3;

/** Directions that cover the upper half of a sphere evenly. */
const upward = (count: number): Vector[] =>
  range(count).map((index) => axesOf([degrees(Math.asin((index + 0.5) / count)), 137.5 * index, 0]).forward);

/** A heap of balls, within a radius of 1. */
const CLOUD = mergeGeometries([
  new IcosahedronGeometry(0.55, 1),
  ...upward(11).map((way, index) =>
    new IcosahedronGeometry(0.3 + 0.06 * (index % 3), 1).translate(...directionToScene(scale(way, 0.58)).toArray()),
  ),
]);

const SPARKS = upward(28);
/** s */
const SPARK_TIME = 0.45;
const FIRE_TIME = 0.32;

export interface Burst {
  readonly position: Vector;
  /** cm */
  readonly inner: number;
  readonly outer: number;
  /** s since it went off. */
  readonly since: number;
}

const NO_BURST: Burst = { position: [0, 0, 0], inner: 0, outer: 0, since: 0 };

/** A fireball that cools to smoke, sparks, and a shock wave out to the outer radius. `burst` is asked on every frame. */
export function BlastBurst({ burst, floor }: { burst(): Burst | undefined; readonly floor: boolean }): ReactNode {
  const now = (): Burst => burst() ?? NO_BURST;
  const smoke = useDisposable(() => new MeshLambertMaterial({ flatShading: true, transparent: true }), []);

  function billow(group: Group): boolean {
    const { position, inner, outer, since } = now();
    const fireball = clamp(inner, 0.3 * outer, 0.45 * outer);
    const [life, heat] = [since / FLASH_TIME, clamp(1 - since / FIRE_TIME, 0, 1)];
    group.position.copy(toScene(addScaled(position, UP, fireball * (0.15 + 0.5 * life))));
    group.scale.setScalar(Math.max(0.01, fireball * (waveAt(2 * since) + 0.2 * life)) * METRES_PER_CM);
    smoke.color.lerpColors(colourOf('look-smoke'), colourOf('look-flame'), heat);
    smoke.emissive.lerpColors(colourOf('inner'), colourOf('heat-high'), heat ** 6).multiplyScalar(0.6 * heat);
    smoke.opacity = clamp(2 * (1 - life), 0, 1);
    return life > 0 && life < 1;
  }

  function wave(group: Group): boolean {
    const { position, outer, since } = now();
    group.position.copy(toScene(position));
    group.scale.setScalar(Math.max(1e-3, outer * waveAt(since)));
    return since > 0 && waveAt(since) < 1;
  }

  function sparks(add: AddStreak): void {
    const { position, outer, since } = now();
    const life = since / SPARK_TIME;
    if (!(life > 0 && life < 1)) return;
    SPARKS.forEach((way, index) => {
      const at = (age: number): Vector =>
        addScaled(
          addScaled(position, way, outer * (0.55 + 0.1 * (index % 4)) * Math.sqrt(Math.max(0, age))),
          UP,
          -0.15 * outer * age * age,
        );
      add(at(life - 0.15), at(life), 0.1, 1 - life * life);
    });
  }

  return (
    <>
      <Placed at={billow}>
        <mesh geometry={CLOUD} material={smoke} renderOrder={3.8} castShadow />
      </Placed>
      <Placed at={wave}>
        <BlastVolume center={[0, 0, 0]} radius={1} tint="blast" floor={floor} fill={0.05} />
      </Placed>
      <Streaks draw={sparks} most={SPARKS.length} tint="outer" radius={4} leastRadius={2} />
    </>
  );
}
