import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultsOf } from '#core/fields/field';
import { equipScenario, MACHINES, timeOf } from '#core/kinds/weapon-equip/equip';
import { rewiring, rulesOf } from '#core/kinds/weapon-equip/rules';
import { weaponEquipKind } from '#core/kinds/weapon-equip/weapon-equip';
import { EQUIPPING } from '#core/kinds/weapon-equip/wiring';

const weapon = (values) => ({ ...defaultsOf(weaponEquipKind.fields), ...values });
const inputOf = (values, setup) => ({
  assets: { 'weapon-equip': weapon(values) },
  setup: { ...defaultsOf(equipScenario.setup), latency: 0.1, ...setup },
});

function equip(...input) {
  const { trace, metrics } = equipScenario.simulate(inputOf(...input));
  return { metrics, when: (type) => MACHINES.map((machine) => timeOf(trace, machine, type)) };
}

test('the state is final on arrival, and only the proxy does not wait for the hand', () => {
  const { when, metrics } = equip({ EquipCueTag: 'GameplayCue.Equip' });
  expect(
    Object.fromEntries(
      ['equipped', 'link', 'attach', 'cue', 'equippingEnd', 'fpAttach'].map((type) => [type, when(type)]),
    ),
  ).toEqual({
    equipped: [0.1, 0.2, 0.2],
    link: [0.1, 0.2, 0.2],
    attach: [0.5, 0.6, 0.2],
    cue: [0.5, 0.6, 0.6],
    equippingEnd: [1.1, 1.2, null],
    fpAttach: [null, 0.6, null],
  });
  expect(metrics).toEqual({ equippedTime: 0.2, inHandTime: 0.6, readyTime: 1.2, observerEarlyTime: 0.4 });
  expect(equip({}, { linkLayers: 'attach' }).when('link')).toEqual([0.5, 0.6, 0.2]);
});

test.each([
  [{ TPAttachTime: 1.2 }, [null, null, 0.2], null],
  [{ TPNetExecutionPolicy: 'ServerOnly' }, [0.5, null, 0.2], null],
  [{ TPNetExecutionPolicy: 'LocalPredicted' }, [null, null, 0.2], null],
  [{ TPTriggerTag: 'None' }, [null, null, 0.2], null],
  [{ FPNetSecurityPolicy: 'ServerOnly' }, [0.5, 0.6, 0.2], null],
  [{ FPMontageLength: 0.3 }, [0.5, 0.6, 0.2], null],
  [{ FPMontageLength: 0.3, FPAttachTime: 0.1 }, [0.5, 0.6, 0.2], 0.3],
])('with %j, the attaches are %j and %j', (values, attaches, inHandTime) => {
  const { when, metrics } = equip(values);
  expect([when('attach'), metrics.inHandTime]).toEqual([attaches, inHandTime]);
});

test('an interrupt ends Equipping, unless its pins lead nowhere', () => {
  expect(
    [true, false].map((EndsOnInterrupt) => equip({ EndsOnInterrupt }, { interruptTime: 0.3 }).metrics.readyTime),
  ).toEqual([0.5, null]);
});

const FAULTS = [
  { EquipAbilityClass: 'None' },
  { FPEquipAbilityClass: 'None' },
  { FPEquipAbilityClass: 'BP_GA_SL_AR_EquipTP' },
  { TPNetExecutionPolicy: 'LocalPredicted' },
  { FPNetExecutionPolicy: 'LocalPredicted' },
  { FPNetSecurityPolicy: 'ServerOnlyTermination' },
  ...['TP', 'FP'].flatMap((view) => [
    { [`${view}TriggerSource`]: 'OwnedTagAdded' },
    { [`${view}TriggerTag`]: 'None' },
    { [`${view}AbilityTags`]: [] },
  ]),
  { FPTriggerTag: 'SLTags.Abilities.EquipFP.Pistol', FPAbilityTags: ['SLTags.Abilities.EquipFP.Pistol'] },
  { EquipAbilityClass: 'BP_GA_SL_Pistol_EquipTP' },
  { FPEquipAbilityClass: 'BP_GA_SL_Pistol_EquipFP' },
  { TPActivationOwnedTags: [] },
  { FPActivationOwnedTags: [EQUIPPING] },
  { TPAttachTime: 0.7, TPMontageLength: 0.6 },
  { FPAttachTime: 0.9 },
  { CueTime: 2, EquipCueTag: 'GameplayCue.A' },
  { EquipCueTag: 'Sound.A' },
  { ParentClass: 'GameplayAbility' },
  { WeaponSource: 'OptionalObject' },
  { SendsFPEvent: false },
  { AttachesOnce: false },
  { EndsOnInterrupt: false },
  { MaterialSetup: 'Ability' },
];

test('each rule is broken by its own fault alone, and is a warning on that field', () => {
  expect(
    FAULTS.map((fault) =>
      rulesOf(weapon(fault))
        .filter(({ broken }) => broken)
        .map(({ title }) => title),
    ),
  ).toEqual(rulesOf(weapon({})).map(({ title }) => [title]));
  for (const fault of FAULTS)
    expect(weaponEquipKind.check(weapon(fault))).toMatchObject([{ path: [Object.keys(fault)[0]] }]);
});

test('a scenario’s own late attach is a warning on its set-up', () => {
  expect(equipScenario.check(inputOf({}, { montageLength: 0.3 }))).toMatchObject([
    { about: 'setup', path: ['montageLength'] },
  ]);
});

test('a weapon of any name starts correctly wired', () => {
  expect(weaponEquipKind.fromName('rocket Lançer Equip').TPTriggerTag).toBe('SLTags.Abilities.Equip.RocketLancer');
  fc.assert(
    fc.property(
      fc.string(),
      (name) => void expect(weaponEquipKind.check(weapon(weaponEquipKind.fromName(name)))).toEqual([]),
    ),
  );
});

test.each([
  ['FP', 'SLTags.Abilities.Equip.Launcher', 'SLTags.Abilities.EquipFP.AR'],
  ['FP', 'SLTags.Abilities.EquipFP.Launcher', 'SLTags.Abilities.EquipFP.AR'],
  ['TP', 'SLTags.Abilities.Equip.Launcher', 'SLTags.Abilities.Equip.AR'],
  ['TP', 'Other', 'SLTags.Abilities.Equip.AR'],
])('a %s trigger of %s is one warning, which gives %s', (view, tag, wanted) => {
  expect(weaponEquipKind.check(weapon({ [`${view}TriggerTag`]: tag }))).toMatchObject([
    { path: [`${view}TriggerTag`], message: expect.stringContaining(`Use ${wanted}.`) },
  ]);
});

test('two weapons may share a class only while they give it the same defaults', () => {
  const shared = { EquipAbilityClass: 'BP_Shared' };
  const brokenBeside = (values) =>
    rulesOf(weapon({ ...values, ...shared }), [{ name: 'AR Equip', weapon: weapon(shared) }]).filter(
      ({ broken }) => broken,
    );
  expect(brokenBeside({})).toEqual([]);
  expect(brokenBeside(weaponEquipKind.fromName('Launcher'))).toMatchObject([
    { field: 'EquipAbilityClass', message: expect.stringContaining('AR Equip gives BP_Shared other tags') },
  ]);
});

test('weapons that are checked together are each warned as if compared with all the others', () => {
  const any = fc.record({
    EquipAbilityClass: fc.constantFrom('BP_A', '/Game/bp_a.bp_a_C', 'BP_B', 'None'),
    FPEquipAbilityClass: fc.constantFrom('BP_C', 'BP_D'),
    TPNetExecutionPolicy: fc.constantFrom('ServerInitiated', 'ServerOnly', 'LocalOnly'),
    FPNetExecutionPolicy: fc.constantFrom('LocalOnly', 'ServerOnly'),
  });
  fc.assert(
    fc.property(fc.array(any.map(weapon), { maxLength: 8 }), (weapons) => {
      const others = weapons.map((values, index) => ({ name: `W${index}`, weapon: values }));
      const found = weaponEquipKind.checkTogether(others.map(({ name, weapon: values }) => ({ name, values })));
      expect(found.map((findings) => findings.map(({ message }) => message))).toEqual(
        weapons.map((values) =>
          rulesOf(values, others)
            .filter(({ broken, title }) => broken && title.endsWith('weapon’s own'))
            .map(({ message }) => message),
        ),
      );
    }),
  );
});

test('checking ten times the weapons together reads ten times the values', () => {
  function readsFor(count) {
    let reads = 0;
    const values = new Proxy(weapon({}), {
      get(target, key) {
        reads += 1;
        return target[key];
      },
    });
    weaponEquipKind.checkTogether(Array.from({ length: count }, (_, index) => ({ name: `W${index}`, values })));
    return reads;
  }
  expect(readsFor(2000) / readsFor(200)).toBeCloseTo(10, 0);
});

test('rewiring mends every fault in a class or its defaults', () => {
  const onClass = (key) =>
    key.endsWith('AbilityClass') || weaponEquipKind.fields[key].unreal?.object.endsWith('Ability');
  const faulty = FAULTS.filter((fault) => Object.keys(fault).every(onClass)).map(weapon);
  expect(faulty.map((values) => weaponEquipKind.check({ ...values, ...rewiring(values, 'AR Equip') }))).toEqual(
    Array(17).fill([]),
  );
  expect(rewiring(weapon({}), 'AR Equip')).toEqual({});
});

test('a latency that was meant in milliseconds is warned of', () => {
  expect(equipScenario.check(inputOf({}, { latency: 0.5 }))).toEqual([]);
  expect(equipScenario.check(inputOf({}, { latency: 80 }))).toMatchObject([
    { path: ['latency'], about: 'setup', message: 'This is 80 seconds. For milliseconds, type 80 ms.' },
  ]);
});
