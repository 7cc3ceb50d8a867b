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
