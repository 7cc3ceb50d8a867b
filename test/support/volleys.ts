import { defaultsOf } from '#core/fields/field';
import { DEFAULT_ENEMY } from '#core/kinds/enemy';
import { weaponSetup } from '#core/kinds/volley/as-volley';
import { projectileFields } from '#core/kinds/volley/projectile';
import { volleyScenario, weaponScenario } from '#core/kinds/volley/scenario';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { volleySetup } from '#core/kinds/volley/volley-setup';
import { weaponFields } from '#core/kinds/volley/weapon';

/** One shot at 10 m/s for 1.5 s, from a metre above the origin, unless told otherwise. */
export const volleyInput = (volley = {}, projectile = {}, setup = {}, level = {}) => ({
  assets: {
    volley: { ...defaultsOf(volleyFields), Count: 1, ...volley },
    projectile: { ...defaultsOf(projectileFields), Speed: 1000, MaxLifetime: 1.5, ...projectile },
  },
  setup: { ...defaultsOf(volleySetup), ...setup },
  level: { floor: true, boxes: [], ...level },
});

export function simulateVolley(...input) {
  const { trace, ...rest } = volleyScenario.simulate(volleyInput(...input));
  return { ...trace, ...rest };
}

export const weaponOf = (values = {}) => ({ ...defaultsOf(weaponFields), ...values });

export const enemyOf = (values = {}) => ({ ...DEFAULT_ENEMY, ...values });

/** The enemy is the one that the kill figures are about, and the type of the first dummy that names one. */
export const weaponInput = (weapon = {}, enemy = {}, setup = {}, level = {}) => ({
  assets: { weapon: weaponOf(weapon), 'setup.enemy': enemyOf(enemy), 'setup.dummies[0].enemy': enemyOf(enemy) },
  setup: { ...defaultsOf(weaponSetup), ...setup },
  level: { floor: true, boxes: [], ...level },
});

export function simulateWeapon(...input) {
  const { trace, ...rest } = weaponScenario.simulate(weaponInput(...input));
  return { ...trace, ...rest };
}

export const dummy = (position, velocity = [0, 0, 0]) => ({ damageTaken: 0, position, velocity, health: 100 });

/** Dummies on the aim, at these distances. */
export const inLine = (...distances) => ({ dummies: distances.map((x) => dummy([x, 0, 100])) });

export const override = (values) => ({ ...defaultsOf(volleySetup.overrides.item), ...values });
