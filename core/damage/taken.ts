/** What a character makes of the damage that reaches it. */
export interface Defence {
  readonly BlastMultiplier: number;
  readonly ShotMultiplier: number;
}

export type DamageType = 'blast' | 'shot';

/** What a character loses to this much damage. */
export const damageTaken = (defence: Defence, type: DamageType, damage: number): number =>
  damage * (type === 'blast' ? defence.BlastMultiplier : defence.ShotMultiplier);

/** The damage that must reach a character for it to lose this much. Infinite where it takes none of that type. */
export const damageNeeded = (defence: Defence, type: DamageType, loss: number): number =>
  loss / damageTaken(defence, type, 1);

/** What it takes to kill a character. The shield is spent first. */
export interface Vitals {
  readonly Health: number;
  readonly Shield: number;
}

/**
 * What shield and health lose together, with this much shield left. The part of the damage that the shield does not need
 * goes on without the multiplier: 40 at twice against a shield of 50 uses 25, so 50 + 15 is lost.
 */
export const lossBehind = (shield: number, damage: number, shieldMultiplier: number): number =>
  shield > 0 && shieldMultiplier !== 1
    ? Math.min(damage * shieldMultiplier, shield) + Math.max(0, damage - shield / shieldMultiplier)
    : damage;

/** The damage taken that kills, in any number of hits. Infinite where it does nothing to a shield. */
export const lethalDamage = ({ Health, Shield }: Vitals, shieldMultiplier: number): number =>
  Shield > 0 ? Health + Shield / shieldMultiplier : Health;
