import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defaultsOf } from '#core/fields/field';
import { equipmentKind } from '#core/kinds/equipment/equipment';
import { holdScenario } from '#core/kinds/equipment/hold';
import { ARM, EYE, reachFor } from '#core/mannequin/skeleton';
import { AT_ORIGIN, compose } from '#core/math/quaternion';
import { IDENTITY, poseOf } from '#core/math/transform';
import { distance } from '#core/math/vector';
import { expectNear, vectorWithin } from '../../support/throws';

const item = (values) => ({ ...defaultsOf(equipmentKind.fields), ...values });
const at = (Translation, Rotation = [0, 0, 0]) => ({ ...IDENTITY, Translation, Rotation });
const BOW = {
  OverlayPoseTP: 'ABP_Overlay_Bow',
  OverlayPoseFP: 'ABP_OverlayFirstPerson_Bow',
  AttachSocketTP: 'overlay_bow',
  AttachSocketFP: 'overlay_bow',
  IsLeftHanded: true,
  HandIKSocket: at([-16, 0, 2]),
  DrawLength: 30,
};

function hold(values, setup, slots) {
  const { trace, ...rest } = holdScenario.simulate({
    assets: { equipment: item(values), ...slots },
    setup: { ...defaultsOf(holdScenario.setup), ...setup },
  });
  return { ...trace, ...rest };
}

test('an arm keeps its bones’ lengths, and ends on its target or as near as it can', () => {
  fc.assert(
    fc.property(vectorWithin(-90, 90), ([x, y, z]) => {
      const target = [x, y, z + 143];
      const { shoulder, elbow, hand } = reachFor('left', 20, { ...AT_ORIGIN, position: target });
      const span = distance(shoulder, target);
      expectNear([distance(shoulder, elbow), distance(elbow, hand.position)], [ARM.upper, ARM.fore], 1e-6);
      expectNear(distance(hand.position, target), Math.max(0, span - 62, 4 - span), 1e-6);
    }),
  );
});

describe('the support hand', () => {
  test('is where IK_HandLeft says, from the right hand, whatever the offset', () => {
    fc.assert(
      fc.property(vectorWithin(-4, 4), vectorWithin(-15, 15), (moved, turned) => {
        const { hands, thirdPerson } = hold({ AttachOffsetTP: at(moved, turned) });
        expectNear(
          compose(thirdPerson.right.hand, poseOf(hands.IK_HandLeft)).position,
          thirdPerson.left.hand.position,
          0.01,
        );
      }),
    );
  });

  test('follows a turned and scaled offset, in that view alone', () => {
    const { hands } = hold({
      AttachOffsetTP: { ...at([1, 2, 3], [0, 90, 0]), Scale3D: [0.5, 1, 1] },
      HandIKSocket: at([20, 0, 0]),
    });
    expect([hands.IK_HandLeft, hands.IK_HandLeft_FP, hands.IK_HandRight]).toEqual([
      at([1, 12, 3], [0, 90, 0]),
      at([20, 0, 0]),
      IDENTITY,
    ]);
  });

  test('falls short of a far grip, with a warning for each view', () => {
    const { metrics, findings } = hold({ HandIKSocket: at([90, 0, 0]) });
    expect([hold({}).metrics.supportHandShortfall, metrics.supportHandShortfall > 50, findings.length]).toEqual([
      0,
      true,
      2,
    ]);
    expect(findings.map(({ message }) => /[\d.]+(?= cm)/.exec(message)[0])).toEqual(
      [metrics.shortfallTP, metrics.shortfallFP].map((gap) => gap.toFixed(1)),
    );
    expect(hold({ HasHandIK: false }).metrics.supportHandShortfall).toBeNull();
  });

  test('is the right one on a bow, and draws the string', () => {
    const stringAt = (setup) => hold(BOW, setup).hands.IK_HandRight.Translation;
    expect([{}, { aiming: true, draw: 0.5 }, { aiming: true }].map(stringAt)).toEqual([
      [-16, 0, 2],
      [-31, 0, 2],
      [-46, 0, 2],
    ]);
  });
});

describe('the sight', () => {
  test('comes onto the eye’s line, wherever it is on the item', () => {
    fc.assert(
      fc.property(vectorWithin(-8, 8), vectorWithin(-10, 10), (moved, turned) => {
        const { position } = hold({ AttachOffsetFP: at(moved, turned) }, { aiming: true }).firstPerson.item.sight;
        expectNear(position.slice(1), EYE.slice(1), 1e-6);
      }),
    );
  });

  test('of the shape is missed by a socket that is beside it, though that is on the eye’s line', () => {
    const { metrics, findings } = hold({ Model: 'Launcher' });
    expect([metrics.sightError, metrics.sightOffset.toFixed(2)]).toEqual([0, '4.47']);
    expect(findings).toMatchObject([{ path: ['ADSSocket'] }]);
    expect(
      [{ Model: 'Launcher', ADSSocket: at([9, -2, 20]) }, { Model: 'Mesh' }].map(
        (values) => hold(values).metrics.sightOffset,
      ),
    ).toEqual([0, null]);
  });

  test('that is turned on the item turns the barrel off the crosshair', () => {
    expect(hold({ ADSSocket: at([2, 0, 16], [0, 5, 0]) }).metrics).toMatchObject({ sightError: 0, boreError: 5 });
  });

  test.each([[{}], [BOW]])('stays off the eye when Is Left Handed names the wrong hand (%#)', (values) => {
    const wrong = { ...values, IsLeftHanded: !values.IsLeftHanded };
    expect([hold(values).metrics.sightError, hold(wrong).metrics.sightError > 5]).toEqual([0, true]);
    expect(equipmentKind.check(item(wrong))).toMatchObject([{ path: ['IsLeftHanded'] }]);
  });
});

test('an item on a socket that is not there lies at the feet', () => {
  const values = { AttachSocketTP: 'overlay_rifel' };
  expect(hold(values).thirdPerson.item.pose.position).toEqual([0, 0, 0]);
  expect(equipmentKind.check(item(values))[0].message).toMatch(/Did you mean overlay_rifle/);
  expect(equipmentKind.check(item({ ...values, OwnSocket: 'right' }))).toEqual([]);
});

test.each([
  [{ OverlayPoseTP: 'None', HasHandIK: false }, 'OverlayPoseTP'],
  [{ OverlayPoseTP: '/Game/ABP_OverlayFirstPerson_Rifle.ABP_OverlayFirstPerson_Rifle_C' }, 'OverlayPoseTP'],
  [{ OverlayPoseFP: 'ABP_Overlay_Rifle' }, 'OverlayPoseFP'],
  [{ Model: 'Launcher' }, 'SpawnedActor'],
  [{ OverlayPoseFP: 'None' }, 'OverlayPoseFP'],
  [{ OverlayPoseTP: 'ABP_Overlay_Torch' }, 'HasHandIK'],
  [{ AttachOffsetFP: { ...IDENTITY, Scale3D: [1, 0, 1] } }, 'AttachOffsetFP'],
])('%j is a warning on %s', (values, field) => {
  expect(equipmentKind.check(item(values))).toMatchObject([{ path: [field] }]);
});

test('a switch takes six steps, and a slot with no row falls back to Unequip and resets the hands', () => {
  const { switches } = hold(
    {},
    {
      switches: [
        { t: 4, asset: '' },
        { t: 2, asset: 'Bow' },
      ],
    },
    { 'setup.switches[1].asset': item(BOW) },
  );
  expect(switches[1].steps.map(({ step }) => step)).toEqual(['destroy', 'choose', 'link', 'spawn', 'copy', 'handIk']);
  expect(switches.map(({ steps }) => steps.map(({ acts }) => Number(acts)).join(''))).toEqual([
    '011111',
    '111111',
    '111001',
  ]);
  expect(switches[2].steps[2].says).toMatch(/ABP_Overlay_Default.*default layers/);
  expect(Object.values(switches[2].hands)).toEqual(Array(6).fill(IDENTITY));
});

test('the advice on an unknown socket names a field as the inspector does', () => {
  const [{ message }] = equipmentKind.check(item({ AttachSocketTP: 'backpack' }));
  expect(message).toContain(`set ${equipmentKind.fields.OwnSocket.label}.`);
});
