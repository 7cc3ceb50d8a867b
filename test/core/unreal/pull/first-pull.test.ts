import { describe, expect, test } from 'vitest';
import { firstStepOn } from '#core/analysis/first-step';
import { pullOf, unknownsOf } from '#core/document/classes/pulled';
import { simulatedValues } from '#core/document/classes/simulated';
import { setPreviewAs } from '#core/document/edit/classes';
import { copyOf, newFile } from '#core/document/edit/documents';
import { projectOf, rulesOf } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import { stageOf } from '#core/document/stage/stage';
import { changedIds, withFile } from '#core/document/workspace';
import { defaultsOf } from '#core/fields/field';
import { launchVelocity } from '#core/kinds/grenade/launch';
import { volleyLaunches } from '#core/kinds/volley/launches';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { volleySetup } from '#core/kinds/volley/volley-setup';
import { planExport } from '#core/unreal/export/export';
import { suggestPreview } from '#core/unreal/import/suggest-preview';
import { withEngineMapping } from '#core/unreal/pull/merge-class';
import { documentNamed, entryNamed, problemsIn } from '../../../support/classes';
import { blueprint, dataTable, gameOf, objectOf, userEnum, userMembers, userStruct } from '../../../support/games';
import { double, int, list, member, string, struct, vector } from '../../../support/package-writer';
import { grenade, throwOf } from '../../../support/projects';
import { BASE, base, FRAG, foes, frag, pull, pulled, ROW, TABLE, tuned } from '../../../support/pulls';
import { newId, workspaceWith } from '../../../support/scratch';

const exported = (workspace, format) => planExport(workspace, format).value;
const fileIn = (workspace, format, name) => exported(workspace, format).files.find((file) => file.name === name)?.text;

function previewed(plan, previewAs = 'grenade', others = {}) {
  const { workspace, notes } = pull(workspaceWith({}), gameOf([plan], others), [plan.path], {
    picked: [{ path: plan.path, previewAs }],
  });
  const asset = documentNamed(workspace, plan.path.split('/').at(-1));
  return { workspace, notes, asset, values: simulatedValues(asset) };
}

const flying = (move = {}, ball = {}, values = {}) =>
  blueprint(BASE, {
    values,
    components: {
      Ball: { class: 'SphereComponent', values: ball },
      Move: { class: 'ProjectileMovementComponent', values: move },
    },
  });

describe('classes and assets', () => {
  const workspace = pulled(gameOf([base(), frag()]), FRAG);

  test('a Blueprint that only overrides its parent is a variant of it, and holds only its overrides', () => {
    const { json, values, links } = documentNamed(workspace, 'BP_Frag');
    expect([json.class, json.parent, json.values]).toEqual(['BP_Base_C', 'BP_Base', { Damage: 50 }]);
    expect([values['Fuse Time'], values['Move.InitialSpeed'], links.Object]).toEqual([2, 1000, objectOf(FRAG)]);
    expect(problemsIn(workspace)).toEqual([]);
  });

  test('one that adds a variable has a class of its own, and does not bring its parent', () => {
    const own = pulled(gameOf([base(), frag({}, { variables: { Shards: 'int' } })]), FRAG);
    expect([...own.values()].map(({ path }) => path)).toEqual(['BP_Frag_C.json', 'BP_Frag.json']);
  });

  test('a property has its category, tooltip, unit and limits', () => {
    const { fields } = documentNamed(workspace, 'BP_Frag');
    expect(fields.Damage).toMatchObject({ group: 'Blast', help: 'At the centre.', limit: [0, Infinity] });
    expect(fields['Move.InitialSpeed']).toMatchObject({ label: 'Move.Initial Speed', unit: 'cm/s' });
  });

  test('a saved value outside its limit is the game’s, and no error', () => {
    const past = pulled(gameOf([base({ Damage: double(-5) })]), BASE);
    expect([documentNamed(past, 'BP_Base').values.Damage, problemsIn(past)]).toEqual([-5, []]);
  });

  test('each value is recorded with where it came from, and a copy has no record', () => {
    const asset = documentNamed(workspace, 'BP_Frag');
    const { values, sources } = pullOf(asset);
    expect([values.Damage, sources.Damage]).toEqual([50, undefined]);
    expect([sources['Fuse Time'], sources['Move.Friction']]).toEqual([`Saved in ${BASE}.`, 'Unreal’s default.']);
    expect(copyOf(asset.file, 'Copy').text).not.toContain('/Game');
  });

  test('a pull of an unchanged game changes no file', () => {
    expect(changedIds(workspace, pull(workspace, gameOf([base(), frag()])).workspace)).toEqual([]);
  });

  test('a name that is taken stays its owner’s', () => {
    const { workspace: after } = pull(workspaceWith({ 'goblin.json': grenade() }), gameOf(foes({ goblin: 5 })), [
      TABLE,
    ]);
    expect([documentNamed(after, 'goblin').kind.id, documentNamed(after, 'DT_Foes goblin').values.Health]).toEqual([
      'grenade',
      5,
    ]);
  });

  test('two tables of one name and one struct stay two', () => {
    const other = dataTable('/Game/Hard/DT_Foes', objectOf(ROW), { goblin: userMembers({ Health: int(9) }) });
    const both = pulled(gameOf([...foes({ goblin: 5 }), other]), TABLE, other.path);
    expect(exported(both, 'datatable-json').files.map(({ text }) => JSON.parse(text))).toEqual(
      [5, 9].map((Health) => [{ Name: 'goblin', Health }]),
    );
  });

  test.each([
    ['a member called Name that agrees', {}, { Name: 'ant' }],
    ['the table’s own key field', { ImportKeyField: string('Id') }, { Id: 'ant', Name: 'ant' }],
  ])('a row of JSON is named by %s, so that Unreal needs no new setting', (_, settings, row) => {
    const {
      exports: [table],
      ...plan
    } = dataTable(TABLE, objectOf(ROW), { ant: userMembers({ Name: string('ant') }) });
    const game = gameOf([
      userStruct(ROW, { Name: 'string' }),
      { ...plan, exports: [{ ...table, properties: { ...table.properties, ...settings } }] },
    ]);
    const { files, problems } = exported(pulled(game, TABLE), 'datatable-json');
    expect([JSON.parse(files[0].text), problems]).toEqual([[row], []]);
  });

  test('a table goes back with the game’s rows and columns, in their order', () => {
    const members = {
      'Max HP': 'int',
      Tier: { type: 'byte', of: objectOf('/Game/E_Tier') },
      Drops: { type: 'string', container: 'Array' },
      Eye: { type: 'struct', of: '/Script/CoreUObject.Vector' },
    } as const;
    const rows = {
      zombie: userMembers({
        'Max HP': int(7),
        Tier: member('E_Tier::NewEnumerator1'),
        Drops: list(string('Bone')),
        Eye: vector(0, 0, 1.5),
      }),
      'ant/queen': {},
    };
    const game = gameOf([
      userEnum('/Game/E_Tier', ['Minion', 'Boss']),
      userStruct(ROW, members, { 'Max HP': int(3) }),
      dataTable(TABLE, objectOf(ROW), rows),
    ]);
    const edited = tuned(pulled(game, TABLE), 'zombie', { 'Max HP': undefined });
    expect(JSON.stringify(JSON.parse(fileIn(edited, 'datatable-json', 'S_Foe.json')))).toBe(
      JSON.stringify([
        { Name: 'zombie', 'Max HP': 3, Tier: 'Boss', Drops: ['Bone'], Eye: { X: 0, Y: 0, Z: 1.5 } },
        { Name: 'ant/queen', 'Max HP': 3, Tier: 'Minion', Drops: [], Eye: { X: 0, Y: 0, Z: 0 } },
      ]),
    );
    expect(fileIn(edited, 'datatable-csv', 'S_Foe.csv')).toMatch(
      /^\uFEFF?---,Max HP,Tier,Drops,Eye\r?\nzombie,3,Boss,"\(""Bone""\)","\(X=0/,
    );
  });
});

describe('the engine’s own properties', () => {
  test('map themselves, and the game’s own are only suggested', () => {
    const { values, asset, workspace } = previewed(base({ InitialLifeSpan: 3 }));
    expect(values).toMatchObject({
      ThrowForce: 1000,
      CollisionRadius: 16,
      LifeSpan: 3,
      bShouldBounce: false,
      bTimedFuse: false,
      BaseDamage: 0,
    });
    expect(suggestPreview(asset.kind, settingsOrNone(workspace))).toEqual([
      { from: 'Fuse Time', field: 'FuseTime' },
      { from: 'Damage', field: 'BaseDamage' },
    ]);
  });

  test('a newcomer is told to drag its speed', () => {
    const workspace = withFile(previewed(base()).workspace, newId(), newFile('Lob.json', throwOf('BP_Base')));
    const stage = stageOf(projectOf(workspace), entryNamed(workspace, 'Lob'));
    expect(firstStepOn(stage, ['firstContactDistance']).place.path).toEqual(['values', 'Move.InitialSpeed']);
  });

  test('a sphere takes the least of its scales, as that is tuned', () => {
    const { values, workspace } = previewed(flying({}, { SphereRadius: 20, RelativeScale3D: vector(2, 0.5, 1) }));
    const edited = tuned(workspace, 'BP_Base', { 'Ball.RelativeScale3D.Z': 0.25 });
    expect([values.CollisionRadius, simulatedValues(documentNamed(edited, 'BP_Base')).CollisionRadius]).toEqual([
      10, 5,
    ]);
  });

  test('with no initial speed, Velocity gives it, and a launch that the preview cannot know is named', () => {
    const { values, notes } = previewed(flying({ Velocity: vector(400, 300, 0) }), 'projectile');
    expect([values.Speed, notes]).toEqual([500, [expect.stringContaining('yaw of 37°')]]);
    expect(previewed(flying()).notes).toEqual([expect.stringContaining('saves no speed')]);
  });

  test.each([
    ['grenade', (grenade) => launchVelocity(grenade, { pitch: 0, yaw: 90, inheritedVelocity: [0, 0, 0] })],
    [
      'projectile',
      (projectile) => {
        const assets = { projectile, volley: { ...defaultsOf(volleyFields), Count: 1 } };
        return volleyLaunches({ assets, setup: { ...defaultsOf(volleySetup), pitch: 0, yaw: 90 } }, 0)[0].velocity;
      },
    ],
  ])('a %s whose Velocity points up leaves that far above its aim', (kind, launch) => {
    const { values, notes } = previewed(flying({ InitialSpeed: 1000, Velocity: vector(4, 0, 3) }), kind);
    expect([launch(values), notes]).toEqual([[0, 800, 600].map((part) => expect.closeTo(part, 3)), []]);
  });

  test('a first pull says so where a parent cannot be read', () => {
    expect(previewed(frag()).notes).toEqual([expect.stringMatching(/^BP_Frag may have more properties.*BP_Base/)]);
  });

  test('a box is previewed as the largest sphere inside it', () => {
    const values = { BoxExtent: vector(40, 10, 30), RelativeScale3D: vector(1, 2, 1) };
    const plan = blueprint(BASE, { components: { Crate: { class: 'BoxComponent', values } } });
    expect(previewed(plan).values.CollisionRadius).toBe(20);
  });

  test('another preview has the engine’s mappings at once, even after having none', () => {
    const { workspace } = previewed(flying({ InitialSpeed: 900 }));
    const { id } = entryNamed(workspace, 'BP_Base_C');
    const as = (...kinds) =>
      simulatedValues(
        documentNamed(
          kinds.reduce((now, kind) => withEngineMapping(setPreviewAs(now, id, kind).value, id), workspace),
          'BP_Base',
        ),
      );
    expect([as('projectile').Speed, as(null, 'grenade').ThrowForce]).toEqual([900, 900]);
  });

  test('a gun’s own life span is not suggested for its shots', () => {
    const { workspace, asset } = previewed(blueprint(BASE, { values: { InitialLifeSpan: 5 } }), 'weapon');
    expect(suggestPreview(asset.kind, settingsOrNone(workspace))).toEqual([]);
  });

  test('a rigid body falls and slows by its own settings', () => {
    const body = struct('BodyInstance', {
      bSimulatePhysics: true,
      bOverrideMass: true,
      MassInKgOverride: 2,
      LinearDamping: 0.5,
    });
    const plan = flying({ InitialSpeed: 900, ProjectileGravityScale: 3 }, { BodyInstance: body });
    expect(previewed(plan).values).toMatchObject({
      bRigidBody: true,
      ThrowForce: 900,
      LinearDrag: 0.5,
      ProjectileGravityScale: 1,
    });
    expect(previewed(plan, 'grabbable').values).toMatchObject({ MassKg: 2, LinearDamping: 0.5 });
  });

  test('a shot homes only while it is told to, and may outlive the longest run', () => {
    const { values, workspace } = previewed(
      flying({ InitialSpeed: 900, HomingAccelerationMagnitude: 50 }, {}, { InitialLifeSpan: 600 }),
      'projectile',
    );
    expect([values.HomingAccelerationMagnitude, values.MaxLifetime, problemsIn(workspace)]).toEqual([0, 120, []]);
  });

  test('a physics handle gives its springs', () => {
    const plan = blueprint(BASE, {
      components: { Hand: { class: 'PhysicsHandleComponent', values: { LinearStiffness: 200 } } },
    });
    expect(previewed(plan, 'grab-handle').values).toMatchObject({ LinearStiffness: 200, InterpolationSpeed: 50 });
  });

  test('gravity becomes the project’s rule', () => {
    const config = { 'Config/DefaultEngine.ini': '[/Script/Engine.PhysicsSettings]\nDefaultGravityZ=-1500' };
    expect(rulesOf(previewed(base(), 'grenade', config).workspace).values).toEqual({ gravity: 1500 });
  });
});

describe('an unknown value', () => {
  const source = {
    'Source/Shooter/Bomb.h': `UCLASS() class ABomb : public AActor { GENERATED_BODY()
      UPROPERTY(EditAnywhere) float Fuse; UPROPERTY(EditAnywhere) float Damage = 7; };
      USTRUCT() struct FFoe : public FTableRowBase { GENERATED_BODY()
      UPROPERTY(EditAnywhere) int32 Health; UPROPERTY(EditAnywhere) float Rage = Compute(); };`,
    'Source/Shooter/Bomb.cpp': 'ABomb::ABomb() { Fuse = Compute(); }',
  };
  const game = gameOf(
    [
      blueprint(BASE, { parent: '/Script/Shooter.Bomb' }),
      dataTable(TABLE, '/Script/Shooter.Foe', { goblin: { Health: int(5) } }),
    ],
    source,
  );
  const { workspace } = pull(workspaceWith({}), game, [BASE], {
    picked: [{ path: BASE, previewAs: 'grenade' }],
    maps: [['Fuse', 'FuseTime']],
  });

  test('says why at its field, and is neutral in the preview', () => {
    const asset = documentNamed(workspace, 'BP_Base');
    expect([...unknownsOf(asset)]).toEqual([['Fuse', expect.stringContaining('Bomb.cpp')]]);
    expect(simulatedValues(asset).bTimedFuse).toBe(false);
    expect(problemsIn(workspace)).toEqual([
      expect.stringMatching(/^warning BP_Base Fuse: The game’s value is unknown/),
    ]);
  });

  test.each(['json', 'json-objects', 'datatable-json'])('is not in the %s export', (format) => {
    expect([JSON.parse(exported(workspace, format).files[0].text)].flat()[0]).toMatchObject({ Damage: 7 });
    expect(exported(workspace, format).files[0].text).not.toContain('Fuse');
  });

  test('holds back a table, which would erase it', () => {
    const { files, problems } = exported(pulled(game, TABLE), 'datatable-json');
    expect([files, problems.map(({ message }) => message)]).toEqual([[], [expect.stringContaining('would erase')]]);
  });

  test('can be typed for the preview, and is then no difference and not for the script to write', () => {
    const typed = tuned(workspace, 'BP_Base', { Fuse: 4 });
    expect([simulatedValues(documentNamed(typed, 'BP_Base')).FuseTime, problemsIn(typed)]).toEqual([4, []]);
    const { differences, workspace: after } = pull(typed, game);
    expect([differences, changedIds(typed, after)]).toEqual([[], []]);
    expect(Object.keys(JSON.parse(fileIn(typed, 'unreal-python', 'arcbench_sync.json')).assets[0].manual)).toEqual([
      'Fuse',
    ]);
  });
});
