import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3-array';
import { aimError } from '#core/analysis/scatter';
import { launch } from '#core/flight/flight';
import { clockOf, fly } from '#core/flight/fly';
import { movementOf } from '#core/flight/movement-fields';
import { createPhysicsWorld, engine, fromXyz, loadEngine, toXyz } from '#core/kinds/grab/engine';
import { addLevel } from '#core/kinds/grab/physics-level';
import { meshesIn, worldOf } from '#core/level/level';
import { axesOf, toWorld } from '#core/math/rotator';
import { addScaled, distance, scale, UP } from '#core/math/vector';
import { placer } from '#core/mesh/placement';
import { openProject, scatter, simulate } from '../../electron/library/index';
import { openSnapshot } from '../../electron/library/open-project';
import { openStages } from '../../electron/library/open-stages';
import { grenade, newFolder, throwOf, writeFiles } from '../support/projects';
import { MESH_FILES, SCENES } from './scenes';

console.warn = () => undefined;
await loadEngine();

// The default frag, thrown 5 degrees up within a cone of 15, for its 2.5 s at 60 ticks a second.
const AIM = { pitch: 5, aimError: 15, seed: 1 };
const scenarioIn = (level, eye, asset = 'Frag') =>
  throwOf(asset, { level, setup: { eye: [-2000, 0, eye], pitch: AIM.pitch } });
const folder = writeFiles(newFolder(), {
  ...MESH_FILES,
  'Frag.json': grenade(),
  'Dragged.json': grenade({ LinearDrag: 0.1, QuadraticDrag: 0.005 }),
  'Air.json': { kind: 'level', floor: false },
  'No collision.json': scenarioIn('Air', 220),
  ...Object.fromEntries(
    Object.entries(SCENES).flatMap(([name, { level, eye }]) => [
      [`${name} level.json`, { kind: 'level', ...level }],
      [`${name}.json`, scenarioIn(`${name} level`, eye)],
      [`${name} with drag.json`, scenarioIn(`${name} level`, eye, 'Dragged')],
    ]),
  ),
});

const ROUNDS = 3;

/** Throws a second of this process's CPU time, which other work on the machine changes far less than the clock. */
async function rateOf({ count, throwAll }) {
  const start = process.cpuUsage();
  await throwAll(count);
  const { user, system } = process.cpuUsage(start);
  return (1e6 * count) / (user + system);
}

/** All of `scatter` on this thread, in a project that was just opened: the throws, their metrics and the percentiles. */
async function ours(scenario) {
  const project = await openProject(folder);
  await simulate(project, scenario);
  return {
    count: 50_000,
    throwAll: (count) => scatter(project, scenario, { aimError: AIM.aimError, seed: AIM.seed, count, workers: 1 }),
  };
}

function physicsWorldOf(level) {
  const world = createPhysicsWorld(60);
  addLevel(world, { ...level, meshes: [] }, [0, 0, 0]);
  // One mesh of all the placed triangles, which is Rapier's quickest.
  const [positions, indices] = [[], []];
  for (const placed of meshesIn(level)) {
    const [place, { mesh }] = [placer(placed), placed];
    for (const index of mesh.indices) indices.push(positions.length / 3 + index);
    for (let at = 0; at < mesh.positions.length; at += 3) positions.push(...place(mesh.positions.subarray(at, at + 3)));
  }
  if (indices.length > 0)
    world.createCollider(engine().ColliderDesc.trimesh(Float32Array.from(positions), Uint32Array.from(indices)));
  world.step();
  return world;
}

const velocityOf = ({ ThrowForce, ThrowArcUpBias }, run) =>
  addScaled(
    scale(toWorld(axesOf([AIM.pitch, 0, 0]), aimError(AIM.seed, run, AIM.aimError)), ThrowForce),
    UP,
    ThrowArcUpBias,
  );

function flown({ assets: { grenade: frag }, setup }, world, run) {
  const flight = launch(movementOf(frag, 980), world, setup.eye, velocityOf(frag, run));
  const clock = clockOf(frag.FuseTime, 60);
  fly(flight, clock, 0, clock.ticks);
  return flight;
}

/** Rapier answers each sweep. Nothing is built inside the timing, and no metric is worked out. */
function castShapeWorld({ assets: { grenade: frag }, level }) {
  const physics = physicsWorldOf(level);
  const [ball, upright, shape] = [new (engine().Ball)(frag.CollisionRadius), { x: 0, y: 0, z: 0, w: 1 }, { name: '' }];
  return {
    overlap: () => null,
    sweep({ from, delta }) {
      const hit = physics.castShape(toXyz(from), upright, toXyz(delta), ball, 0, 1, false);
      return hit && { fraction: hit.time_of_impact, normal: fromXyz(hit.normal1), shape };
    },
  };
}

const onWorld = (input, world, count) => ({
  count,
  throwAll() {
    for (let run = 0; run < count; run++) flown(input, world, run);
  },
});

const COMPARED = 500;

/** The rival is fair only if it flies the same throws, and is asked no more than our own collision is when stepped. */
function likenessOf(input, rival) {
  const [own, cast] = [worldOf(input.level), rival].map((world) => {
    let sweeps = 0;
    const counted = (question) => {
      sweeps++;
      return world.sweep(question);
    };
    const ends = Array.from(
      { length: COMPARED },
      (_, run) => flown(input, { overlap: (...asked) => world.overlap(...asked), sweep: counted }, run).position,
    );
    return { ends, sweeps: Math.round(sweeps / COMPARED) };
  });
  const apart = Float64Array.from(own.ends, (end, run) => distance(end, cast.ends[run]));
  return {
    'sweeps a throw, ours stepped': own.sweeps,
    'sweeps a throw, castShape': cast.sweeps,
    'median cm between the blasts': +median(apart).toFixed(2),
  };
}

const [rows, likeness] = [{}, {}];
for (const name of Object.keys(SCENES)) {
  const { input } = (await openStages(await openSnapshot(folder), [name])).stage;
  const rival = castShapeWorld(input);
  likeness[name] = likenessOf(input, rival);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([
      await rateOf(await ours(name)),
      await rateOf(onWorld(input, rival, COMPARED)),
      await rateOf(await ours(`${name} with drag`)),
    ]);
  rows[name] = {
    'throws a second': Math.round(median(rounds.map(([own]) => own))),
    'with castShape': Math.round(median(rounds.map(([, theirs]) => theirs))),
    times: +median(rounds.map(([own, theirs]) => own / theirs)).toFixed(1),
    'cost of drag': +median(rounds.map(([own, , dragged]) => own / dragged)).toFixed(2),
  };
}
const [worst] = Object.entries(rows).sort(([, a], [, b]) => a.times - b.times);
console.log(`Throws on one thread, by CPU time. The median of ${ROUNDS} rounds, in which they take turns.`);
console.table(rows);
console.table(likeness);
console.log(`The worst scene, ${worst[0]}, is ${worst[1].times} times castShape.`);
console.log(`With no collision at all: ${Math.round(await rateOf(await ours('No collision')))} throws a second.`);

/** The built command in a process of its own, which reports its peak memory as it exits. */
function million(workers) {
  const report = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';
  const args = [
    '--import',
    report,
    join(process.cwd(), 'dist/cli/arcbench.mjs'),
    'scatter',
    folder,
    'Rolling terrain',
    '--count',
    1e6,
    '--aim-error',
    AIM.aimError,
    '--workers',
    workers,
  ];
  const start = performance.now();
  const output = execFileSync(process.execPath, args.map(String), { encoding: 'utf8' });
  return { s: (performance.now() - start) / 1000, MB: Math.round(Number(output.trim().split('\n').at(-1)) / 1024) };
}

const [one, two] = [million(1), million(2)];
console.log('A million throws on the terrain, from start to exit.');
console.table(
  Object.fromEntries(
    [one, two].map(({ s, MB }, index) => [
      `--workers ${index + 1}`,
      { s: +s.toFixed(1), 'times as fast': +(one.s / s).toFixed(2), 'peak MB': MB },
    ]),
  ),
);
rmSync(folder, { recursive: true });
