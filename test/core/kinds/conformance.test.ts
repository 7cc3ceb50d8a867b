import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sameData, valueAt } from '#core/base/json';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { newFile } from '#core/document/edit/documents';
import { setValue } from '#core/document/edit/fields';
import { hasRole, projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage/stage';
import { projectDiagnostics, runDiagnostics } from '#core/document/stage/stage-diagnostics';
import { workspaceOf } from '#core/document/workspace';
import { checkValue } from '#core/fields/values';
import { metricsOf } from '#core/kinds/kind';
import { neutralOf } from '#core/kinds/mapping';
import { projectileFields } from '#core/kinds/volley/projectile';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { volleySetup } from '#core/kinds/volley/volley-setup';
import { levelFields } from '#core/level/level';
import { readProjectFiles } from '../../../electron/host/read-project';
import { ROOT } from '../../support/projects';

// Whatever is in the catalog is held to these rules, with no test of its own to write.

const workspace = workspaceOf(await readProjectFiles(join(ROOT, 'presets')));
const project = projectOf(workspace);
const stages = project.entries.filter(hasRole('scenario')).map((scenario) => stageOf(project, scenario));

await Promise.all(BUILT_IN.scenarioTypes.map((type) => type.prepare?.()));

const leaves = (fields) =>
  Object.entries(fields).flatMap(([key, field]) => (field.type === 'list' ? leaves(field.item) : [[key, field]]));
const everyLeaf = [
  ...BUILT_IN.kinds.map(({ fields }) => fields),
  ...BUILT_IN.scenarioTypes.map(({ setup }) => setup),
  levelFields,
].flatMap(leaves);

test.each(everyLeaf)('%s has help, a valid default, and a slider within its limits', (_key, field) => {
  expect(field.help).toMatch(/^[A-Z].{10,}\.$/);
  expect(checkValue(field, field.default)).toEqual({ ok: true, value: field.default });
  const [low, high] = field.slider ?? [];
  if (field.slider) expect([field.limit[0] <= low, low < high, high <= field.limit[1]]).toEqual([true, true, true]);
});

describe('the presets', () => {
  test('hold every kind and type', () => {
    expect(
      new Set(project.entries.map(({ document }) => document.kind?.id ?? document.type?.id ?? document.role)),
    ).toEqual(new Set([...BUILT_IN.kinds, ...BUILT_IN.scenarioTypes, { id: 'level' }].map(({ id }) => id)));
  });

  test('have no problem, standing or running', () => {
    expect(projectDiagnostics(project)).toEqual([]);
    expect(stages.flatMap(({ scenario, input }) => scenario.document.type.simulate(input).findings)).toEqual([]);
  });

  test('give the frag its documented values, and none of our guesses', () => {
    const { json, fields } = project.byName.get('Frag')[0].document;
    for (const [key, value] of Object.entries(json.values))
      expect(fields[key]).toMatchObject({ default: value, origin: 'documented' });
  });

  test('are unchanged by writing each value back', () => {
    for (const { id, document } of project.entries) {
      for (const key of Object.keys(valueAt(document.json, document.root)).filter((name) => name in document.fields)) {
        const path = [...document.root, key];
        expect(setValue(workspace, { id, path }, valueAt(document.json, path))).toBe(workspace);
      }
    }
  });
});

describe.each(BUILT_IN.kinds.map((kind) => [kind.id, kind]))('a class that is previewed as a %s', (id, kind) => {
  const users = stages.filter(({ slots }) => slots.some((slot) => slot.kind === id && slot.entry));
  const isMappable = ([, { type }]) => type !== 'list';

  /** Each preset that uses the kind, with an asset of the class in each such slot. */
  function stagesWith(declared, valuesFor) {
    return users.map(({ scenario, slots }) => {
      const filled = slots.filter((slot) => slot.kind === id && slot.entry);
      const files = [
        newFile('Ours.json', { format: 3, kind: 'class', previewAs: id, ...declared }),
        ...filled.map(({ entry }, index) =>
          newFile(`Ours ${index}.json`, { format: 3, kind: 'asset', class: 'Ours', values: valuesFor(entry.document) }),
        ),
      ];
      const own = projectOf(workspaceOf([...workspace.values(), ...files]));
      const tried = filled.map(({ slot }, index) => [slot, own.byName.get(`Ours ${index}`)[0]]);
      return { own, filled, stage: stageOf(own, scenario, Object.fromEntries(tried)) };
    });
  }

  test('has a valid neutral value for every field, which is never a number of the source documents', () => {
    for (const [key, field] of Object.entries(kind.fields).filter(isMappable)) {
      expect([key, checkValue(field, neutralOf(field)).ok]).toEqual([key, true]);
      if (field.origin === 'documented' && field.type === 'number' && field.neutral === undefined)
        expect([key, neutralOf(field)]).toEqual([key, Math.max(0, field.limit[0])]);
    }
  });

  test('runs with nothing mapped, and has no diagnostics of its own', () => {
    for (const { own, stage } of stagesWith({ properties: {} }, () => ({}))) {
      const { type } = stage.scenario.document;
      const { metrics } = type.simulate(type.cost?.coarse?.(stage.input) ?? stage.input);
      expect(Object.values(metrics).filter((value) => value !== null && !Number.isFinite(value))).toEqual([]);
      expect(runDiagnostics(own, stage).filter(({ entry }) => entry.document.name.startsWith('Ours'))).toEqual([]);
    }
  });

  test('gives a simulation the very values of the built-in asset, once every field is mapped', () => {
    const fields = Object.entries(kind.fields).filter(isMappable);
    const typeOf = ({ type, axes }) => (axes?.[0] === 'Pitch' ? 'rotator' : type === 'asset' ? 'text' : type);
    const declared = {
      properties: Object.fromEntries(
        fields.map(([key, field]) => [`My ${key}`, { type: typeOf(field), unit: field.unit, options: field.options }]),
      ),
      preview: Object.fromEntries(fields.map(([key]) => [key, { from: `My ${key}` }])),
    };
    const valuesFor = ({ values }) => Object.fromEntries(fields.map(([key]) => [`My ${key}`, values[key]]));
    for (const { own, filled, stage } of stagesWith(JSON.parse(JSON.stringify(declared)), valuesFor)) {
      expect(own.byName.get('Ours')[0].document.findings).toEqual([]);
      for (const { slot, entry } of filled)
        expect(stage.input.assets[slot]).toMatchObject(
          Object.fromEntries(fields.map(([key]) => [key, entry.document.values[key]])),
        );
    }
  });
});

function trials(field) {
  if (field.type === 'boolean') return [true, false];
  if (field.type === 'choice') return Object.keys(field.options);
  if (field.type === 'transform') return [{ ...field.default, Translation: [5, 6, 7] }];
  if (field.type === 'tags') return [[], ['SLTags.States.Weapon.Equipping']];
  if (typeof field.default === 'string') return ['None', 'Other'];
  if (field.type === 'track') return [[[0, 0, 0, 100]]];
  if (field.type === 'curve') return [[], field.x.slider.map((x, end) => [x, field.y.slider[1] / (2 + 2 * end)])];
  const [low, high] = field.slider;
  const amounts = [low, low + field.step, (low + high) / 2, high];
  return field.type === 'vector' ? amounts.map((amount) => [amount, amount, amount]) : amounts;
}

/** The presets have no mesh file, so the tests of meshes hold these. */
const needsMesh = ({ visibleWhen }) => sameData(visibleWhen?.Shape, ['Mesh']);

/** Each simulated field but an enemy, which is a whole asset and has its own tests, with a function that puts a value for it into an input. */
function dialsOf(type) {
  // A type that runs many kinds calls their own code, which their own types hold to this.
  const assets = Object.values(type.isMixed ? {} : type.assets).flatMap(({ id, fields }) =>
    Object.entries(fields).map(([key, field]) => ({
      key,
      field,
      // It also sets whatever the field needs in order to be shown.
      turn: (input, value) => {
        const needs = [...Object.entries(field.visibleWhen ?? {}), ...Object.entries(field.visibleWhenAny ?? {})].map(
          ([other, wanted]) => [
            other,
            { some: trials(fields[other]).at(-1), several: 3, none: fields[other].default }[wanted] ?? wanted[0],
          ],
        );
        return {
          ...input,
          assets: { ...input.assets, [id]: { ...input.assets[id], ...Object.fromEntries(needs), [key]: value } },
        };
      },
    })),
  );
  const setup = Object.entries(type.setup).map(([key, field]) => ({
    key,
    field,
    turn: (input, value) => ({ ...input, setup: { ...input.setup, [key]: value } }),
  }));
  return [...assets, ...setup].filter(
    ({ field }) =>
      field.simulated === undefined && !['list', 'mesh'].includes(field.type) && !field.canBeTried && !needsMesh(field),
  );
}

describe.each(BUILT_IN.scenarioTypes)('in a $id', (type) => {
  // A weapon runs the volley's code, so the fields that it has from a volley are held to this there.
  const inherited = type.id === 'weapon' ? { ...volleyFields, ...projectileFields, ...volleySetup } : {};
  const dials = dialsOf(type).filter(({ key }) => key === 'Speed' || !(key in inherited));
  const presets = stages.filter(({ scenario }) => scenario.document.type === type).map(({ input }) => input);
  // Some fields act only once another has been changed.
  const inputs = [
    ...presets,
    ...presets.flatMap((input) => dials.flatMap(({ field, turn }) => trials(field).map((value) => turn(input, value)))),
  ];

  // A kind can serve two types, and a field of it need matter in only one.
  const elsewhere =
    {
      throw: ['MaxCount', 'StartingCount', 'DroppedPickupClass', 'ShieldMultiplier'],
      actions: ['bDetonateOnPawn', 'ShieldMultiplier', 'dummiesFall'],
    }[type.id] ?? [];

  // No one play shows every field, so play.test.ts has a situation for each.
  test.each(dials.filter(({ key }) => !elsewhere.includes(key) && !type.isMixed))(
    '$key changes some result',
    ({ field, turn }) => {
      expect(
        inputs.some((input) =>
          trials(field).some(
            (value) => !sameData(type.simulate(turn(input, value)), type.simulate(turn(input, field.default))),
          ),
        ),
      ).toBe(true);
    },
  );

  test('values at their hard limits give finite results, under the names that the type declares', () => {
    const extremes = dials
      .filter(({ field }) => field.limit)
      .flatMap(({ field, turn }) =>
        field.limit.map((end) => (input) => turn(input, field.type === 'vector' ? [end, end, end] : end)),
      );
    fc.assert(
      fc.property(
        fc.constantFrom(...presets),
        fc.shuffledSubarray(extremes, { minLength: 1, maxLength: Math.min(6, extremes.length) }),
        (preset, changes) => {
          const input = changes.reduce((changed, change) => change(changed), preset);
          const { metrics } = type.simulate(type.cost?.coarse?.(input) ?? input);
          expect(Object.keys(metrics).sort()).toEqual(Object.keys(metricsOf(type, input.setup)).sort());
          expect(Object.values(metrics).filter((value) => value !== null && !Number.isFinite(value))).toEqual([]);
        },
      ),
    );
  });
});
