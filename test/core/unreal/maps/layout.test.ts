import { describe, expect, test } from 'vitest';
import { boundsOf } from '#core/collision/shapes';
import { levelPullFindings } from '#core/document/pulled-level';
import { openGame } from '#core/unreal/game/game';
import { layOutMap } from '#core/unreal/maps/layout';
import { meshesOf } from '#core/unreal/maps/level-mesh';
import { readMapForPull } from '#core/unreal/maps/read-map';
import { blueprint, classOf, filesInMemory, gameContents, gameOf, objectOf } from '../../../support/games';
import {
  type ActorPlan,
  at,
  body,
  CUBE,
  hull,
  instances,
  mapOf,
  meshActor,
  playerStart,
  shows,
  staticMesh,
} from '../../../support/maps';
import { list, member, quat, ref, rotator, softRef, struct, vector } from '../../../support/package-writer';

const MAP = '/Game/Arena';

/** By actor: the least X, Y and Z of what is placed and then the greatest, and why any is left out. */
function laidOut(packages, others = {}, version?) {
  const layout = layOutMap(gameOf(packages, others, version), MAP);
  const { meshes, leftOut } = meshesOf(layout);
  const spans = meshes.map(({ name, positions }) => {
    const { min, max } = boundsOf(
      Array.from({ length: positions.length / 3 }, (_, index) =>
        [0, 1, 2].map((axis) => positions[3 * index + axis]),
      ) as never,
    );
    return [name, [...min, ...max].map((part) => Math.round(part) + 0)];
  });
  return {
    placed: Object.fromEntries(spans),
    leftOut: Object.fromEntries([...layout.leftOut, ...leftOut].map(({ actor, reason }) => [actor, reason])),
  };
}

const withActors = (actors, packages = [], others = {}) => laidOut([...mapOf(MAP, actors), ...packages], others);
const cubeAt = (x, y, z) => [x - 50, y - 50, z - 50, x + 50, y + 50, z + 50];
const INSTANCE = { CreationMethod: member('EComponentCreationMethod::Instance') };
const bare = (type: string, values = {}, after?): ActorPlan => ({
  class: 'Actor',
  parts: { Root: { class: type, values: { ...INSTANCE, ...values }, after } },
});

describe('a shape', () => {
  const scaled = (shapes, scale, rotation?) =>
    withActors({ It: meshActor('/Game/SM', at([0, 0, 0], rotation, scale)) }, [staticMesh('/Game/SM', shapes)]).placed
      .It;

  test('that is a box is sized along its own axes, however it is turned in its mesh', () => {
    const turned = { BoxElems: [{ Center: vector(100, 0, 0), Rotation: rotator(0, 90, 0), X: 40, Y: 20, Z: 10 }] };
    expect(scaled(turned, [3, 1, 1])).toEqual([290, -60, -5, 310, 60, 5]);
    expect(scaled(turned, [-3, 1, 1], [0, 90, 0])).toEqual([-60, -310, -5, 60, -290, 5]);
  });

  test('that is a sphere stays round, at the least of its scales', () =>
    expect(scaled({ SphereElems: [{ Center: vector(0, 0, 10), Radius: 20 }] }, [5, -2, 3])).toEqual([
      -40, -40, -10, 40, 40, 70,
    ]));

  test('that is a capsule takes its wider scale, and is never wider than it is tall', () => {
    const capsule = { SphylElems: [{ Radius: 10, Length: 80 }] };
    expect(scaled(capsule, [1, 3, 2])).toEqual([-30, -30, -100, 30, 30, 100]);
    expect(scaled(capsule, [9, 9, 1])).toEqual(cubeAt(0, 0, 0));
  });

  test('that is a hull follows its own transform and any scale exactly', () => {
    const Transform = struct('Transform', { Translation: vector(10, 0, 0), Rotation: quat(0, 0, 1, 1) });
    const wedge = { ConvexElems: [{ ...hull([0, 0, 0], [10, 0, 0], [0, 5, 0], [0, 0, 10]), Transform }] };
    expect(scaled(wedge, [-2, 3, 4])).toEqual([-20, 0, 0, -10, 30, 40]);
  });

  test('has its own collision setting', () => {
    const off = { X: 900, Y: 900, Z: 900, CollisionEnabled: member('ECollisionEnabled::PhysicsOnly') };
    expect(scaled({ BoxElems: [off, { X: 100, Y: 100, Z: 100 }] }, [1, 1, 1])).toEqual(cubeAt(0, 0, 0));
  });

  test.each(['Cube', 'Sphere', 'Cylinder', 'Cone'])('that is the engine’s %s is 100 cm across', (name) =>
    expect(withActors({ It: meshActor(`/Engine/BasicShapes/${name}`) }).placed.It).toEqual(cubeAt(0, 0, 0)),
  );
});

describe('an attached component', () => {
  const PARENT = 'Parent.StaticMeshComponent0';

  test.each([
    [false, 517],
    [false, 1018],
    [true, 1009],
  ])('follows its parent’s place, turn and scale (World Partition: %s, version %i)', (isPartitioned, version) => {
    const actors = {
      Child: meshActor(CUBE, at([100, 0, 0]), PARENT),
      Parent: meshActor(CUBE, at([0, 0, 500], [0, 90, 0], [2, 1, 1])),
    };
    expect(laidOut(mapOf(MAP, actors, { isPartitioned }), {}, version).placed.Child).toEqual([
      -50, 100, 450, 50, 300, 550,
    ]);
  });

  test('turns the other way in a mirror', () => {
    const arm = staticMesh('/Game/SM', { BoxElems: [{ Center: vector(100, 0, 0), X: 2, Y: 2, Z: 2 }] });
    const actors = {
      Parent: meshActor(CUBE, at([0, 0, 0], [0, 0, 0], [1, -1, 1])),
      Child: meshActor(arm.path, at([0, 10, 0], [0, 90, 0]), PARENT),
    };
    expect(withActors(actors, [arm]).placed.Child).toEqual([-1, -111, -1, 1, -109, 1]);
  });

  test('sits on its socket, and keeps what is absolute', () => {
    const post = staticMesh('/Game/SM', { BoxElems: [{}] }, {}, [
      { SocketName: 'Top', RelativeLocation: vector(0, 0, 100) },
    ]);
    const actors = {
      Parent: meshActor(post.path, at([500, 0, 0], [0, 0, 0], [3, 3, 3])),
      Child: meshActor(CUBE, { AttachSocketName: 'Top', bAbsoluteScale: true }, PARENT),
    };
    expect(withActors(actors, [post]).placed.Child).toEqual(cubeAt(500, 0, 300));
  });

  test('is left out if its parent is missing, or is its own child', () => {
    const actors = {
      Lost: meshActor(CUBE, {}, 'Gone.Root'),
      A: meshActor(CUBE, {}, 'B.StaticMeshComponent0'),
      B: meshActor(CUBE, {}, 'A.StaticMeshComponent0'),
    };
    const { placed, leftOut } = laidOut(mapOf(MAP, actors, { isPartitioned: true }));
    expect([placed, Object.keys(leftOut).sort()]).toEqual([{}, ['A', 'B', 'Lost']]);
  });
});

describe('what blocks', () => {
  const set = (members) => meshActor(CUBE, { bUseDefaultCollision: false, ...body(members) });
  const responding = (...pairs) => ({
    CollisionProfileName: 'Custom',
    CollisionResponses: struct('CollisionResponse', {
      ResponseArray: list(
        ...pairs.map(([Channel, response]) =>
          struct('ResponseChannel', { Channel, Response: member(response, 'ByteProperty') }),
        ),
      ),
    }),
  });
  const blocking = (...given: Parameters<typeof withActors>) => {
    const { placed, leftOut } = withActors(...given);
    expect(leftOut).toEqual({});
    return Object.keys(placed);
  };

  test('goes by a body’s profile, or by its own settings if that is Custom', () => {
    const actors = {
      Wall: set({ CollisionProfileName: 'InvisibleWall' }),
      Trigger: set({ CollisionProfileName: 'Trigger' }),
      Decal: set({ CollisionProfileName: 'NoCollision' }),
      Net: set(responding(['Pawn', 'ECR_Ignore'])),
      Barrier: set(responding(['WorldDynamic', 'ECR_Overlap'])),
      Debris: set({ CollisionProfileName: 'Custom', CollisionEnabled: member('ECollisionEnabled::PhysicsOnly') }),
      Off: { ...meshActor(CUBE), values: { bActorEnableCollision: false } },
      Guide: { ...meshActor(CUBE), values: { bIsEditorOnlyActor: true } },
    };
    expect(blocking(actors)).toEqual(['Wall', 'Net']);
  });

  test('goes by the game’s own profiles, and its edits of the engine’s', () => {
    const ini = `[/Script/Engine.CollisionProfile]
      +Profiles=(Name="Bush",CollisionEnabled=QueryOnly,CustomResponses=((Channel="WorldDynamic",Response=ECR_Ignore)))
      +Profiles=(Name="Glass",CollisionEnabled=QueryOnly,CustomResponses=((Channel="Pawn",Response=ECR_Ignore),(Channel="WorldDynamic")))
      +EditProfiles=(Name="InvisibleWall",CustomResponses=((Channel="WorldDynamic",Response=ECR_Ignore)))`;
    const actors = Object.fromEntries(
      ['Bush', 'Glass', 'InvisibleWall'].map((name) => [name, set({ CollisionProfileName: name })]),
    );
    expect(blocking(actors, [], { 'Config/DefaultEngine.ini': ini })).toEqual(['Glass']);
  });

  test('goes by the mesh’s own profile until its actor sets one', () => {
    const grass = staticMesh(
      '/Game/SM',
      { BoxElems: [{}] },
      { DefaultInstance: struct('BodyInstance', { CollisionProfileName: 'NoCollision' }) },
    );
    expect(
      blocking({ Grass: meshActor(grass.path), Hedge: meshActor(grass.path, { bUseDefaultCollision: false }) }, [
        grass,
      ]),
    ).toEqual(['Hedge']);
  });

  test('is no shape component until it is told to block', () => {
    const solid = body({ CollisionProfileName: 'BlockAll' });
    const actors = {
      Zone: bare('BoxComponent'),
      CustomZone: bare('BoxComponent', body({ CollisionProfileName: 'Custom' })),
      Volume: { class: 'TriggerBox', parts: { CollisionComp: { class: 'BoxComponent' } } },
      Box: bare('BoxComponent', { ...solid, BoxExtent: vector(50, 50, 50) }),
      Ball: bare('SphereComponent', { ...solid, SphereRadius: 50 }),
      Pill: bare('CapsuleComponent', solid),
    };
    expect(withActors(actors)).toEqual({
      placed: { Box: cubeAt(0, 0, 0), Ball: cubeAt(0, 0, 0), Pill: [-22, -22, -44, 22, 22, 44] },
      leftOut: {},
    });
  });

  test.each([
    ['Box->SetCollisionProfileName(UCollisionProfile::BlockAll_ProfileName);', ['It']],
    ['Box->SetCollisionProfileName("BlockAll"); Box->SetCollisionEnabled(ECollisionEnabled::NoCollision);', []],
    ['Box->SetCollisionEnabled(ECollisionEnabled::NoCollision);\nBox->SetCollisionProfileName("BlockAll");', ['It']],
    [
      'Box->SetCollisionProfileName("BlockAll");\nBox->SetCollisionResponseToAllChannels(ECR_Ignore);\nBox->SetCollisionResponseToChannel(ECC_Pawn, ECR_Block);',
      [],
    ],
    [
      'Box->SetCollisionResponseToAllChannels(ECR_Ignore);\nBox->SetCollisionResponseToChannel(ECollisionChannel::ECC_WorldDynamic, ECollisionResponse::ECR_Block);',
      ['It'],
    ],
  ])('goes by the last word of a constructor: %s', (statements, expected) => {
    const source = {
      'Source/Gate.h': 'UCLASS() class AGate : public AActor { UPROPERTY() UBoxComponent* Box; };',
      'Source/Gate.cpp': `AGate::AGate() { Box = CreateDefaultSubobject<UBoxComponent>(TEXT("Box")); RootComponent = Box;\n${statements} }`,
    };
    expect(
      blocking({ It: { class: '/Script/Shooter.Gate', parts: { Box: { class: 'BoxComponent' } } } }, [], source),
    ).toEqual(expected);
  });
});

test('a Blueprint’s components are placed as its class has them, under its instance’s changes', () => {
  const door = blueprint('/Game/BP_Door', {
    components: {
      Hinge: { class: 'SceneComponent' },
      Leaf: { class: 'StaticMeshComponent', parent: 'Hinge', values: { ...shows(CUBE), ...at([0, 100, 0]) } },
      Sensor: { class: 'BoxComponent', parent: 'Hinge', values: { BoxExtent: vector(900, 900, 900) } },
    },
  });
  const placed = (Leaf = {}) => ({
    class: classOf(door.path),
    parts: {
      Hinge: { class: 'SceneComponent', values: at([500, 0, 0]) },
      Leaf: { class: 'StaticMeshComponent', parent: 'Hinge', values: Leaf },
    },
  });
  expect(withActors({ Shut: placed(), Raised: placed(at([0, 0, 300])) }, [door]).placed).toEqual({
    Shut: cubeAt(500, 100, 0),
    Raised: cubeAt(500, 0, 300),
  });
});

test.each([522, 1018])(
  'each instance of a mesh is placed in its component’s frame, or as its template has it (version %i)',
  (version) => {
    const fence = blueprint('/Game/BP_Fence', {
      components: { Posts: { class: 'InstancedStaticMeshComponent', values: shows(CUBE) } },
    });
    const exports = fence.exports.map((one) =>
      one.id.endsWith('_GEN_VARIABLE') ? { ...one, after: instances([0, 0, 700]) } : one,
    );
    const rocks = (after?) =>
      bare('HierarchicalInstancedStaticMeshComponent', { ...shows(CUBE), ...at([0, 0, 100], [0, 90, 0]) }, after);
    const actors = {
      Rocks: rocks(instances([0, 0, 0], [1000, 0, 0])),
      None: rocks(instances()),
      Cut: rocks(),
      Fence: { class: classOf(fence.path), parts: { Posts: { class: 'InstancedStaticMeshComponent' } } },
    };
    expect(laidOut([...mapOf(MAP, actors), { ...fence, exports }], {}, version)).toEqual({
      placed: { Rocks: [-50, -50, 50, 50, 1050, 150], Fence: cubeAt(0, 0, 700) },
      leftOut: { Cut: 'Its instances cannot be read.' },
    });
  },
);

describe('another map', () => {
  const house = mapOf(
    '/Game/House',
    { Wall: meshActor(CUBE, at([100, 0, 0])) },
    { isPartitioned: true, settings: { LevelInstancePivotOffset: vector(0, 0, -10) } },
  );
  const world = (path) => ({ WorldAsset: softRef(objectOf(path)) });
  const instance = (path, place) => ({
    class: 'LevelInstance',
    values: world(path),
    parts: { Root: { class: 'LevelInstanceComponent', values: place } },
  });

  test('is placed at each level instance of it, and never inside itself', () => {
    const actors = {
      A: instance('/Game/House', at([0, 0, 0], [0, 90, 0])),
      B: instance('/Game/House', at([0, 0, 500])),
      Loop: instance(MAP, {}),
    };
    expect(withActors(actors, house)).toEqual({
      placed: { 'A/Wall': cubeAt(0, 100, -10), 'B/Wall': cubeAt(100, 0, 490) },
      leftOut: { Loop: expect.stringContaining('holds itself') },
    });
  });

  test('is placed as a sub-level only if it is there when play starts', () => {
    const streams = [
      [
        'LevelStreamingAlwaysLoaded',
        { ...world('/Game/House'), LevelTransform: struct('Transform', { Translation: vector(0, 0, 900) }) },
      ],
      ['LevelStreamingDynamic', world('/Game/Night')],
      ['LevelStreamingAlwaysLoaded', world('/Game/Gone')],
    ] as const;
    expect(
      laidOut([...mapOf(MAP, {}, { streams }), ...house, ...mapOf('/Game/Night', { Moon: meshActor(CUBE) })]),
    ).toEqual({
      placed: { Wall: cubeAt(100, 0, 900) },
      leftOut: {
        Night: expect.stringContaining('loads during play'),
        Gone: expect.stringContaining('not in the project'),
      },
    });
  });

  test('in a folder that has this one’s name keeps its own external actors', () => {
    const maps = [MAP, `${MAP}/Annex`].flatMap((path, index) =>
      mapOf(path, { [`Wall${index}`]: meshActor(CUBE) }, { isPartitioned: true }),
    );
    expect(Object.keys(laidOut(maps).placed)).toEqual(['Wall0']);
  });
});

test('an actor in a runtime data layer is placed only if that starts active', () => {
  const layer = (name, type) => ({
    path: `/Game/${name}`,
    exports: [{ id: name, class: 'DataLayerAsset', properties: { DataLayerType: member(`EDataLayerType::${type}`) } }],
  });
  const layers = [layer('Day', 'Runtime'), layer('Night', 'Runtime'), layer('Art', 'Editor')];
  const active = {
    DataLayerAsset: ref('/Game/Day.Day'),
    InitialRuntimeState: member('EDataLayerRuntimeState::Activated'),
  };
  const actors = {
    Layers: { class: 'WorldDataLayers', parts: { Day: { class: 'DataLayerInstanceWithAsset', values: active } } },
    ...Object.fromEntries(
      layers.map(({ path }) => [
        path.slice(6),
        { ...meshActor(CUBE), values: { DataLayerAssets: list(ref(objectOf(path))) } },
      ]),
    ),
  };
  const { placed, leftOut } = laidOut([...mapOf(MAP, actors, { isPartitioned: true }), ...layers]);
  expect([Object.keys(placed).sort(), Object.keys(leftOut)]).toEqual([['Art', 'Day'], ['Night']]);
});

test('what cannot be placed is listed by actor and reason, and costs only itself', () => {
  const cave = staticMesh(
    '/Game/SM_Cave',
    { BoxElems: [{}] },
    { CollisionTraceFlag: member('CTF_UseComplexAsSimple', 'ByteProperty') },
  );
  const actors = {
    Wall: meshActor(CUBE),
    Builder: { class: 'Brush' },
    Hills: { class: '/Script/Landscape.Landscape' },
    Stairs: { class: 'Brush', values: { BrushType: member('Brush_Add', 'ByteProperty') } },
    Fence: { class: 'BlockingVolume' },
    Cave: meshActor(cave.path),
    Road: bare('SplineMeshComponent', { ...shows(CUBE), ...body({ CollisionProfileName: 'BlockAll' }) }),
    Lost: meshActor('/Game/SM_Lost'),
    Pointer: meshActor('/Game/SM_Pointer'),
    Floor: meshActor('/Engine/ArtTools/SM_Stage'),
    Guard: { class: 'Character' },
    Plugin: { class: '/Script/Paid.Tower', parts: { Mesh: { class: 'StaticMeshComponent', values: shows(CUBE) } } },
    Far: meshActor(CUBE, at([1e9, 0, 0])),
  };
  const others = {
    'Content/SM_Pointer.uasset': 'version https://git-lfs',
    'Content/__ExternalActors__/Arena/0/00/TORN.uasset': 'torn',
  };
  const { placed, leftOut } = laidOut([...mapOf(MAP, actors, { isPartitioned: true }), cave], others);
  const says = {
    Hills: 'landscape',
    Stairs: 'brush',
    Fence: 'brush',
    Cave: 'complex',
    Road: 'spline',
    Lost: 'SM_Lost',
    Pointer: 'LFS',
    Floor: 'engine’s',
    Guard: 'pawn',
    Plugin: 'unknown',
    Far: '100 km',
    TORN: 'not an Unreal package',
  };
  expect(Object.keys(placed)).toEqual(['Wall']);
  expect(leftOut).toEqual(
    Object.fromEntries(Object.entries(says).map(([actor, word]) => [actor, expect.stringContaining(word)])),
  );
});

test('past the limit of triangles, what is nearest is kept', () => {
  const places = Array.from({ length: 1000 }, (_, index) => [0, 0, 5000 + index] as const);
  const balls = bare(
    'InstancedStaticMeshComponent',
    { ...shows('/Engine/BasicShapes/Sphere'), ...at([0, 0, 0], [0, 0, 0], [9, 9, 9]) },
    instances(...places),
  );
  const { meshes, leftOut } = meshesOf(layOutMap(gameOf(mapOf(MAP, { Balls: balls, Wall: meshActor(CUBE) })), MAP));
  expect(meshes.map(({ name }) => name)).toEqual(['Balls', 'Wall']);
  expect(meshes[0].indices.length / 3).toBeLessThan(2_000_000);
  expect(leftOut).toEqual([{ actor: 'Balls', reason: expect.stringContaining('2 million') }]);
});

test('maps that hold one another many times over are refused', () => {
  const instance = (depth) => ({
    class: 'LevelInstance',
    values: { WorldAsset: softRef(objectOf(`${MAP}${depth}`)) },
    parts: { Root: { class: 'LevelInstanceComponent' } },
  });
  const nest = (depth) =>
    Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`In${index}`, instance(depth + 1)]));
  const empty = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`Note${index}`, { class: 'Actor' }]));
  const maps = [...mapOf(MAP, nest(0)), ...mapOf(`${MAP}1`, nest(1)), ...mapOf(`${MAP}2`, empty)];
  expect(() => layOutMap(gameOf(maps), MAP)).toThrow('limit of 2,000,000');
});

test('a damaged map, actor or mesh gives a level or a refusal', async () => {
  const rock = staticMesh('/Game/SM', {
    BoxElems: [{ X: 9 }],
    SphylElems: [{ Radius: 9 }],
    ConvexElems: [hull([0, 0, 0], [9, 0, 0], [0, 9, 0], [0, 0, 9])],
  });
  const actors = {
    Start: playerStart([0, 0, 200]),
    Rock: meshActor(rock.path, at([1, 2, 3], [4, 5, 6], [-1, 2, 3])),
    Child: meshActor(CUBE, at([9, 9, 9]), 'Rock.StaticMeshComponent0'),
    Many: bare('InstancedStaticMeshComponent', shows(rock.path), instances([0, 0, 0], [9, 0, 0])),
  };
  const contents = gameContents([...mapOf(MAP, actors), rock]);
  const outcomes = new Set();
  for (let run = 0; run < 600; run++) {
    const file = run % 2 === 0 ? 'Content/Arena.umap' : 'Content/SM.uasset';
    const bytes = Buffer.from(contents[file]);
    for (const step of [7919, 104_729]) bytes[(run * step) % bytes.length] = [0xff, 0x7f, 0, 1, 0x80][run % 5];
    const read = readMapForPull(openGame(filesInMemory({ ...contents, [file]: bytes }), 'Shooter.uproject'), MAP);
    if (read.ok) expect(levelPullFindings({ pulled: JSON.parse(JSON.stringify(read.value)) })).toEqual([]);
    outcomes.add(read.ok);
  }
  expect(outcomes.size).toBe(2);
});
