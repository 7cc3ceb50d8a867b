import { advance } from '../flight/flight';
import { clockOf, endOf } from '../flight/fly';
import type { Sample } from '../flight/trace';
import { STEPS } from '../kinds/budget';
import { type Blast, expose, fullDamageRadius } from '../kinds/grenade/blast';
import type { Grenade } from '../kinds/grenade/fields';
import { launchGrenade, soundsOf, type Thrower } from '../kinds/grenade/launch';
import { stickToRunner } from '../kinds/grenade/sticking';
import type { ThrowSetup } from '../kinds/grenade/throw-setup';
import { dummyAt } from '../level/dummies';
import { tidy } from '../math/scalar';
import { add, subtract, type Vector } from '../math/vector';
import type { Hit, LiveDummy } from './crowd';
import { type Arena, type Flying, newStrike } from './flying';
import { extendPath, type Strike } from './trace';

export type Throw = Thrower & Pick<ThrowSetup, 'damageDistance'>;

/** A grenade from its release on. Tick for tick, it is the flight of a throw scenario. */
export function startThrow(
  arena: Arena,
  start: Pick<Strike, 'number' | 'name' | 't'>,
  grenade: Grenade,
  thrower: Throw,
): Flying {
  const { level, crowd, trace, budget } = arena;
  const flight = launchGrenade(grenade, thrower, level, () => crowd.solids);
  const clock = clockOf(grenade.FuseTime, arena.tickRate);
  const path = [{ t: start.t, position: flight.position }];
  const strike = newStrike({ ...start, type: 'throw', radius: grenade.CollisionRadius, paths: [path] });
  let tick = 0;
  let ride: { readonly dummy: LiveDummy; readonly offset: Vector } | undefined;
  const sample = (): Sample => ({ t: flight.t, position: flight.position, velocity: flight.velocity });

  function stick(from: Sample): void {
    // A flight counts its time from the release.
    const runners = crowd.dummies.map((dummy) => ({ ...dummy, position: dummyAt(dummy, start.t) }));
    const stuck = stickToRunner(flight, [from, sample()], runners, budget);
    const dummy = stuck && crowd.dummies[stuck.dummy];
    if (dummy) ride = { dummy, offset: subtract(stuck.position, dummyAt(dummy, start.t + stuck.t)) };
  }

  function fly(end: number): void {
    const [from, wasFree, contactsBefore] = [sample(), !flight.rest, flight.contacts.length];
    advance(flight, end);
    if (wasFree && grenade.bStickOnHit) stick(from);
    budget.spend(STEPS.flightTick + STEPS.contact);
    const heard = soundsOf(flight, grenade);
    for (const [index, { t, position }] of flight.contacts.slice(contactsBefore).entries()) {
      extendPath(path, { t: start.t + t, position });
      if (contactsBefore + index < heard) trace.events.push({ t: start.t + t, type: 'bounce', position });
    }
    strike.flightTime = flight.contacts[0]?.t ?? null;
    // It stays where its carrier fell.
    if (ride?.dummy.isDown) ride = undefined;
    if (ride) flight.position = add(dummyAt(ride.dummy, start.t + end), ride.offset);
    extendPath(path, { t: start.t + end, position: flight.position });
  }

  function explode(hits: Hit[]): void {
    const [t, { position }] = [tidy(start.t + grenade.FuseTime), flight];
    const blast: Blast = { position, falloff: grenade, measuredTo: thrower.damageDistance };
    crowd.dummies.forEach((dummy, index) => {
      const center = dummyAt(dummy, t);
      const { damage } = expose(blast, level, center, dummy.health, dummy.enemy);
      if (damage > 0) hits.push({ t, dummy: index, damage, push: subtract(center, position), strike });
    });
    budget.spend(crowd.dummies.length * STEPS.metric);
    const selfDamage = grenade.bDamageSelf ? expose(blast, level, arena.player(), Infinity).damage : 0;
    trace.events.push({ t, type: 'blast', position, selfDamage });
    strike.blast = { position, inner: fullDamageRadius(grenade), outer: grenade.DamageOuterRadius };
    strike.end = t;
  }

  return {
    strike,
    step(hits) {
      if (tick < clock.ticks) fly(endOf(clock, tick++));
      if (tick >= clock.ticks) explode(hits);
    },
  };
}
