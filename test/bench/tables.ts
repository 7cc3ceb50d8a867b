import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { exportAssets, importClass, openProject, validate } from '../../electron/library/index';
import { newFolder, writeFiles } from '../support/projects';

// A team's table, from the file to the project and back. Each step runs in a new process, cold, as a user's does.

const STEPS = {
  import: async (folder) =>
    importClass(await openProject(join(folder, 'game')), join(folder, 'DT.csv'), {
      class: 'Item',
      previewAs: 'grenade',
    }),
  open: async (folder) => validate(await openProject(join(folder, 'game'))),
  export: async (folder) =>
    exportAssets(await openProject(join(folder, 'game')), { as: 'datatable-csv', out: join(folder, 'out') }),
};

/** Of every ten columns: six floats, an integer, a flag, an enum and a struct. */
const CELLS = [
  ...Array(6).fill((seed) => ((seed % 9973) / 8).toFixed(6)),
  (seed) => seed % 500,
  (seed) => (seed % 3 ? 'True' : 'False'),
  (seed) => `ETier::T${seed % 5}`,
  (seed) => `(Base=${seed % 200}.000000,Count=${seed % 7})`,
];

function tableOf(rows) {
  const columns = Array.from({ length: 100 }, (_, at) => (at === 0 ? 'ThrowForce' : `Stat${at}`));
  const lineOf = (row) => [`Row${row}`, ...columns.map((_, at) => `"${CELLS[at % 10](row * 31 + at)}"`)];
  return [['---', ...columns], ...Array.from({ length: rows }, (_, row) => lineOf(row))]
    .map((cells) => `${cells}\n`)
    .join('');
}

function measure(rows) {
  const text = tableOf(rows);
  const folder = writeFiles(newFolder(), { 'DT.csv': text, 'game/.keep': '' });
  const run = (step) =>
    JSON.parse(execFileSync(process.execPath, [process.argv[1], step, folder], { encoding: 'utf8' }));
  const costs = Object.keys(STEPS).map(run);
  if (readFileSync(join(folder, 'out', 'Item.csv'), 'utf8') !== text)
    throw new Error('The table did not come back as it was.');
  rmSync(folder, { recursive: true });
  return costs;
}

const [, , step, folder] = process.argv;
if (step) {
  const [start, before] = [process.cpuUsage(), process.memoryUsage.rss()];
  await STEPS[step](folder);
  const { user, system } = process.cpuUsage(start);
  console.log(
    JSON.stringify({ ms: (user + system) / 1000, MB: (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20 }),
  );
} else {
  const [large, small] = [5000, 500].map(measure);
  const rowOf = (at) => ({
    'processor ms': Math.round(large[at].ms),
    times: +(large[at].ms / small[at].ms).toFixed(1),
    'peak MB': Math.round(large[at].MB),
    'times the memory': +(large[at].MB / small[at].MB).toFixed(1),
    'at most': 12,
  });
  console.log('A table of 5,000 rows by 100 properties, against one of 500 rows.');
  console.table(Object.fromEntries(Object.keys(STEPS).map((name, at) => [name, rowOf(at)])));
}
