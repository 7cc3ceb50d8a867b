import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { valuesWithMeshes } from '#core/document/meshes';
import { projectOf } from '#core/document/project';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { worldOf } from '#core/level/level';
import { openSnapshot, withMeshes } from '../../electron/library/open-project';
import frag from '../../presets/grenades/Frag.json';
import { glbOf, terrain } from '../support/gltf';
import { newFolder, writeFiles } from '../support/projects';

// Each opening runs in a new process, cold, as a user's does.

const OPENINGS = {
  bare: (folder) => readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8'))),
  /** Reads, parses and checks every document, and loads every mesh. */
  async whole(folder) {
    const snapshot = await openSnapshot(folder);
    const project = await withMeshes(snapshot, projectOf(snapshot.workspace));
    if (projectDiagnostics(project).length > 0) throw new Error('The project has problems.');
    const levels = project.entries.filter(({ document }) => document.role === 'level');
    return [project, levels.map(({ document }) => worldOf(valuesWithMeshes(document, project.meshes)))];
  },
};

function inUse() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function measureHere(opening, folder) {
  const [before, start] = [inUse(), performance.now()];
  globalThis.opened = await OPENINGS[opening](folder);
  const ms = performance.now() - start;
  console.log(JSON.stringify({ ms, MB: (inUse() - before) / 2 ** 20 }));
}

const RUNS = 7;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

function measure(files, opening = 'whole') {
  const folder = writeFiles(newFolder(), files);
  const runs = Array.from({ length: RUNS }, () =>
    JSON.parse(execFileSync(process.execPath, ['--expose-gc', process.argv[1], opening, folder], { encoding: 'utf8' })),
  );
  rmSync(folder, { recursive: true });
  return { ms: median(runs.map(({ ms }) => ms)), MB: median(runs.map(({ MB }) => MB)) };
}

const assets = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `Frag ${index}.json`,
      { ...frag, values: { ...frag.values, ThrowForce: 1000 + index } },
    ]),
  );
const level = (triangles) => ({
  'Hills.json': { kind: 'level', meshes: [{ file: 'Hills.glb' }] },
  'Hills.glb': glbOf([{}], terrain(triangles)),
});

function compare(large, small, limit) {
  const row = {
    ms: +large.ms.toFixed(0),
    'against ms': +small.ms.toFixed(0),
    times: +(large.ms / small.ms).toFixed(1),
  };
  const memory = {
    MB: +large.MB.toFixed(1),
    'against MB': +small.MB.toFixed(1),
    'times the memory': +(large.MB / small.MB).toFixed(1),
  };
  return { ...row, ...(limit === 12 && memory), 'at most': limit };
}

if (process.argv[2]) {
  await measureHere(process.argv[2], process.argv[3]);
} else {
  const many = measure(assets(2000));
  console.log(`Opening a project. Medians of ${RUNS} new processes; memory is what stays in use.`);
  console.table({
    '2,000 assets, against 200': compare(many, measure(assets(200)), 12),
    '2,000 assets, against a bare read and JSON.parse': compare(many, measure(assets(2000), 'bare'), 10),
    '1,000,000 triangles, against 100,000': compare(measure(level(1_000_000)), measure(level(100_000)), 12),
  });
}
