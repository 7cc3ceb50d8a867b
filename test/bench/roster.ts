import { cpSync, rmSync } from 'node:fs';
import { rowKeys } from '#core/analysis/roster';
import { setValue } from '#core/document/edit/fields';
import { assetsOfKind, projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage/stage';
import { openProject, roster } from '../../electron/library/index';
import { openSnapshot } from '../../electron/library/open-project';
import { enemy, grenade, newFolder, variant, writeFiles } from '../support/projects';

const ROUNDS = 15;
const ENEMIES = Array.from({ length: 10 }, (_, index) => `Enemy ${index}`);

/** Every fourth grenade is a variant of the one before it, and every fifth sticks. */
function folderOf(count) {
  const grenades = Array.from({ length: count }, (_, index) => {
    const values = {
      ThrowForce: 900 + ((index * 37) % 1500),
      FuseTime: 1.5 + (index % 7) / 2,
      BaseDamage: 60 + (index % 200),
      bStickOnHit: index % 5 === 0,
    };
    return [`bench/G${index}.json`, index % 4 === 1 ? variant(`G${index - 1}`, { BaseDamage: 90 }) : grenade(values)];
  });
  const enemies = ENEMIES.map((name, index) => [
    `bench/${name}.json`,
    enemy({ Health: 40 + 60 * index, CapsuleRadius: 30 + 4 * index, RunSpeed: 900 - 60 * index }),
  ]);
  const folder = newFolder();
  cpSync('presets', folder, { recursive: true });
  return writeFiles(folder, Object.fromEntries([...grenades, ...enemies]));
}

/** ms, the best of several rounds in which the jobs take turns. */
async function bestOf(jobs) {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      best[index] = Math.min(best[index], performance.now() - start);
    }
  }
  return best;
}

const folders = [200, 2000].map(folderOf);
const [small, large] = await Promise.all(folders.map(openProject));
const rows = {};
for (const scenario of ['Range Throw', 'Through the Door', 'Stick a Runner']) {
  const [alone, against, tenfold] = await bestOf([
    () => roster(small, scenario),
    () => roster(small, scenario, { enemies: ENEMIES }),
    () => roster(large, scenario),
  ]);
  rows[scenario] = {
    '200 grenades, ms': +alone.toFixed(1),
    'times with 10 enemies': +(against / alone).toFixed(2),
    'times with 2,000': +(tenfold / alone).toFixed(1),
  };
}
console.table(rows);

/** The editor runs a row again only when its key changes. */
function keysIn(workspace) {
  const project = projectOf(workspace);
  const keyOf = rowKeys(
    stageOf(project, project.byName.get('Range Throw')[0]),
    'grenade',
    assetsOfKind(project, 'enemy'),
  );
  return new Map(assetsOfKind(project, 'grenade').map((asset) => [keyOf(asset), asset.document.name]));
}
const { workspace } = await openSnapshot(folders[0]);
const reruns = Object.entries({ G0: 'G0, G1', G2: 'G2', Frag: 'Frag, Frag PvP' }).map(([edited, wanted]) => {
  const place = { id: projectOf(workspace).byName.get(edited)[0].id, path: ['values', 'ThrowForce'] };
  const [before, after] = [keysIn(workspace), keysIn(setValue(workspace, place, 1234))];
  return {
    edited,
    'rows run again': [...after].flatMap(([key, name]) => (before.has(key) ? [] : name)).join(', '),
    wanted,
  };
});
console.table(reruns);
for (const folder of folders) rmSync(folder, { recursive: true });

const isSlow = Object.values(rows).some((row) => row['times with 10 enemies'] > 2 || row['times with 2,000'] > 15);
if (isSlow || reruns.some((row) => row['rows run again'] !== row.wanted)) {
  console.error(
    'Ten enemies may double a roster’s time, ten times the rows may take 15 times as long, and an edit may reach only its variants.',
  );
  process.exitCode = 1;
}
