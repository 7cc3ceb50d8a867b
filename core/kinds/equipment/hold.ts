import { memoize } from '../../base/memoize';
import { NONE } from '../../fields/field';
import { warningsFrom } from '../../fields/finding';
import { formatFixed } from '../../fields/format';
import { EYE, otherSide, type Side } from '../../mannequin/skeleton';
import { type Pose, relativeTo, rotate } from '../../math/quaternion';
import { clamp, degrees, roundTo } from '../../math/scalar';
import { IDENTITY, type Transform, transformOf } from '../../math/transform';
import { distance } from '../../math/vector';
import type { ScenarioType, Simulation, SimulationInput } from '../kind';
import { assetIn, findingsAbout, setupSlot } from '../slots';
import { barrelOf, needsBarrel } from './barrel';
import { equipmentKind } from './equipment';
import type { Equipment } from './fields';
import { aimingHand, type Grip, gripOf, type Stance } from './grip';
import { holdMetrics, holdSetup } from './hold-setup';
import { sightOffset } from './sights';
import { type SwitchStep, switchSteps, UNEQUIP } from './switching';
import { type HoldView, VIEWS } from './wearing';

const assets = { equipment: equipmentKind };
export type HoldInput = SimulationInput<typeof assets, typeof holdSetup>;
export type HoldMetric = keyof typeof holdMetrics;

/** `IK_HandLeft`, `IK_HandRight`, `IK_ADS`, and the same with `_FP`. */
export type HandTransforms = Readonly<Record<string, Transform>>;

export interface SlotChange {
  readonly t: number;
  /** Null for the scenario's own item, and empty for the fallback. */
  readonly asset: string | null;
  readonly steps: readonly SwitchStep[];
  readonly hands: HandTransforms;
}

export interface HoldTrace {
  readonly hands: HandTransforms;
  readonly thirdPerson: Grip;
  readonly firstPerson: Grip;
  /** The scenario's own item at t = 0, and then its switches. */
  readonly switches: readonly SlotChange[];
}

export const stanceOf = ({ aiming, draw }: HoldInput['setup']): Stance =>
  aiming ? { aim: 1, draw } : { aim: 0, draw: 0 };

/** The hand that holds the item is already where it should be, so its own target is the identity. So is all of Unequip's. */
export function handTransforms(equipment: Equipment, stance: Stance): HandTransforms {
  const entries = VIEWS.flatMap((view) => {
    const grip = gripOf(equipment, view, stance);
    const holder = grip.item?.holder ?? aimingHand(equipment);
    const from = (side: Side, target: Pose | null | undefined): Transform =>
      target ? transformOf(relativeTo(grip[side].hand, target), 0.001) : IDENTITY;
    const support = (side: Side): Transform => from(holder, side === holder ? null : grip.item?.grip);
    const named = {
      IK_HandLeft: support('left'),
      IK_HandRight: support('right'),
      IK_ADS: from(aimingHand(equipment), grip.item?.sight),
    };
    return Object.entries(named).map(([name, transform]) => [view === 'FP' ? `${name}_FP` : name, transform]);
  });
  return Object.fromEntries(entries);
}

/** From the support hand to the grip. Null where there is none to reach for. */
export function shortfallOf(equipment: Equipment, grip: Grip): number | null {
  const { item } = grip;
  return item?.grip
    ? roundTo(distance(grip[otherSide(item.holder ?? aimingHand(equipment))].hand.position, item.grip.position), 1e-6)
    : null;
}

const STANCES: readonly Stance[] = [
  { aim: 0, draw: 0 },
  { aim: 1, draw: 0 },
  { aim: 1, draw: 1 },
];

function worstShortfall(equipment: Equipment, view: HoldView): number | null {
  if (view === 'FP' && equipment.OverlayPoseFP === NONE) return null;
  const gaps = STANCES.flatMap((stance) => shortfallOf(equipment, gripOf(equipment, view, stance)) ?? []);
  return gaps.length > 0 ? Math.max(...gaps) : null;
}

/** By the name of an item, the first switch to it. */
const firstSwitches = memoize(
  (switches: HoldInput['setup']['switches']) =>
    new Map(switches.map(({ asset }, index) => [asset, index] as const).reverse()),
);

export function itemOf(input: HoldInput, asset: string | null): Equipment | undefined {
  if (asset === null) return input.assets.equipment;
  const index = firstSwitches(input.setup.switches).get(asset) ?? -1;
  return assetIn(input, setupSlot(equipmentKind, 'switches', index, 'asset'));
}

/** cm and degrees. A player does not see less. */
export const NOTICEABLE = { gap: 0.5, angle: 1 } as const;

function simulate(input: HoldInput): Simulation<HoldTrace, HoldMetric> {
  const { equipment } = input.assets;
  const stance = stanceOf(input.setup);
  const shortfalls = VIEWS.map((view) => ({ view, gap: worstShortfall(equipment, view) }));
  const gaps = shortfalls.flatMap(({ gap }) => gap ?? []);
  const aimed = gripOf(equipment, 'FP', { aim: 1, draw: 1 }).item;
  const sightError = aimed?.sight
    ? roundTo(Math.hypot(aimed.sight.position[1] - EYE[1], aimed.sight.position[2] - EYE[2]), 1e-6)
    : null;
  const barrel = barrelOf(equipment);
  const boreError =
    aimed?.sight && barrel
      ? roundTo(degrees(Math.acos(clamp(rotate(aimed.pose.rotation, barrel)[0], -1, 1))), 1e-4)
      : null;

  const changes = [{ t: 0, asset: null }, ...input.setup.switches.toSorted((a, b) => a.t - b.t)];
  const handsOf = memoize((item: Equipment) => handTransforms(item, stance));
  const switches = changes.map(({ t, asset }, index) => {
    const before = changes[index - 1];
    const item = itemOf(input, asset);
    return {
      t,
      asset,
      steps: switchSteps((before && itemOf(input, before.asset)) ?? UNEQUIP, item),
      hands: handsOf(item ?? UNEQUIP),
    };
  });

  const offSight = sightOffset(equipment);
  const [lookingPast, offEye, offBore] = [offSight ?? 0, sightError ?? 0, boreError ?? 0];
  const warnings = warningsFrom<keyof Equipment>([
    ...shortfalls.map(
      ({ view, gap }) =>
        [
          (gap ?? 0) > NOTICEABLE.gap,
          'HandIKSocket',
          `In ${view === 'TP' ? 'third' : 'first'} person the support hand ends up to ${formatFixed(gap ?? 0, 1)} cm from the grip. Bring the socket or the item nearer.`,
        ] as const,
    ),
    [
      lookingPast > NOTICEABLE.gap,
      'ADSSocket',
      `It is ${formatFixed(lookingPast, 1)} cm off the ${equipment.Model} shape’s own sight, so aiming looks past that. Move it there, or drop the item’s own mesh on the window.`,
    ],
    [
      Boolean(aimed?.sight) && needsBarrel(equipment),
      'MeshBarrel',
      'The mesh does not plainly point along +X, so Barrel off aim is not known. Choose the way that it points.',
    ],
    [
      offEye > NOTICEABLE.gap,
      'ADSSocket',
      `When aiming, the sight stays ${formatFixed(offEye, 1)} cm off the line of the eye.`,
    ],
    [
      offEye <= NOTICEABLE.gap && offBore > NOTICEABLE.angle,
      'ADSSocket',
      `When aiming, the item points ${formatFixed(offBore, 1)}° off the crosshair. Turn this socket along the barrel.`,
    ],
  ]);

  return {
    trace: {
      hands: handTransforms(equipment, stance),
      thirdPerson: gripOf(equipment, 'TP', stance),
      firstPerson: gripOf(equipment, 'FP', stance),
      switches,
    },
    metrics: {
      supportHandShortfall: gaps.length > 0 ? Math.max(...gaps) : null,
      sightError,
      boreError,
      sightOffset: offSight,
      shortfallTP: shortfalls[0]?.gap ?? null,
      shortfallFP: shortfalls[1]?.gap ?? null,
    },
    findings: findingsAbout(equipmentKind.id, warnings),
  };
}

export const holdScenario: ScenarioType<typeof assets, typeof holdSetup, HoldTrace, HoldMetric> = {
  id: 'hold',
  label: 'Hold',
  assets,
  setup: holdSetup,
  metrics: holdMetrics,
  simulate,
};
