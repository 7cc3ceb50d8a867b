import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { aimError } from '#core/analysis/scatter';
import { percentile } from '#core/analysis/tally';
import { launch } from '#core/flight/flight';
import { clockOf, fly } from '#core/flight/fly';
import { movementOf } from '#core/flight/movement-fields';
import { createPhysicsWorld, engine, fromXyz, loadEngine, toXyz } from '#core/kinds/grab/engine';
import { addLevel } from '#core/kinds/grab/physics-level';
import { meshesIn, worldOf } from '#core/level/level';
import { axesOf, toWorld } from '#core/math/rotator';
import { addScaled, distance, scale, UP, ZERO } from '#core/math/vector';
import { openProject, scatter } from '../../electron/library/index';
import { openSnapshot } from '../../electron/library/open-project';
import { openStages } from '../../electron/library/open-stages';
import { glbOf, terrain } from '../support/gltf';
import { grenade, newFolder, throwOf, writeFiles } from '../support/projects';

console.warn = () => undefined;
await loadEngine();

// The default frag, thrown 5 degrees up within a cone of 15, for its 2.5 s at 60 ticks a second.
const AIM = { pitch: 5, aimError: 15, seed: 1 };
const setup = { eye: [-2000, 0, 220], pitch: AIM.pitch };
const boxes = Array.from({ length: 30 }, (_, index) => ({
  center: [-1400 + 650 * (index % 6), -1000 + 500 * Math.floor(index / 6) + 60 * (index % 4), 60],
  size: [100 + 30 * (index % 5), 120 + 40 * (index % 3), 120 + 50 * (index % 4)],
  rotation: [0, 23 * index - 340, 0],
}));
const folder = writeFiles(newFolder(), {
  'Frag.json': grenade(),
  'Yard.json': { kind: 'level', boxes },
  'Hills.json': { kind: 'level', floor: false, meshes: [{ file: 'Hills.glb' }] },
  'Hills.glb': glbOf([{}], terrain(100_000)),
  'Air.json': { kind: 'level', floor: false },
  '30 boxes.json': throwOf('Frag', { level: 'Yard', setup }),
  '100,000 triangles.json': throwOf('Frag', { level: 'Hills', setup }),
  'No collision.json': throwOf('Frag', { level: 'Air', setup }),
});

const ROUNDS = 7;

/** Throws a second of this process's CPU time, which other work on the machine changes far less than the clock. */
async function rateOf({ count, throwAll }) {
  const start = process.cpuUsage();
  await throwAll(count);
  const { user, system } = process.cpuUsage(start);
  return (1e6 * count) / (user + system);
}

/** The whole `scatter` command on this thread: opening the project, the throws, their metrics and the percentiles. */
const ours = (scenario) => ({
  count: 100_000,
  throwAll: async (count) => scatter(await openProject(folder), scenario, { ...AIM, count, workers: 1 }),
});

function physicsWorldOf(level) {
  const world = createPhysicsWorld(60);
  addLevel(world, { ...level, meshes: [] }, [0, 0, 0]);
  for (const { mesh } of meshesIn(level))
    world.createCollider(engine().ColliderDesc.trimesh(mesh.positions, mesh.indices));
  world.step();
  return world;
}

const velocityOf = ({ ThrowForce, ThrowArcUpBias }, run) =>
  addScaled(
    scale(toWorld(axesOf([AIM.pitch, 0, 0]), aimError(AIM.seed, run, AIM.aimError)), ThrowForce),
    UP,
    ThrowArcUpBias,
  );

function flown(frag, world, run) {
  const flight = launch(movementOf(frag), world, setup.eye, velocityOf(frag, run));
  fly(flight, clockOf(frag.FuseTime, 60));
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

const onWorld = (frag, world, count) => ({
  count,
  throwAll() {
    for (let run = 0; run < count; run++) flown(frag, world, run);
  },
});

function asRigidBody({ assets: { grenade: frag }, level }) {
  const world = physicsWorldOf(level);
  const body = world.createRigidBody(engine().RigidBodyDesc.dynamic().setCcdEnabled(true));
  world.createCollider(engine().ColliderDesc.ball(frag.CollisionRadius).setRestitution(frag.Bounciness), body);
  function throwAll(count) {
    for (let run = 0; run < count; run++) {
      body.setTranslation(toXyz(setup.eye), true);
      body.setLinvel(toXyz(velocityOf(frag, run)), true);
      body.setAngvel(toXyz(ZERO), true);
      for (let tick = 0; tick < 60 * frag.FuseTime; tick++) world.step();
    }
  }
  return { count: 50, throwAll };
}

const COMPARED = 1000;

/** The rival is fair only if it flies the same throws, and is asked no more than our own collision is when stepped. */
function likenessOf({ assets: { grenade: frag }, level }, rival) {
  const [own, cast] = [worldOf(level), rival].map(({ overlap, sweep }) => {
    let sweeps = 0;
    const counted = (question) => {
      sweeps++;
      return sweep(question);
    };
    const ends = Array.from({ length: COMPARED }, (_, run) => flown(frag, { overlap, sweep: counted }, run).position);
    return { ends, sweeps: Math.round(sweeps / COMPARED) };
  });
  const apart = Float64Array.from(own.ends, (end, run) => distance(end, cast.ends[run]));
  return {
    'sweeps a throw, ours stepped': own.sweeps,
    'sweeps a throw, castShape': cast.sweeps,
    'median cm between the blasts': +percentile(apart, 0.5).toFixed(2),
  };
}

const [rows, likeness] = [{}, {}];
for (const name of ['30 boxes', '100,000 triangles']) {
  const { input } = (await openStages(await openSnapshot(folder), [name])).stage;
  const rival = castShapeWorld(input);
  const ways = {
    Arcbench: ours(name),
    castShape: onWorld(input.assets.grenade, rival, COMPARED),
    'Rigid body with CCD': asRigidBody(input),
    'No collision': ours('No collision'),
  };
  const best = {};
  for (let round = 0; round < ROUNDS; round++)
    for (const [way, work] of Object.entries(ways)) best[way] = Math.max(best[way] ?? 0, await rateOf(work));
  for (const [way, rate] of Object.entries(best)) {
    rows[`${name}: ${way}`] = {
      'throws a second': Math.round(rate),
      'times castShape': +(rate / best.castShape).toFixed(1),
    };
  }
  likeness[name] = likenessOf(input, rival);
}
console.log(`Throws on one thread, by CPU time. The best of ${ROUNDS} rounds, in which each way takes its turn.`);
console.table(rows);
console.table(likeness);

/** The built command in a process of its own, which reports its peak memory as it exits. */
function million(workers) {
  const report = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';
  const args = [
    '--import',
    report,
    join(process.cwd(), 'dist/cli/arcbench.mjs'),
    'scatter',
    folder,
    '100,000 triangles',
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
