import type { Falloff } from '../../damage/falloff';
import type { Grenade } from './fields';

export { type Blast, type Exposure, expose } from '../blast';

export const falloffOf = (grenade: Grenade): Falloff => ({
  damage: grenade.BaseDamage,
  inner: grenade.DamageInnerRadius,
  outer: grenade.DamageOuterRadius,
  minimum: 0,
  exponent: 1,
});
