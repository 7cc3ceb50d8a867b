import { max, min, pairs } from 'd3-array';
import type { JsonObject } from '#core/base/json';
import { dummiesOf } from '#core/kinds/enemy';
import { asVolley } from '#core/kinds/volley/as-volley';
import { projectileFields } from '#core/kinds/volley/projectile';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { volleySetup } from '#core/kinds/volley/volley-setup';
import { CHARACTER, feetAndHead, feetOf, findRoom } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { axesOf } from '#core/math/rotator';
import { add, addScaled, clampLength, distance, subtract, UP, type Vector } from '#core/math/vector';
import { FLASH_TIME } from '../../scene/BlastBurst';
import type { Feature, TimelineMark } from '../feature';
import { aimEdit } from '../stage-edits';
import { CountComparison } from './CountComparison';
import { KillChart } from './KillChart';
import { NetworkPanel } from './NetworkPanel';
import { PatternCharts } from './PatternCharts';
import { RAY_TIME } from './ShotsInFlight';
import { ShotTable } from './ShotTable';
import { VolleyOverlay } from './VolleyOverlay';
import { VolleyScene } from './VolleyScene';
import { VolleyTools } from './VolleyTools';
import { casterCenter, hitsByDummy, lastEndOf, MAX_FRAMED, type VolleyPreview } from './volley-preview';

const MAX_MARKS = 60;
const MOST_SIGHTS = 12;
/** cm around the caster that the camera always holds: the handles are within it. */
const CASTER_ROOM = 300;
/** s. Even a volley that ends at its muzzle gets a timeline. */
const MIN_SPAN = 0.1;

export const volleyFeature: Feature<VolleyPreview> = {
  readout: [
    { metric: 'shotCount', tint: 'path' },
    { metric: 'spreadAngle', tint: 'outer', otherwise: null },
    { metric: 'spreadWidth', tint: 'outer', otherwise: null },
    { metric: 'hitCount', tint: 'kill' },
    { metric: 'targetsHit', tint: 'kill' },
    { metric: 'timeToKill', otherwise: null },
    { metric: 'flightTime' },
    { metric: 'reach' },
    { metric: 'clientOvershoot', tint: 'client', otherwise: null },
  ],
  tints: [
    [volleyFields.SpawnDistance, 'blast'],
    ...[
      volleyFields.AnglePerProjectile,
      volleyFields.SpacingPerProjectile,
      volleyFields.RadialStartAngle,
      volleyFields.ConeHalfAngle,
    ].map((field) => [field, 'outer'] as const),
    [volleyFields.MaxArc, 'inner'],
    [volleyFields.MaxWidth, 'inner'],
    [projectileFields.MaxPierces, 'kill'],
    [volleySetup.latency, 'client'],
  ],
  figures: volleySetup.dummies,
  Scene: VolleyScene,
  Overlay: VolleyOverlay,
  Tools: VolleyTools,
  KillChart,
  tabs: [
    { id: 'charts', label: 'Pattern', Panel: PatternCharts },
    { id: 'own-counts', label: 'Counts', Panel: CountComparison },
    { id: 'own-shots', label: 'Shots', Panel: ShotTable },
    { id: 'own-network', label: 'Network', Panel: NetworkPanel },
  ],
  orbitPitch: -27,
  orbitYaw: 22,
  setupShare: 56,

  unknowns: [projectileFields.ProjectileGravityScale],
  timeline({ input, run: { trace, metrics } }) {
    const { setup, assets } = input;
    const lastEnd = lastEndOf(trace);
    const isInstant = assets.weapon?.Speed === 0;
    const afterglow = trace.shots.some(({ splash }) => splash) ? FLASH_TIME : isInstant ? RAY_TIME : 0;
    const end = Math.max(MIN_SPAN, lastEnd + Math.max(setup.latency, afterglow));
    const distinct = (times: readonly number[]): number[] => [...new Set(times)].slice(0, MAX_MARKS);
    const fired = distinct(trace.shots.map(({ firedAt }) => firedAt));
    const hit = distinct(trace.shots.flatMap(({ impacts }) => impacts.map(({ t }) => t)));
    const magazine = assets.weapon?.MagazineSize || Infinity;
    // Each is marked in the middle of its pause.
    const reloads = pairs(fired).flatMap(([from, to], index) => ((index + 1) % magazine === 0 ? (from + to) / 2 : []));
    const firstKill = min(trace.killedAt, (t) => t);
    const marks: TimelineMark[] = [
      ...(assets.weapon && firstKill !== undefined ? [{ t: firstKill, tint: 'kill', label: 'Kill' } as const] : []),
      ...reloads.map((t): TimelineMark => ({ t, tint: 'outer', label: 'Reload' })),
      ...fired.map(
        (t, index): TimelineMark => ({ t, tint: 'path', label: fired.length > 1 ? `Fire ${index + 1}` : 'Fire' }),
      ),
      ...hit.map((t): TimelineMark => ({ t, tint: 'kill', minor: true })),
    ];
    if (!isInstant) marks.push({ t: lastEnd, tint: 'text-soft', label: 'Last ends' });
    if (metrics.firstHitTime !== null) marks.push({ t: metrics.firstHitTime, tint: 'kill', label: 'First hit' });
    if (setup.latency > 0) marks.push({ t: setup.latency, tint: 'client', label: 'On the client' });
    return { span: { start: 0, end, outcome: end, tick: 1 / setup.tickRate }, marks };
  },

  framing({ input, run: { trace } }, subject) {
    const { origin, dummies } = input.setup;
    // A ray that misses goes on for a long way, and nothing happens out there.
    const furthest =
      input.assets.weapon?.Speed === 0 ? max(dummies, ({ position }) => distance(origin, position)) : undefined;
    const near = (point: Vector): Vector =>
      add(origin, clampLength(subtract(point, origin), Math.min(furthest ?? Infinity, MAX_FRAMED)));
    const people = dummiesOf(input).flatMap(({ position, capsule }) => feetAndHead(position, capsule));
    const impacts = trace.shots.flatMap((shot) => shot.impacts.map(({ position }) => position));
    if (subject === 'outcome' && impacts.length > 0) return [...people, ...impacts];
    const around = [0, 90, 180, 270].map((yaw) => addScaled(origin, axesOf([0, yaw, 0]).forward, CASTER_ROOM / 3));
    const paths = trace.shots.flatMap(({ path }) => path.map(({ position }) => near(position)));
    return [
      ...around,
      ...feetAndHead(casterCenter(input)),
      addScaled(origin, axesOf([0, input.setup.yaw, 0]).forward, 2 * CASTER_ROOM),
      ...people,
      ...paths,
    ];
  },

  sights({ input, run: { trace } }) {
    const hit = [...hitsByDummy(trace).keys()]
      .slice(0, MOST_SIGHTS)
      .flatMap((index) => input.setup.dummies[index] ?? []);
    return [casterCenter(input), ...hit.map(({ position }) => position)].map((spot) => ({ spot, radius: CASTER_ROOM }));
  },

  viewpoint: ({ input }) => ({ ...input.setup, eye: addScaled(casterCenter(input), UP, CHARACTER.eyesAboveCenter) }),

  aim: aimEdit,

  placeItem({ input }, list): JsonObject {
    const { setup, assets, level } = asVolley(input);
    if (list === volleySetup.overrides) {
      const taken = new Set(setup.overrides.map(({ shot }) => shot));
      return {
        shot:
          Array.from({ length: assets.volley.Count }, (_, index) => index + 1).find((shot) => !taken.has(shot)) ?? 1,
      };
    }
    const feet = feetOf(casterCenter(input));
    const ahead = addScaled(feet, axesOf([0, setup.yaw, 0]).forward, 2 * CASTER_ROOM);
    return {
      position: findRoom(worldOf(level), ahead, 0, [setup.origin, ...setup.dummies.map(({ position }) => position)]),
    };
  },
};
