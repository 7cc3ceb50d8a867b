import { createWorld, joinWorlds, type World } from '../../collision/world';
import { warning } from '../../fields/finding';
import { formatMetres } from '../../fields/format';
import { advance, type Contact, type Flight, launch, type Rest } from '../../flight/flight';
import type { Movement } from '../../flight/movement';
import { movementOf } from '../../flight/movement-fields';
import { type PathPoint, type Sample, tickEnds } from '../../flight/trace';
import { centerFromEye, characterShape, dummyName } from '../../level/character';
import { worldOf } from '../../level/level';
import { isMoving, targetAt } from '../../level/targets';
import { axesOf, toWorld } from '../../math/rotator';
import { add, addScaled, horizontalDistance, scale, UP, unit, type Vector } from '../../math/vector';
import { GROUND_COSINE } from '../../tolerances';
import type { ScenarioType, Simulation, SimulationInput, StageFinding } from '../kind';
import { type Blast, type Exposure, expose, killRadius } from './blast';
import { noEscapeRadius, runDistance, runStart } from './escape';
import type { Grenade } from './fields';
import { grenadeKind } from './grenade';
import { type Ride, stickToRunner } from './sticking';
import { type ThrowMetric, throwMetrics } from './throw-metrics';
import { type ThrowSetup, throwSetup } from './throw-setup';

const assets = { grenade: grenadeKind };

export type ThrowInput = SimulationInput<typeof assets, typeof throwSetup>;

export interface ThrowContact extends Contact {
  /** It plays the bounce sound. */
  readonly sound: boolean;
}

export interface ThrowTrace {
  /** At the spawn, and at each tick's end. */
  readonly samples: readonly Sample[];
  readonly contacts: readonly ThrowContact[];
  readonly rest: Rest | null;
  /** Where it stuck to a moving dummy, which then carried it. */
  readonly ride: Ride | null;
  /** An airburst is a blast before any contact. */
  readonly detonation: PathPoint & { readonly airburst: boolean };
  /** For each dummy. */
  readonly damage: readonly number[];
  readonly exposures: readonly Exposure[];
}

function launchVelocity(grenade: Grenade, setup: ThrowSetup): Vector {
  const aim = axesOf([setup.pitch, setup.yaw, 0]);
  const up = setup.upBiasAxis === 'world' ? UP : aim.up;
  const thrown = addScaled(scale(aim.forward, grenade.ThrowForce), up, grenade.ThrowArcUpBias);
  return add(setup.renormalize ? scale(unit(thrown), grenade.ThrowForce) : thrown, setup.inheritedVelocity);
}

export const spawnPoint = ({ eye, pitch, yaw, spawnOffset }: ThrowSetup): Vector =>
  add(eye, toWorld(axesOf([pitch, yaw, 0]), spawnOffset));

const grenadeMovement = (grenade: Grenade, setup: ThrowSetup): Movement => ({
  ...movementOf(grenade),
  bounces: grenade.bShouldBounce && !grenade.bStickOnHit,
  maxBounces: grenade.MaxBounces,
  afterMaxBounces: setup.afterMaxBounces,
});

/** A grenade passes through characters, unless it sticks. It never meets its thrower. */
function obstacles(level: World, grenade: Grenade, { dummies }: ThrowSetup): World {
  if (!grenade.bStickOnHit) return level;
  return joinWorlds(
    level,
    createWorld(
      dummies.flatMap((dummy, index) => (isMoving(dummy) ? [] : characterShape(dummyName(index), dummy.position))),
    ),
  );
}

function simulate({ assets: { grenade }, setup, level }: ThrowInput): Simulation<ThrowTrace, ThrowMetric> {
  const world = worldOf(level);
  const spawn = spawnPoint(setup);
  const flight = launch(
    grenadeMovement(grenade, setup),
    obstacles(world, grenade, setup),
    spawn,
    launchVelocity(grenade, setup),
  );
  const sample = ({ t, position, velocity }: Flight): Sample => ({ t, position, velocity });
  const samples = [sample(flight)];
  let ride: Ride | null = null;
  for (const end of tickEnds(grenade.FuseTime, setup.tickRate)) {
    const from = samples.at(-1) as Sample;
    const mayStick = grenade.bStickOnHit && !flight.rest;
    advance(flight, end);
    if (mayStick) ride = stickToRunner(flight, from, setup.dummies);
    if (ride) flight.position = addScaled(ride.position, flight.velocity, end - ride.t);
    samples.push(sample(flight));
  }

  const { position, rest } = flight;
  const soundLimit = grenade.MaxBounceSounds || Infinity;
  const contacts = flight.contacts.map((contact, index) => ({
    ...contact,
    sound: flight.movement.bounces && index < soundLimit,
  }));
  const [firstContact] = contacts;
  const blast: Blast = { position, falloff: grenade, measuredTo: setup.damageDistance };
  const exposures = setup.dummies.map((dummy) => expose(blast, world, targetAt(dummy, grenade.FuseTime), dummy.health));
  const contactTime = firstContact?.t ?? null;
  const run = runDistance(grenade, setup, contactTime);
  return {
    trace: {
      samples,
      contacts,
      rest,
      ride,
      detonation: { t: grenade.FuseTime, position, airburst: !firstContact && !rest },
      damage: exposures.map(({ damage }) => damage),
      exposures,
    },
    metrics: {
      firstContactTime: contactTime,
      firstContactDistance: firstContact ? horizontalDistance(spawn, firstContact.position) : null,
      detonationDistance: horizontalDistance(spawn, position),
      detonationHeight: position[2],
      apexHeight: [...samples, ...contacts].reduce((apex, point) => Math.max(apex, point.position[2]), -Infinity),
      killRadius: killRadius(grenade, setup.health),
      selfDamage: grenade.bDamageSelf ? expose(blast, world, centerFromEye(setup.eye), setup.health).damage : 0,
      pressToDetonation: grenade.ThrowReleaseTime + grenade.FuseTime,
      restTime: rest?.t ?? null,
      bounceSounds: contacts.filter(({ sound }) => sound).length,
      noEscapeRadius: noEscapeRadius(world, position, killRadius(grenade, setup.health), run, setup),
      noEscapeHurtRadius: noEscapeRadius(world, position, grenade.DamageOuterRadius, run, setup),
      escapeMargin:
        grenade.FuseTime - runStart(grenade, setup, contactTime) - grenade.DamageOuterRadius / setup.runSpeed,
    },
    findings: flightWarnings(flight),
  };
}

function flightWarnings({ startedInside, rest, contacts, position }: Flight): StageFinding[] {
  const findings: StageFinding[] = [];
  if (startedInside !== null) {
    const fate = rest?.t === 0 ? 'cannot move' : 'is pushed out';
    const message = `The grenade spawns inside ${startedInside} and ${fate}. Move the thrower, or change Spawn Offset.`;
    findings.push({ ...warning(['eye'], message), about: 'setup' });
  }
  const last = contacts.at(-1);
  if (rest?.reason === 'max-bounces' && last && last.normal[2] < GROUND_COSINE) {
    const message = `Max Bounces leaves the grenade hanging off the ground, on ${last.surface} at a height of ${formatMetres(position[2])}. Raise it, or set 0 for unlimited.`;
    findings.push({ ...warning(['MaxBounces'], message), about: grenadeKind.id });
  }
  return findings;
}

export const throwScenario: ScenarioType<typeof assets, typeof throwSetup, ThrowTrace, ThrowMetric> = {
  id: 'throw',
  label: 'Throw',
  assets,
  setup: throwSetup,
  metrics: throwMetrics,
  simulate,
};
