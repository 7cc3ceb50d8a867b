import { describe, expect, test } from 'vitest';
import { createPhysicsWorld } from '#core/kinds/grab/engine';
import { addLevel } from '#core/kinds/grab/physics-level';
import { createRig } from '#core/kinds/grab/rig';
import { add, subtract } from '#core/math/vector';
import { loadMesh } from '#core/mesh/load-mesh';
import { glbOf, terrain } from '../../support/gltf';
import { aimTo, grabInput, simulateGrab } from '../../support/grabs';
import { box, expectNear } from '../../support/throws';

/** A 1 m cube. */
const { value: mesh } = await loadMesh('a.glb', async () => glbOf([{}]));
const cubeAt = (position, scale) => ({ file: 'a.glb', position, rotation: [0, 0, 0], scale, mesh });
const prop = (position) => ({ asset: '', position, rotation: [0, 0, 0], value: 0 });

/** Ground at the height of `at`, of each sort. */
const GROUNDS = {
  'the floor': () => ({ floor: true }),
  'a box': (at) => ({ floor: false, boxes: [box(add(at, [0, 0, -50]), [900, 900, 100], [0, 20, 0])] }),
  'a mesh': (at) => ({ floor: false, meshes: [cubeAt(add(at, [0, 0, -450]), 9)] }),
  'a box 100 km wide': (at) => ({ floor: false, boxes: [box([0, 0, at[2] - 50], [1e7, 1e7, 100])] }),
  'a mesh 100 km wide': (at) => ({ floor: false, meshes: [cubeAt([2e5, 7e5, at[2] - 5e6], 1e5)] }),
};

describe('far from the origin', () => {
  test.each(Object.keys(GROUNDS))('a drag along %s, into a prop, is the same', (ground) => {
    const [home, away] = [
      [0, 0, 0],
      [1e6, -3e6, ground === 'the floor' ? 0 : 2e6],
    ].map((at) => {
      const setup = {
        position: add(at, [0, 0, 10]),
        eye: add(at, [-150, 0, 100]),
        props: [prop(add(at, [0, 50, 15]))],
        ...aimTo(add(at, [0, 80, 12]), 0.5, add(at, [0, 0, 10])),
        duration: 2,
      };
      const { metrics, last } = simulateGrab({}, { MassKg: 12.5 }, setup, GROUNDS[ground](at));
      return [...Object.values(metrics).map(Number), ...last.bodies.flatMap(({ position }) => subtract(position, at))];
    });
    expectNear(away, home, 0.01);
  });

  test('an Axis object pushes a prop just as far', () => {
    const [home, away] = [0, 5e6].map((x) => {
      const setup = {
        position: [x, 0, 11],
        eye: [x - 150, 0, 100],
        props: [prop([x + 40, 0, 15])],
        ...aimTo([x + 80, 0, 11], 1, [x, 0, 11]),
      };
      return subtract(simulateGrab({}, { GrabMode: 'Axis' }, setup).last.bodies[1].position, [x, 0, 0]);
    });
    expect(home[0]).toBeGreaterThan(90);
    expectNear(away, home, 0.01);
  });
});

test('the engine gets a mesh’s triangles in the order of their vertices, whatever the shape of its tree', async () => {
  const { value: ground } = await loadMesh('a.glb', async () => glbOf([{}], terrain(200, 10, 0)));
  const level = { floor: false, boxes: [], meshes: [{ ...cubeAt([0, 0, 0], 1), mesh: ground }] };
  const [collider] = addLevel(createPhysicsWorld(60), level, [0, 0, 0], [[0, 0, 0]]);
  const corners = collider.vertices();
  // The terrain numbers its vertices along X, a row at a time.
  const places = Array.from({ length: 200 }, (_, triangle) =>
    Math.round(100 * corners[9 * triangle + 1] + corners[9 * triangle]),
  );
  expect(new Set(places).size).toBe(110);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

describe('the level is built around what is held', () => {
  const far = [1e6, 0, 0];
  const setup = { position: [0.123, 0, 10], held: 1, props: [prop([1e6, 0, 60])], eye: [1e6 - 150, 0, 100] };

  test.each(['the floor', 'a mesh'])(
    'a prop 10 km from the scenario’s object lands on %s as it would beside it',
    (ground) => {
      const land = (position) =>
        simulateGrab({}, {}, { ...setup, position, releaseTime: 0.1 }, GROUNDS[ground](far)).last;
      expectNear(land(setup.position).position, land([1e6, 200, 10]).position, 0.05);
    },
  );

  test('an object too far off to simulate stays exactly where it is, and lets the world sleep', () => {
    const input = grabInput({}, {}, setup);
    const world = createPhysicsWorld(60);
    const rig = createRig(world, input);
    const samples = Array.from({ length: 400 }, () => {
      rig.beforeStep(null, input);
      world.step();
      return rig.afterStep();
    });
    expect([samples.at(-1).bodies[0].position, rig.isAsleep()]).toEqual([setup.position, true]);
    world.free();
  });

  test('an object carried 300 m lands on the mesh there, and a prop left behind stays on the floor', () => {
    const carry = {
      ...aimTo([0, 30_000, 100], 10),
      eyePath: aimTo([-150, 30_000, 100], 10, [-150, 0, 100]).path,
      props: [{ ...prop([200, 0, 40]) }],
      releaseTime: 11.5,
      duration: 13,
    };
    const { last, samples } = simulateGrab({ BreakDistance: 500 }, {}, carry, {
      meshes: [cubeAt([0, 30_000, -100], 3)],
    });
    expectNear(last.position, [0, 30_000, 60], 0.5);
    expectNear(last.bodies[1].position, simulateGrab({}, {}, { props: carry.props }).last.bodies[1].position, 0.5);
    // Moving the origin does not jolt it.
    const speeds = samples.slice(120, 600).map(({ speed }) => speed);
    expectNear([Math.min(...speeds), Math.max(...speeds)], [3000, 3000], 1);
  });
});
