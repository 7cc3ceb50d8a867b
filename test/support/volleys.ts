import { defaultsOf } from '#core/fields/field';
import { projectileFields } from '#core/kinds/volley/projectile';
import { volleyScenario } from '#core/kinds/volley/scenario';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { volleySetup } from '#core/kinds/volley/volley-setup';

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

export const dummy = (position, velocity = [0, 0, 0]) => ({ damageTaken: 0, position, velocity, health: 100 });

/** Dummies on the aim, at these distances. */
export const inLine = (...distances) => ({ dummies: distances.map((x) => dummy([x, 0, 100])) });

export const override = (values) => ({ ...defaultsOf(volleySetup.overrides.item), ...values });
