import { isLethal } from '../../damage/kills';
import { damageTaken, lethalDamage } from '../../damage/taken';
import type { PathPoint } from '../../flight/trace';
import { dummyAt, runsAt } from '../../level/dummies';
import { timesWithin } from '../../math/sphere';
import { distance, subtract, type Vector } from '../../math/vector';
import { firstBlocker } from '../blast';
import { STEPS } from '../budget';
import { leftOf, type PlacedDummy, plainDummyAt } from '../enemy';
import { radiiOf } from './blast';
import type { Grenade } from './fields';
import type { Arena } from './thrown';

/** s */
export type Period = readonly [from: number, to: number];

/** What a blast leaves behind: a fire, or with no damage, smoke. Its times are by the dummies' clock. */
export interface Area {
  readonly from: number;
  readonly to: number;
  readonly position: Vector;
  readonly radius: number;
  readonly damagePerSecond: number;
}

export const leavesArea = ({ AreaRadius, AreaDuration }: Grenade): boolean => AreaRadius > 0 && AreaDuration > 0;

/** cm. The furthest that its blast hurts, or that its area goes. */
export const reachOf = (grenade: Grenade): number =>
  Math.max(radiiOf(grenade).outer, leavesArea(grenade) ? grenade.AreaRadius : 0);

export const areaOf = (grenade: Grenade, { t, position }: PathPoint): Area | null =>
  leavesArea(grenade)
    ? {
        from: t,
        to: t + grenade.AreaDuration,
        position,
        radius: grenade.AreaRadius,
        damagePerSecond: grenade.AreaDamagePerSecond,
      }
    : null;

/** When a dummy's centre is inside an area and in sight of its middle. A runner is looked for once in each tick. */
function spansInside(area: Area, arena: Arena, dummy: PlacedDummy, [from, to]: Period): Period[] {
  const { level, tickRate, budget } = arena;
  const spans: Period[] = [];
  function addIfSeen(start: number, end: number): void {
    if (end <= start) return;
    budget.spend(STEPS.metric);
    if (firstBlocker(level, area.position, dummyAt(dummy, (start + end) / 2))) return;
    spans.push([spans.at(-1)?.[1] === start ? (spans.pop() as Period)[0] : start, end]);
  }

  const stopsAt = runsAt(dummy, from) ? Math.min(to, dummy.stopsAt) : from;
  const [enters = 0, leaves = 0] =
    timesWithin(area.radius, subtract(dummy.position, area.position), dummy.velocity) ?? [];
  const [first, last] = [Math.max(from, enters), Math.min(stopsAt, leaves)];
  for (let tick = Math.floor(first * tickRate); first < last && tick / tickRate < last; tick++)
    addIfSeen(Math.max(first, tick / tickRate), Math.min(last, (tick + 1) / tickRate));
  if (distance(dummyAt(dummy, stopsAt), area.position) <= area.radius) addIfSeen(stopsAt, to);
  return spans;
}

/** What an area did to one character. */
export interface Burn {
  /** When it was in the area. That ends at its death, where dummies fall. */
  readonly spans: readonly Period[];
  /** In those spans, before its shield has any say. */
  readonly damage: number;
  readonly killedAt: number | null;
}

/** Over all of its time, or over a part of it. */
export function burn(
  area: Area,
  arena: Arena,
  dummy: PlacedDummy,
  shieldMultiplier: number,
  during: Period = [area.from, area.to],
): Burn {
  const rate = damageTaken(dummy.enemy, 'blast', area.damagePerSecond);
  const { shield, health } = leftOf(dummy, dummy.damage);
  const lethal = lethalDamage({ Health: health, Shield: shield }, shieldMultiplier);
  const spans: Period[] = [];
  let damage = 0;
  for (const [from, to] of dummy.isDown ? [] : spansInside(area, arena, dummy, during)) {
    if (rate > 0 && isLethal(damage + rate * (to - from), lethal)) {
      const killedAt = Math.min(to, from + (lethal - damage) / rate);
      return { spans: [...spans, [from, killedAt]], damage: lethal, killedAt };
    }
    spans.push([from, to]);
    damage += rate * (to - from);
  }
  return { spans, damage, killedAt: null };
}

/** It takes all that an area has to give. */
export const undying = (dummy: PlacedDummy): PlacedDummy => ({ ...dummy, health: Infinity });

/** The thrower has no health here. */
export const throwerAt = (center: Vector): PlacedDummy => undying(plainDummyAt(center));
