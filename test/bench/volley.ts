import { readFields } from '#core/fields/read';
import { volleyScenario } from '#core/kinds/volley/scenario';
import { levelFields } from '#core/level/level';
import house from '../../presets/levels/Greybox House.json';
import { dummy, volleyInput } from '../support/volleys';

const level = readFields(levelFields, house).value;
const setup = {
  origin: [1000, 0, 140],
  dummies: [dummy([1500, 0, 88]), dummy([1300, 300, 88]), dummy([1100, -400, 88])],
};

const PROJECTILES = {
  straight: {},
  'straight, stepped tick by tick': { DedupPolicy: 'None' },
  'with gravity': { ProjectileGravityScale: 0.3 },
  homing: { HomingAccelerationMagnitude: 3000, MaxSpeed: 1200, MaxPierces: 0 },
  'bouncing under gravity for 3 s': { ProjectileGravityScale: 1, bShouldBounce: true },
};

/** ms */
function medianTime(input) {
  const times = Array.from({ length: 41 }, () => {
    const start = performance.now();
    volleyScenario.simulate(input);
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[20];
}

const times = Object.entries(PROJECTILES).map(([name, projectile]) => [
  name,
  medianTime(
    volleyInput(
      { Pattern: 'Radial', Count: 256, SpawnDistance: 60 },
      { Speed: 1000, MaxLifetime: 3, ...projectile },
      setup,
      level,
    ),
  ),
]);
console.log('A nova of 256 shots in the greybox house. Medians of 41 runs.');
console.table(
  Object.fromEntries(
    times.map(([name, time]) => [name, { ms: +time.toFixed(1), 'times straight': +(time / times[0][1]).toFixed(1) }]),
  ),
);
