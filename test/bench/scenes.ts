import { CUBE, glbOf, terrain } from '../support/gltf';

// Unlike levels, each generated from a fixed seed. The thrower stands at (-2000, 0), and faces along X.

let seed = 1;
function between(least, most) {
  seed = (seed * 48_271) % 2_147_483_647;
  return least + ((most - least) * seed) / 2_147_483_647;
}

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A lumpy ball of 288 triangles, a metre across. */
function rock() {
  const [rings, sides] = [13, 12];
  const positions = many(rings * sides, (at) => {
    const [down, around] = [(Math.PI * Math.floor(at / sides)) / (rings - 1), (2 * Math.PI * (at % sides)) / sides];
    const width = Math.sin(down) * between(0.42, 0.58);
    return [width * Math.cos(around), Math.cos(down) / 2, width * Math.sin(around)];
  });
  const indices = many((rings - 1) * sides, (at) => {
    const next = at - (at % sides) + ((at + 1) % sides);
    return [at, next, at + sides, next, next + sides, at + sides];
  });
  return { positions: positions.flat(), indices: indices.flat() };
}

/** A glTF node, in metres with Y up. */
function node(translation, scale, turn = between(0, Math.PI)) {
  return { translation, scale, rotation: [0, Math.sin(turn), 0, Math.cos(turn)] };
}

const props = (count, height) =>
  many(count, () =>
    node(
      [between(-17, 30), height + 0.3, between(-20, 20)],
      many(3, () => between(0.4, 1.6)),
    ),
  );

const STOREYS = [0, 3.2, 6.4];
const slabs = [...STOREYS, 9.6].map((height) => node([4, height - 0.1, 0], [56, 0.2, 44], 0));
const walls = STOREYS.flatMap((height) =>
  many(20, () => node([between(-12, 30), height + 1.5, between(-20, 20)], [4, 3, 0.2])),
);

const level = (...files) => ({ floor: false, meshes: files.map((file) => ({ file })) });

/** By name: a level, and the height of the thrower's eye in it. */
export const SCENES = {
  '300 boxes': {
    eye: 220,
    level: {
      boxes: many(300, () => ({
        center: [between(-1600, 3000), between(-2000, 2000), 40],
        size: many(3, () => between(50, 220)),
        rotation: [0, between(-180, 180), 0],
      })),
    },
  },
  'Rolling terrain': { eye: 220, level: level('Rolling.glb') },
  'Steep, coarse hills': { eye: 520, level: level('Steep.glb') },
  '600 props': { eye: 220, level: { ...level('Props.glb'), floor: true } },
  'Props on three storeys': { eye: 480, level: level('Building.glb', 'Furniture.glb') },
  '3,000 placed meshes': {
    eye: 220,
    level: {
      meshes: many(3000, () => ({
        file: 'Rock.glb',
        position: [between(-1700, 6000), between(-4000, 4000), 20],
        rotation: many(3, () => between(-180, 180)),
        scale: between(0.4, 1.4),
      })),
    },
  },
};

export const MESH_FILES = {
  'Rolling.glb': glbOf([{}], terrain(100_000)),
  'Steep.glb': glbOf([{}], terrain(8000, 120, 2.5)),
  'Rock.glb': glbOf([{}], rock()),
  'Props.glb': glbOf(props(600, 0), rock()),
  'Building.glb': glbOf([...slabs, ...walls], CUBE),
  'Furniture.glb': glbOf(
    STOREYS.flatMap((height) => props(200, height)),
    rock(),
  ),
};
