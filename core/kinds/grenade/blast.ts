import { memoize } from '../../base/memoize';
import { type Falloff, fullDamageRadius, hurtRadius } from '../../damage/falloff';
import type { Grenade } from './fields';

export const falloffOf = (grenade: Grenade): Falloff => ({
  damage: grenade.BaseDamage,
  inner: grenade.DamageInnerRadius,
  outer: grenade.DamageOuterRadius,
  minimum: grenade.MinimumDamage,
  exponent: grenade.DamageFalloff,
  curve: grenade.FalloffCurve,
});

/** cm. How far its blast does full damage, and how far it goes. Both are 0 where it hurts nobody, as a smoke grenade's does. */
export const radiiOf = memoize((grenade: Grenade): { readonly inner: number; readonly outer: number } => {
  const falloff = falloffOf(grenade);
  return hurtRadius(falloff) === null
    ? { inner: 0, outer: 0 }
    : { inner: fullDamageRadius(falloff), outer: falloff.outer };
});
