import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { documentSchema } from '#core/document/read/json-schema';
import { ruleFields } from '#core/document/read/rules';
import { runDiff } from '../../../electron/library/diff';
import { openProject, simulate, validate } from '../../../electron/library/index';
import { openSnapshot } from '../../../electron/library/open-project';
import { simulateGrab } from '../../support/grabs';
import { at, simulatePlay } from '../../support/plays';
import { grenade, throwOf } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const game = (rules, setup = {}, more = {}) =>
  openProject(
    folderWith({
      'arcbench.settings.json': typeof rules === 'string' ? rules : { format: 3, rules },
      'Frag.json': grenade({ ThrowArcUpBias: 0 }),
      'Test.json': throwOf('Frag', { setup: { eye: [0, 0, 170], ...setup } }),
      ...more,
    }),
  );
const airTime = async (...project) => (await simulate(await game(...project), 'Test')).metrics.firstContactTime;
const diff = async (...sides) =>
  (await runDiff(...(await Promise.all(sides.map(({ folder }) => openSnapshot(folder)))))).result;
const fallTime = (gravity) => Math.sqrt((2 * 165) / gravity);

test('a scenario follows the project’s rule, unless it sets its own', async () => {
  expect(await airTime({ gravity: 1960 })).toBeCloseTo(fallTime(1960), 2);
  expect(await airTime({ gravity: 1960 }, { gravity: 980 })).toBeCloseTo(fallTime(980), 2);
});

test('gravity pulls on a shot', async () => {
  const project = await game(
    { gravity: 245 },
    {},
    {
      'One.json': { format: 3, kind: 'volley', values: { Count: 1 } },
      'Shell.json': { format: 3, kind: 'projectile', values: { ProjectileGravityScale: 2, CollisionRadius: 5 } },
      'Shot.json': {
        format: 3,
        kind: 'scenario',
        type: 'volley',
        assets: { volley: 'One', projectile: 'Shell' },
        setup: { origin: [0, 0, 170] },
      },
    },
  );
  expect((await simulate(project, 'Shot')).shots[0].end.t).toBeCloseTo(fallTime(490), 1);
});

test('gravity pulls on what is held, and on what is let go', () => {
  expect(simulateGrab({}, {}, { gravity: 1960 }).metrics.sag).toBeCloseTo(1960 / 750, 1);
  const fallen = (gravity) =>
    100 - simulateGrab({}, {}, { gravity, releaseTime: 0.01, duration: 0.25 }).last.position[2];
  expect(fallen(1960) / fallen(490)).toBeCloseTo(4, 1);
});

test('in Play, gravity pulls on a jump and on a throw', () => {
  const play = (gravity) => simulatePlay({ grenade: {} }, { gravity, inputs: [at(0, 'throw'), at(1, 'jump')] });
  const heightOf = ({ samples }) => Math.max(...samples.map(({ eye }) => eye[2])) - samples[0].eye[2];
  expect(heightOf(play(490)) / heightOf(play(980))).toBeCloseTo(2, 1);
  expect(play(490).strikes[0].flightTime).toBeGreaterThan(1.4 * play(980).strikes[0].flightTime);
});

test.each([
  [{ gravity: -5 }, /rules\.gravity: Gravity must be/],
  [{ gravty: 500 }, /rules\.gravty: There is no such rule\. Did you mean gravity\?/],
  [{ pitch: 5 }, /rules\.pitch: This describes a situation/],
  [{ constructor: 5 }, /rules\.constructor: There is no such rule/],
  [[980], /rules must be an object/],
  ['{ "rules": { "gravity" 5 } }', /Its rules cannot be read/],
])('the rules %j are an error that names the place, and nothing runs on a default', async (rules, message) => {
  const project = await game(rules);
  await expect(simulate(project, 'Test')).rejects.toThrow(message);
  expect((await validate(project)).diagnostics.filter((one) => message.test(one.message))).toHaveLength(1);
});

test('a bad rule stops no scenario that does not follow it, and is still reported', async () => {
  const project = await game({ gravity: 'strong', liftLimitKg: -1 }, { gravity: 980 });
  expect((await simulate(project, 'Test')).metrics.firstContactTime).toBeCloseTo(fallTime(980), 2);
  expect((await validate(project)).diagnostics.map(({ message }) => /rules\.(\w+)/.exec(message)[1])).toEqual([
    'gravity',
    'liftLimitKg',
  ]);
});

test('diff names a changed rule and what it does, and compares a new override with the rule', async () => {
  const changed = await diff(await game({}), await game({ gravity: 1960 }));
  expect(changed.values.map(({ says }) => says)).toEqual(['Rule: Gravity 980 cm/s² to 1960 cm/s²']);
  expect(changed.scenarios[0].metrics.map(({ key }) => key)).toContain('firstContactTime');
  const overridden = await diff(await game({ gravity: 1960 }), await game({ gravity: 1960 }, { gravity: 500 }));
  expect(overridden.values.map(({ says }) => says)).toEqual(['Gravity 1960 cm/s² (not set) to 500 cm/s²']);
});

test('the schema checks the rules of a settings file, and not those of another program’s', () => {
  const fits = new Ajv({ strict: false }).compile(documentSchema(BUILT_IN));
  const files = [{ format: 3, rules: { gravity: 5 } }, { format: 3, rules: { gravty: 5 } }, { rules: { semi: 2 } }];
  expect(files.map((file) => fits(file))).toEqual([true, false, true]);
});

test('a rule takes the same values in every type of scenario', () => {
  for (const [key, { type, limit, options, default: value, rule }] of Object.entries(ruleFields(BUILT_IN)))
    for (const { setup } of BUILT_IN.scenarioTypes.filter((one) => key in one.setup)) {
      const field = setup[key];
      expect([key, field.type, field.limit, field.options, field.default, field.rule]).toEqual([
        key,
        type,
        limit,
        options,
        value,
        rule,
      ]);
    }
});
