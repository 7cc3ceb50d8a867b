import { rmSync } from 'node:fs';
import { openProject, roster } from '../../electron/library/index';
import { enemy, newFolder, writeFiles } from '../support/projects';

// A roster of weapons against many enemies at several ranges, over the same against one enemy at one range.

const [WEAPONS, ROUNDS, MOST_TIMES] = [300, 5, 3];
const ENEMIES = Array.from({ length: 10 }, (_, index) => `Enemy ${index}`);

const rifle = (index) => ({
  DamagePerHit: 18 + (index % 25),
  DamageByRange: [
    [1200 + 50 * (index % 30), 1],
    [3500 + 50 * (index % 20), 0.5 + (index % 4) / 10],
  ],
  FireRate: 7 + (index % 8),
  MagazineSize: 20 + (index % 20),
  ReloadTime: 1.5 + (index % 5) / 4,
  // Each has its own, so that no weapon's sample of hits serves another.
  Spread: 0.2 + index / 300,
});

/** Of every ten: six rifles, a burst rifle, two shotguns and a rocket. */
function weaponOf(index) {
  const shotgun = {
    DamagePerHit: 10 + (index % 6),
    Count: 8,
    ConeHalfAngle: 2 + index / 150,
    FireRate: 1.5,
    MagazineSize: 6,
  };
  const rocket = { Speed: 3000, SplashDamage: 90, SplashOuterRadius: 400, FireRate: 1, MagazineSize: 1 };
  const others = { 6: { BurstCount: 3, BurstDelay: 0.3 }, 7: shotgun, 8: shotgun, 9: rocket };
  return { format: 3, kind: 'weapon', values: { ...rifle(index), ...others[index % 10] } };
}

const folder = writeFiles(newFolder(), {
  ...Object.fromEntries(Array.from({ length: WEAPONS }, (_, index) => [`W${index}.json`, weaponOf(index)])),
  ...Object.fromEntries(
    ENEMIES.map((name, index) => [
      `${name}.json`,
      enemy({
        Health: 80 + 20 * index,
        Shield: 25 * (index % 5),
        CapsuleRadius: 30 + 2 * index,
        CapsuleHalfHeight: 84 + 2 * index,
      }),
    ]),
  ),
  'Range.json': {
    format: 3,
    kind: 'scenario',
    type: 'weapon',
    assets: { weapon: 'W0' },
    setup: { targetRange: 2000, steadyCone: true },
  },
});
const project = await openProject(folder);

const jobs = [{ enemies: [ENEMIES[4]], ranges: [2000] }, { enemies: ENEMIES }];
const best = jobs.map(() => Infinity);
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, options] of jobs.entries()) {
    // No round can use the samples of an earlier one, since they are of another number of volleys.
    const tried = { 'Range.seedCount': 1000 + 2 * round + index };
    const start = process.cpuUsage();
    await roster(project, 'Range', { ...options, tried });
    const { user, system } = process.cpuUsage(start);
    best[index] = Math.min(best[index], (user + system) / 1000);
  }
}
rmSync(folder, { recursive: true });

const [one, all] = best;
console.table({
  [`${WEAPONS} weapons`]: {
    '1 enemy, 1 range, ms': Math.round(one),
    '10 enemies, 4 ranges, ms': Math.round(all),
    times: +(all / one).toFixed(2),
  },
});
if (all > MOST_TIMES * one) {
  console.error(`Ten enemies at four ranges may cost at most ${MOST_TIMES} times one enemy at one range.`);
  process.exitCode = 1;
}
