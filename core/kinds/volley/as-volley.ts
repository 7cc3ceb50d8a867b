import { memoize } from '../../base/memoize';
import { SHARE } from '../../fields/common';
import type { FieldSet, NumberField } from '../../fields/field';
import type { SimulationInput } from '../kind';
import { type Gun, PLAIN_GUN } from './gun-fields';
import type { Projectile } from './projectile';
import type { Volley } from './volley-fields';
import { type VolleyInput, volleySetup } from './volley-setup';
import { isHitscan, projectileOf, weaponKind } from './weapon';

// A weapon's scenario is a volley's, in which one asset fills both slots and brings its own rate.

export const HEADSHOT_SHARE = {
  ...SHARE,
  label: 'Headshot Share',
  help: 'The chance that each hit of a weapon is a headshot, from 0 to 1.',
  group: 'Firing',
  default: 0,
  origin: 'assumed',

  step: 0.05,
  tuned: true,
} as const satisfies NumberField;

export const weaponSetup = {
  ...volleySetup,
  volleys: { ...volleySetup.volleys, help: 'How many times it is fired, with the trigger held.', slider: [1, 60] },
  fireRate: { ...volleySetup.fireRate, hidden: true, simulated: false },
  previewSeed: {
    ...volleySetup.previewSeed,
    help: 'Rolls the spread, the headshots and a Random Cone whose Random Seed is 0. Each further volley adds 1 to it.',
  },
  seedCount: {
    ...volleySetup.seedCount,
    help: 'With a spread or a Random Cone, means and chances are over this many volleys.',
  },
  headshotShare: HEADSHOT_SHARE,
} as const satisfies FieldSet;

export const weaponAssets = { weapon: weaponKind };

export type WeaponInput = SimulationInput<typeof weaponAssets, typeof weaponSetup>;

/** The input of either type of scenario. */
export type FiringInput = VolleyInput | WeaponInput;

const unpacked = memoize((input: WeaponInput): VolleyInput => {
  const { weapon } = input.assets;
  const ignoreSiblings = input.setup.ignoreSiblings || isHitscan(weapon);
  return {
    ...input,
    assets: { ...input.assets, volley: weapon, projectile: projectileOf(weapon) },
    setup: { ...input.setup, fireRate: weapon.FireRate, ignoreSiblings },
  };
});

/** A weapon's input as the volley's code takes it. A volley's is returned as it is. */
export const asVolley = (input: FiringInput): VolleyInput =>
  'volley' in input.assets ? (input as VolleyInput) : unpacked(input as WeaponInput);

/** A volley without a weapon is fired steadily, at its scenario's rate. */
export const gunOf = ({ assets, setup }: VolleyInput): Gun =>
  assets.weapon ?? { ...PLAIN_GUN, FireRate: setup.fireRate };

/** With other values in whichever of the three slots it has. */
export function withValues<Input extends FiringInput>(
  input: Input,
  ofVolley: Partial<Volley>,
  ofProjectile: Partial<Projectile>,
  ofGun: Partial<Gun> = {},
): Input {
  const { volley, projectile, weapon } = input.assets as Partial<VolleyInput['assets']>;
  const assets = {
    ...input.assets,
    ...(volley && { volley: { ...volley, ...ofVolley }, projectile: { ...projectile, ...ofProjectile } }),
    ...(weapon && { weapon: { ...weapon, ...ofVolley, ...ofProjectile, ...ofGun } }),
  };
  return { ...input, assets };
}
