import { describe, expect, test } from 'vitest';
import { locationsOf, variablesOn } from '#core/analysis/variables';
import { setValues } from '#core/document/edit/fields';
import { entryOf, projectOf } from '#core/document/project';
import { chooseScenario } from '#core/document/stage/choose-scenario';
import { changesToKeep } from '#core/document/stage/keep-stage';
import { describeStage, slotFor, stageOf, subjectOf } from '#core/document/stage/stage';
import { stageDiagnostics } from '#core/document/stage/stage-diagnostics';
import { grabScenario } from '#core/kinds/grab/scenario';
import { typesOf } from '#core/kinds/grenade/actions';
import { grenade } from '../../../support/projects';
import { starterWith } from '../../../support/scratch';

await grabScenario.prepare();

const crate = { kind: 'grabbable', values: { MassKg: 8, Size: { X: 30, Y: 30, Z: 30 } } };
const { workspace, project, named } = starterWith({
  'Crate.json': crate,
  'Smoke.json': grenade({ FuseTime: 4 }),
  'Empty Yard.json': { kind: 'level' },
  'Storm.json': { kind: 'volley', values: { Count: 4096 } },
  'Barrage.json': {
    kind: 'scenario',
    type: 'volley',
    assets: { volley: 'Multishot', projectile: 'Bolt' },
    setup: { volleys: 8 },
  },
  'Twice.json': { kind: 'scenario', type: 'actions', assets: { grenade: 'Frag' }, setup: { secondType: 'Frag' } },
  'Prop Drag.json': {
    kind: 'scenario',
    type: 'grab',
    assets: { grabbable: 'Bat', 'grab-handle': 'Player Hand' },
    setup: { held: 2, props: [{ asset: 'Hammer' }, { asset: 'Gold Bar', position: [0, 90, 3] }] },
  },
});
const trying = (scenario, asset) =>
  stageOf(project, named(scenario), { [slotFor(named(scenario).document, named(asset).document)]: named(asset) });

describe('a stage', () => {
  test('has a slot for every asset that it uses, props included', () => {
    const stage = stageOf(project, named('Prop Drag'));
    expect(stage.input.names).toEqual({
      grabbable: 'Bat',
      'grab-handle': 'Player Hand',
      'setup.props[0].asset': 'Hammer',
      'setup.props[1].asset': 'Gold Bar',
    });
    expect(subjectOf(stage).document.name).toBe('Gold Bar');
  });

  test('offers its subject’s numbers first, wherever that is', () => {
    const stage = stageOf(project, named('Prop Drag'));
    const [first] = variablesOn(stage);
    expect([first.name, locationsOf(stage, first)]).toEqual([
      'Gold Bar.MassKg',
      [['assets', 'setup.props[1].asset', 'MassKg']],
    ]);
  });

  test('that tries another asset says so, and one that tries its own does not', () => {
    expect(describeStage(trying('Range Throw', 'Smoke'))).toBe('Range Throw with Smoke');
    expect(trying('Range Throw', 'Frag').tried).toEqual([]);
  });

  test('tries a grabbable in place of the one that the drag holds', () => {
    expect(trying('Prop Drag', 'Crate').input.names).toMatchObject({
      grabbable: 'Bat',
      'setup.props[1].asset': 'Crate',
    });
  });

  test('does not blame the scenario for a limit that only the tried asset breaks', () => {
    expect(stageDiagnostics(stageOf(project, named('Barrage')))).toEqual([]);
    expect(stageDiagnostics(trying('Barrage', 'Storm'))[0].message).toMatch(/^With Storm: /);
  });

  test('knows one grenade in two slots as one type, after its values are copied', () => {
    expect(typesOf(JSON.parse(JSON.stringify(stageOf(project, named('Twice')).input)))).toHaveLength(1);
  });
});

describe('a grabbable that is tried in another’s drag', () => {
  const stage = trying('Loot Test', 'Crate');

  test('rests where the other rested, is held at its own centre, and starts with no gap', () => {
    const { position, grabPoint, path } = stage.input.setup;
    expect(position[2] - 15).toBeCloseTo(80, 0);
    expect(grabPoint).toEqual([0, 0, 0]);
    expect(path[0].slice(1)).toEqual(position.map((value) => expect.closeTo(value, 1)));
    expect(stageDiagnostics(stage)).toEqual([]);
  });

  test('sags as any body that is held at its centre does', () => {
    expect(grabScenario.simulate(stage.input).metrics.sag).toBeCloseTo(1.31, 1);
  });

  test('is the same run once it is kept in the scenario', () => {
    const kept = setValues(workspace, changesToKeep(stage));
    expect(stageOf(projectOf(kept), entryOf(kept, stage.scenario.id)).input).toEqual(stage.input);
  });
});

test.each(['Bat', 'Engine Block', 'Hammer', 'Crate', 'Lever'])(
  'a new grab scenario starts with the %s on the table',
  (name) => {
    const quick = chooseScenario(workspace, named('Crate'), {});
    const stage = stageOf(project, quick, { grabbable: named(name), level: named('Loot Room') });
    expect(stageDiagnostics(stage)).toEqual([]);
    expect(stage.input.setup.position[2]).toBeGreaterThanOrEqual(80);
  },
);

describe('the scenario for a selection', () => {
  const chosen = (name, been = {}, isNew = false) => {
    const ids = Object.entries(been).map(([key, value]) => [key, value === true ? value : named(value).id]);
    return chooseScenario(workspace, named(name), Object.fromEntries(ids), isNew).document.name;
  };

  test.each([
    ['a scenario is itself', 'Loot Test', { onStage: 'Range Throw' }, 'Loot Test'],
    ['one that is asked for wins', 'Plasma', { asked: 'Range Throw' }, 'Range Throw'],
    ['one that is asked for must take the asset', 'Plasma', { asked: 'Loot Test' }, 'Stick a Runner'],
    ['the stage stays if it uses the asset', 'Hammer', { onStage: 'Prop Drag' }, 'Prop Drag'],
    [
      'an asset goes back to where it was last seen',
      'Frag',
      { onStage: 'Loot Test', lastSeenIn: 'Throw Drill' },
      'Throw Drill',
    ],
    ['an asset prefers a scenario that is about it', 'Lever', {}, 'Lever Pull'],
    [
      'an asset that scenarios use is not tried unasked',
      'Plasma',
      { onStage: 'Range Throw', isChosen: true },
      'Stick a Runner',
    ],
    [
      'an unused asset is tried where the user chose to be',
      'Smoke',
      { onStage: 'Through the Door', isChosen: true },
      'Through the Door',
    ],
    ['an unused asset with nowhere to go gets a quick preview', 'Crate', { onStage: 'Range Throw' }, 'Quick preview'],
    ['an unused level gets a quick preview', 'Empty Yard', { onStage: 'Range Throw', isChosen: true }, 'Quick preview'],
    ['a level is shown in a scenario that uses it', 'Loot Room', { onStage: 'Range Throw' }, 'Lever Pull'],
  ])('%s', (_rule, selected, been, scenario) => expect(chosen(selected, been)).toBe(scenario));

  test('a copy starts beside its original', () => {
    expect(chosen('Smoke', { onStage: 'Through the Door' }, true)).toBe('Through the Door');
  });
});
