import { LIMITS } from '../../base/limits';
import { isBalanced, steadySum } from '../../flight/forces';
import { movementOf } from '../../flight/movement-fields';
import { tickCount } from '../../flight/trace';
import { STEPS } from '../budget';
import { volleysFired } from './launches';
import { lifetimeOf } from './projectile';
import type { VolleyInput } from './volley-setup';

/** Names only what costs something in this run. */
export function volleyRemedy({ assets: { projectile }, setup }: VolleyInput): string {
  const lifetime = projectile.LifetimeOverride ? 'Lifetime Override' : 'Max Lifetime';
  return [
    `Lower Count, ${setup.volleys > 1 ? 'Volleys, ' : ''}${setup.latency > 0 ? 'Latency, ' : ''}${lifetime} or Tick Rate`,
    setup.dummies.length > 1 && 'use fewer dummies',
    projectile.DedupPolicy !== 'OncePerWindow' && 'set Dedup Policy to Once Per Window',
    !setup.ignoreSiblings && 'turn Ignore Siblings on',
  ]
    .filter(Boolean)
    .join(', or ')
    .concat('.');
}

/** The ticks that a shot with no override is sure to fly one by one: all, where nothing can end it or let it coast. */
function sureTicks({ assets: { projectile }, setup, level }: VolleyInput): number {
  const { bStopOnWorldBlock, bShouldBounce, HomingAccelerationMagnitude, MaxPierces, MaxRange } = projectile;
  const isOpenAir = !level.floor && level.boxes.length === 0 && !level.meshes?.length;
  const mayEnd =
    MaxRange > 0 ||
    (MaxPierces >= 0 && setup.dummies.length > 0) ||
    (bStopOnWorldBlock && !(isOpenAir && setup.ignoreSiblings));
  const homes = HomingAccelerationMagnitude > 0 && setup.dummies[setup.homingTarget - 1] !== undefined;
  const curves =
    (!isBalanced(steadySum(movementOf(projectile, setup.gravity).forces)) || homes) && (isOpenAir || !bShouldBounce);
  return !mayEnd && (curves || projectile.DedupPolicy !== 'OncePerWindow')
    ? tickCount(Math.min(lifetimeOf(projectile), LIMITS.duration), setup.tickRate)
    : 0;
}

/** Never more than the run takes, so that nothing is refused that could have been run. */
export function leastVolleySteps(input: VolleyInput): number {
  const { assets, setup } = input;
  const overridden = new Set(setup.overrides.map(({ shot }) => shot).filter((shot) => shot <= assets.volley.Count));
  const flight = sureTicks(input) * (STEPS.flightTick + setup.dummies.length * STEPS.boundsTest);
  const catchUp = tickCount(setup.latency, setup.tickRate) * STEPS.flightTick;
  return volleysFired(input) * ((assets.volley.Count - overridden.size) * flight + assets.volley.Count * catchUp);
}
