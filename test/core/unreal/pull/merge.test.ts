import { describe, expect, test } from 'vitest';
import { unknownsOf } from '#core/document/classes/pulled';
import { simulatedValues } from '#core/document/classes/simulated';
import { setMapping } from '#core/document/edit/classes';
import { newFile, renameDocument } from '#core/document/edit/documents';
import { describeProperty, removeProperty, renameProperty } from '#core/document/edit/properties';
import { rulesOf } from '#core/document/project';
import { withSetting } from '#core/document/settings';
import { changedIds, withFile } from '#core/document/workspace';
import { planExport } from '#core/unreal/export/export';
import { claimsOf, editsIn, replaceableBy } from '#core/unreal/link/claims';
import { assetOf, documentNamed, entryNamed, problemsIn } from '../../../support/classes';
import { blueprint, classOf, gameOf, objectOf, redirector, savedFor } from '../../../support/games';
import { double, int } from '../../../support/package-writer';
import { BASE, base, FRAG, foes, frag, outcomesOf, pull, pulled, TABLE, tuned, valuesOf } from '../../../support/pulls';
import { newId, workspaceWith } from '../../../support/scratch';

const GAME = gameOf([base(), frag()]);
const START = pulled(GAME, FRAG);
const CLASS = entryNamed(START, 'BP_Base_C').id;
const BOTH = ['BP_Base', 'BP_Frag'];
const namesIn = (workspace) => [...workspace.values()].map(({ path }) => path.replace('.json', '')).sort();
const added = (workspace, name, json) => withFile(workspace, newId(), newFile(`${name}.json`, json));

describe('a value', () => {
  const game = gameOf([base(), frag({ Damage: double(70) })]);
  const ours = tuned(START, 'BP_Frag', { Damage: 60 });

  test('is taken where only the game changed it, and kept where only the designer did', () => {
    const plan = pull(tuned(START, 'BP_Frag', { 'Fuse Time': 4 }), game);
    expect(outcomesOf(plan)).toEqual(['taken BP_Frag.Damage 50 70', 'kept BP_Frag.Fuse Time 4 2']);
    expect(documentNamed(plan.workspace, 'BP_Frag').json.values).toEqual({ Damage: 70, 'Fuse Time': 4 });
  });

  test('that both changed is a conflict at every pull, and stays the designer’s', () => {
    const first = pull(ours, game);
    expect([first, pull(first.workspace, game)].map(outcomesOf)).toEqual(
      Array(2).fill(['conflict BP_Frag.Damage 60 70']),
    );
    expect(changedIds(ours, first.workspace)).toEqual([]);
  });

  test.each([
    ['ours', 60, ['kept BP_Frag.Damage 60 70']],
    ['game', 70, []],
  ] as const)('in conflict can be settled for %s, once and for all', (side, value, later) => {
    const { workspace } = pull(ours, game, undefined, { settle: [{ asset: 'BP_Frag', field: 'Damage', side }] });
    expect([valuesOf(workspace, 'Damage', 'BP_Frag'), outcomesOf(pull(workspace, game))]).toEqual([[value], later]);
  });

  test('that is no conflict is given up only by its own name', () => {
    const after = (settlement) =>
      valuesOf(pull(ours, GAME, undefined, { settle: [settlement] }).workspace, 'Damage', 'BP_Frag');
    expect([after({ side: 'game' }), after({ asset: 'BP_Frag', field: 'Damage', side: 'game' })]).toEqual([[60], [50]]);
  });

  test('that has arrived as a float is no difference', () => {
    const move = (Friction) =>
      frag({}, { overrides: { Move: { class: 'ProjectileMovementComponent', values: { Friction } } } });
    const precise = tuned(START, 'BP_Frag', { 'Move.Friction': 0.123456789012 });
    expect(outcomesOf(pull(precise, gameOf([base(), move(0.123456789012)])))).toEqual([]);
  });

  test('gravity is merged as one', () => {
    const under = (z) =>
      gameOf([base(), frag()], {
        'Config/DefaultEngine.ini': `[/Script/Engine.PhysicsSettings]\nDefaultGravityZ=${z}`,
      });
    const ruled = withSetting(pull(START, under(-1500)).workspace, ['rules', 'gravity'], 1200, newId);
    expect([-1500, 0].map((z) => outcomesOf(pull(ruled, under(z))))).toEqual([
      ['kept rules.gravity 1200 1500'],
      ['conflict rules.gravity 1200 0'],
    ]);
    expect(rulesOf(pull(ruled, under(0), undefined, { settle: [{ side: 'game' }] }).workspace).values.gravity).toBe(0);
  });
});

describe('a variant', () => {
  const longer = (seconds) => ({ 'Fuse Time': double(seconds) });

  test('goes on inheriting what its parent takes, and has no conflict of its own', () => {
    const game = gameOf([base(longer(3)), frag()]);
    const { workspace } = pull(START, game);
    expect([valuesOf(workspace, 'Fuse Time', ...BOTH), documentNamed(workspace, 'BP_Frag').json.values]).toEqual([
      [3, 3],
      { Damage: 50 },
    ]);
    expect(outcomesOf(pull(tuned(START, 'BP_Base', { 'Fuse Time': 4 }), game))).toEqual([
      'conflict BP_Base.Fuse Time 4 3',
      'kept BP_Frag.Fuse Time 4 3',
    ]);
  });

  test('gains and loses an override as the game’s does', () => {
    const { workspace } = pull(
      tuned(START, 'BP_Base', { 'Fuse Time': 4 }),
      gameOf([base(), frag({}, { values: longer(9) })]),
    );
    expect(documentNamed(workspace, 'BP_Frag').json.values).toEqual({ 'Fuse Time': 9 });
    expect([valuesOf(workspace, 'Fuse Time', ...BOTH), valuesOf(workspace, 'Damage', ...BOTH)]).toEqual([
      [4, 9],
      [10, 10],
    ]);
  });

  test('that gains a variable moves to a class of its own, with its mapping, its values and its variants', () => {
    const mapped = setMapping(tuned(START, 'BP_Frag', { Damage: 60 }), CLASS, 'BaseDamage', { from: 'Damage' }).value;
    const game = gameOf([base(), frag({ Shards: int(8) }, { variables: { Shards: 'int' } })]);
    const { workspace } = pull(
      added(mapped, 'PvP', assetOf('BP_Base_C', { 'Fuse Time': 1 }, { parent: 'BP_Frag' })),
      game,
    );
    const mine = documentNamed(workspace, 'PvP');
    expect([mine.kind.id, mine.values.Shards, mine.values['Fuse Time']]).toEqual(['BP_Frag_C', 8, 1]);
    expect([simulatedValues(mine), problemsIn(workspace)]).toMatchObject([{ BaseDamage: 60, ThrowForce: 1000 }, []]);
    const back = pull(workspace, GAME).workspace;
    expect(documentNamed(back, 'BP_Frag').json).toMatchObject({ class: 'BP_Base_C', parent: 'BP_Base' });
    expect([documentNamed(back, 'BP_Frag').json.values, problemsIn(back)]).toEqual([{ Damage: 60 }, []]);
  });
});

describe('a new name', () => {
  const ours = tuned(START, 'BP_Frag', { Damage: 60 });

  test('that the designer gives an asset or a class stays', () => {
    const renamed = [
      ['BP_Frag', 'M67'],
      ['BP_Base', 'Any'],
      ['BP_Base_C', 'Thrown'],
    ].reduce((now, [from, to]) => renameDocument(now, entryNamed(now, from).id, to), ours);
    const { workspace } = pull(renamed, gameOf([base({ 'Fuse Time': double(3) }), frag()]), [FRAG]);
    expect([namesIn(workspace), documentNamed(workspace, 'M67').values]).toMatchObject([
      ['Any', 'M67', 'Thrown'],
      { Damage: 60, 'Fuse Time': 3 },
    ]);
  });

  test.each([
    ['by its redirector', '/Game/BP_Shell', [redirector(BASE, '/Game/BP_Shell')], undefined],
    ['by its name in another folder', '/Game/Old/BP_Base', [], [FRAG]],
  ])('of a package is followed %s', (_, path, left, only) => {
    const plan = pull(ours, gameOf([base({}, {}, path), frag({}, { parent: classOf(path) }), ...left]), only);
    expect([namesIn(plan.workspace), outcomesOf(plan), plan.skipped]).toEqual([
      namesIn(ours),
      ['kept BP_Frag.Damage 60 50'],
      [],
    ]);
    expect(documentNamed(plan.workspace, 'BP_Base').links.Object).toBe(objectOf(path));
  });

  test('of a variable takes its values and its mapping along', () => {
    const mapped = setMapping(ours, CLASS, 'BaseDamage', { from: 'Damage' }).value;
    const game = gameOf([
      base(
        {},
        {
          variables: { Harm: { type: 'real', was: 'Damage' }, 'Fuse Time': 'real' },
          values: { Harm: double(10), 'Fuse Time': double(2) },
        },
      ),
      frag({ Damage: savedFor('Damage', double(50)) }),
    ]);
    const plan = pull(mapped, game);
    expect([outcomesOf(plan), problemsIn(plan.workspace)]).toEqual([['kept BP_Frag.Harm 60 50'], []]);
    expect(simulatedValues(documentNamed(plan.workspace, 'BP_Frag')).BaseDamage).toBe(60);
  });

  test('of a property in C++ is followed by its redirect', () => {
    const native = (name, config = '') =>
      gameOf([blueprint(BASE, { parent: '/Script/Shooter.Bomb' })], {
        'Source/Bomb.h': `UCLASS() class ABomb : public AActor { UPROPERTY(EditAnywhere) float ${name} = 7; };`,
        'Config/DefaultEngine.ini': config,
      });
    const redirect =
      '[CoreRedirects]\n+PropertyRedirects=(OldName="/Script/Shooter.Bomb.Damage",NewName="/Script/Shooter.Bomb.Harm")';
    expect(
      outcomesOf(pull(tuned(pulled(native('Damage'), BASE), 'BP_Base', { Damage: 9 }), native('Harm', redirect))),
    ).toEqual(['kept BP_Base.Harm 9 7']);
  });

  test('that the designer gives a property goes back to the game’s, and loses no value', () => {
    const plan = pull(
      renameProperty(renameProperty(ours, CLASS, ['Damage'], 'Dmg').value, CLASS, ['Move'], 'Flight').value,
      GAME,
    );
    expect([outcomesOf(plan), plan.notes.length, problemsIn(plan.workspace)]).toEqual([
      ['kept BP_Frag.Damage 60 50'],
      2,
      [],
    ]);
    expect(simulatedValues(documentNamed(plan.workspace, 'BP_Frag')).ThrowForce).toBe(1000);
  });
});

describe('a class', () => {
  const withVariables = (variables, values = {}) => gameOf([base({}, { variables, values }), frag({}, { values: {} })]);

  test('gains and loses properties with the game, but for one that has a value of the designer’s', () => {
    const plan = pull(tuned(START, 'BP_Frag', { Damage: 60 }), withVariables({ Shards: 'int' }, { Shards: int(8) }));
    const { values } = documentNamed(plan.workspace, 'BP_Frag');
    expect([values.Shards, values.Damage, values['Fuse Time'], problemsIn(plan.workspace)]).toEqual([
      8,
      60,
      undefined,
      [],
    ]);
    expect(plan.notes).toEqual([
      expect.stringContaining('no longer has Fuse Time'),
      expect.stringContaining('no longer has Damage. Your values'),
    ]);
  });

  test('keeps what the designer has described, unmapped or removed, and takes the rest', () => {
    const described = describeProperty(START, CLASS, ['Damage'], { label: 'Harm' }).value;
    const ours = removeProperty(setMapping(described, CLASS, 'MaxSpeed', undefined).value, CLASS, ['Fuse Time']).value;
    const { workspace } = pull(
      ours,
      withVariables({ Damage: { type: 'real', meta: { tooltip: 'New.' } }, 'Fuse Time': 'real' }),
    );
    const { fields, kind } = documentNamed(workspace, 'BP_Frag');
    expect([fields.Damage.label, fields.Damage.help, fields['Fuse Time'], kind.class.json.preview.MaxSpeed]).toEqual([
      'Harm',
      'New.',
      undefined,
      undefined,
    ]);
  });

  test('loses a property once the last of its assets has been read without it', () => {
    const game = withVariables({ Damage: 'real' });
    const once = pull(START, game, [BASE]).workspace;
    expect([once, pull(once, game).workspace].map((one) => valuesOf(one, 'Fuse Time', 'BP_Base'))).toEqual([
      [2],
      [undefined],
    ]);
  });

  test('takes a mapping wherever it fits, and one property for two fields', () => {
    const maps = [
      ['Damage', 'BaseDamage'],
      ['Damage', 'MinimumDamage'],
    ] as const;
    const picked = [{ path: BASE, previewAs: 'grenade' }, { path: TABLE }];
    const { workspace } = pull(START, gameOf([base(), ...foes({ ant: 1 }, { Damage: 'real' })]), [TABLE, BASE], {
      picked,
      maps,
    });
    expect(simulatedValues(documentNamed(workspace, 'BP_Base'))).toMatchObject({ BaseDamage: 10, MinimumDamage: 10 });
  });

  test('takes a property’s new type', () => {
    const { workspace } = pull(START, withVariables({ Damage: 'bool', 'Fuse Time': 'real' }, { Damage: true }));
    expect([valuesOf(workspace, 'Damage', ...BOTH), problemsIn(workspace)]).toEqual([[true, true], []]);
  });
});

describe('a table', () => {
  const start = pulled(gameOf(foes({ ant: 1, bat: 2, cat: 3 })), TABLE);
  const rowsIn = (workspace) =>
    JSON.parse(planExport(workspace, 'datatable-json').value.files[0].text).map(({ Name, Health }) => Name + Health);

  test('gains and loses rows with the game, but for one that the designer has tuned', () => {
    const plan = pull(tuned(start, 'bat', { Health: 20 }), gameOf(foes({ dog: 4, cat: 3 })));
    expect(outcomesOf(plan)).toEqual(['taken dog. null a row', 'taken ant. a row null', 'kept bat. a row null']);
    expect(rowsIn(plan.workspace)).toEqual(['dog4', 'cat3', 'bat20']);
  });

  test('has a row that the designer deleted again only once it is picked', () => {
    const [ours, game] = [
      withFile(start, entryNamed(start, 'bat').id, undefined),
      gameOf(foes({ ant: 1, bat: 2, cat: 3 })),
    ];
    expect([undefined, [TABLE]].map((only) => rowsIn(pull(ours, game, only).workspace))).toEqual([
      ['ant1', 'cat3'],
      ['ant1', 'bat2', 'cat3'],
    ]);
  });

  test('knows a row that the designer added, once the game has it', () => {
    const plan = pull(
      added(start, 'dog', assetOf('S_Foe', { Health: 4 })),
      gameOf(foes({ ant: 1, bat: 2, cat: 3, dog: 4 })),
    );
    expect([outcomesOf(plan), documentNamed(plan.workspace, 'dog').links.Object, plan.workspace.size]).toEqual([
      [],
      objectOf(TABLE),
      5,
    ]);
  });
});

describe('what cannot be read', () => {
  test.each([
    [
      'a parent that is cut off',
      gameOf([frag()], { 'Content/BP_Base.uasset': 'version https://git-lfs.github.com/spec/v1\n' }),
    ],
    ['a package that is gone', gameOf([])],
  ])('%s changes nothing, and is named', (_, game) => {
    const plan = pull(START, game);
    expect([changedIds(START, plan.workspace), plan.differences, plan.skipped.map(({ path }) => path)]).toEqual([
      [],
      [],
      [BASE, FRAG],
    ]);
  });

  test('a variant stays with a parent that cannot be read, even when it is picked, and a row with its struct', () => {
    const table = pulled(gameOf(foes({ ant: 1 })), TABLE);
    const plans = [pull(START, gameOf([frag()]), [FRAG]), pull(table, gameOf(foes({ ant: 1 }).slice(1)), [TABLE])];
    expect([changedIds(START, plans[0].workspace), changedIds(table, plans[1].workspace)]).toEqual([[], []]);
  });

  test('without its source, a class keeps what was last read of it, and its package still counts', () => {
    const header = {
      'Source/Bomb.h':
        'UCLASS() class ABomb : public AActor { UPROPERTY(EditAnywhere, Category=Blast) float Damage = 7; UPROPERTY(EditAnywhere) float Fuse = 2; };',
    };
    const bomb = (Damage, others = {}) =>
      gameOf([blueprint(BASE, { parent: '/Script/Shooter.Bomb', values: { Damage } })], others);
    const { workspace } = pull(workspaceWith({}), bomb(8, header), [BASE], {
      picked: [{ path: BASE, previewAs: 'grenade' }],
    });
    const plan = pull(workspace, bomb(9));
    expect(changedIds(workspace, plan.workspace)).toEqual([entryNamed(workspace, 'BP_Base').id]);
    const asset = documentNamed(plan.workspace, 'BP_Base');
    expect([asset.values.Damage, asset.fields.Damage.group, asset.values.Fuse, unknownsOf(asset).size]).toEqual([
      9,
      'Blast',
      2,
      0,
    ]);
    expect(plan.notes).toEqual([expect.stringMatching(/keeps .*Fuse as last pulled/)]);
  });

  test('an asset whose file is damaged is not made a second time', () => {
    const { id, document } = entryNamed(START, 'BP_Frag');
    const damaged = withFile(START, id, { ...document.file, text: `<<<<<<<\n${document.file.text}` });
    const plan = pull(damaged, GAME, [FRAG]);
    expect([changedIds(damaged, plan.workspace), plan.skipped[0].reason]).toEqual([
      [],
      'BP_Frag.json must be mended first.',
    ]);
  });
});

describe('what goes back', () => {
  const sent = (workspace) =>
    JSON.parse(planExport(workspace, 'unreal-python').value.files[0].text).assets.map(({ values, pulled }) => [
      values,
      pulled,
    ]);
  const tried = (saved, present) =>
    [...editsIn(saved, present, null)].map(([property, { value }]) => `${property} ${value}`);

  test('a parent’s value goes to the parent alone', () => {
    const ours = tuned(START, 'BP_Base', { 'Move.InitialSpeed': 1200 });
    expect(sent(ours)).toEqual([
      [{ 'Move.InitialSpeed': 1200 }, { 'Move.InitialSpeed': 1000 }],
      [{}, {}],
    ]);
    expect(tried(START, ours)).toEqual([`${BASE}  Move.InitialSpeed 1200`]);
  });

  test('a variant sends an override that it has dropped, and one that holds out against its parent', () => {
    const ours = tuned(tuned(START, 'BP_Base', { 'Fuse Time': 4 }), 'BP_Frag', { Damage: undefined, 'Fuse Time': 2 });
    expect(sent(ours)[1]).toEqual([
      { Damage: 10, 'Fuse Time': 2 },
      { Damage: 50, 'Fuse Time': 2 },
    ]);
  });

  test('the link sends nothing that a pull has brought', () => {
    expect(tried(START, pull(START, gameOf([base({ Damage: double(11) }), frag()])).workspace)).toEqual([]);
  });

  test('the link replaces only the pulled value, or one that it has sent, which it can also take back', () => {
    const saved = tuned(START, 'BP_Frag', { Damage: 60 });
    const claim = claimsOf(saved, entryNamed(saved, 'BP_Frag').id).find(({ key }) => key === 'Damage');
    expect([replaceableBy(saved, claim), tried(saved, START)]).toEqual([[50, 60], [`${FRAG}  Damage 50`]]);
  });
});
