import { LIMITS } from '../../base/limits';
import type { Falloff } from '../../damage/falloff';
import type { FieldSet, ValuesOf } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import { curveAt } from '../../math/curve';
import type { AssetKind } from '../kind';

const OPTION = { group: 'Hits', origin: 'assumed', optIn: true } as const;
const SPLASH = { ...OPTION, type: 'number', default: 0, visibleWhen: { SplashDamage: 'some' } } as const;
const HP = { unit: 'hp', limit: [0, 1_000_000_000], slider: [0, 200], step: 1 } as const;
const RADIUS = { ...SPLASH, unit: 'cm', limit: [0, LIMITS.coordinate], slider: [0, 1000], step: 5 } as const;

export const shotDamageFields = {
  DamagePerHit: {
    ...HP,
    type: 'number',
    label: 'Damage Per Hit',
    help: 'What each hit takes from a dummy. The game keeps this in a gameplay effect, so it is not exported.',
    group: 'Hits',
    default: 10,
    neutral: 0,
    origin: 'assumed',
    previewOnly: true,
    isImported: true,
    tuned: true,
  },
  DamageByRange: {
    ...OPTION,
    type: 'curve',
    label: 'Damage By Range',
    help: 'Multiplies Damage Per Hit by the straight distance from the origin to the hit. With no keys, range changes nothing.',
    default: [],
    x: { label: 'Range', unit: 'cm', limit: [0, LIMITS.coordinate], slider: [0, 5000], step: 50 },
    y: { label: 'Multiplier', unit: '×', limit: [0, 1000], slider: [0, 1], step: 0.01 },
  },
  SplashDamage: {
    ...SPLASH,
    ...HP,
    visibleWhen: undefined,
    label: 'Splash Damage',
    help: 'The shot explodes where the level or its last dummy stops it. A dummy that is hit takes the hit and the splash.',
    sentinel: { value: 0, label: 'None' },
  },
  SplashInnerRadius: {
    ...RADIUS,
    label: 'Splash Inner Radius',
    help: 'A dummy whose centre is this near takes all of Splash Damage.',
  },
  SplashOuterRadius: { ...RADIUS, label: 'Splash Outer Radius', help: 'From this far on, the splash does nothing.' },
  SplashMinimumDamage: {
    ...SPLASH,
    ...HP,
    label: 'Splash Minimum Damage',
    help: 'What the splash does just inside its outer radius.',
  },
  SplashFalloff: {
    ...SPLASH,
    label: 'Splash Falloff',
    help: 'How the splash drops between its radii: 1 is a straight line, more drops sooner, and 0 does not drop.',
    default: 1,
    unit: '',
    limit: [0, 100],
    slider: [0, 4],
    step: 0.05,
  },
} as const satisfies FieldSet;

export type ShotDamage = ValuesOf<typeof shotDamageFields>;

/** The multiple of Damage Per Hit at this many cm. A cubic stretch may dip below its keys, but a hit never heals. */
export const rangeMultiplier = ({ DamageByRange }: ShotDamage, range: number): number =>
  Math.max(0, curveAt(DamageByRange, range) ?? 1);

/** What one hit to the body deals at this many cm. */
export const hitDamage = (shot: ShotDamage, range: number): number => shot.DamagePerHit * rangeMultiplier(shot, range);

/** Null where the shot does not explode. */
export const splashOf = (shot: ShotDamage): Falloff | null =>
  shot.SplashDamage > 0
    ? {
        damage: shot.SplashDamage,
        inner: shot.SplashInnerRadius,
        outer: shot.SplashOuterRadius,
        minimum: shot.SplashMinimumDamage,
        exponent: shot.SplashFalloff,
      }
    : null;

const DRAWN_POINTS = 100;

export const damageByRangeCurve: NonNullable<AssetKind<typeof shotDamageFields>['curve']> = (shot) => {
  const reach = Math.max(shotDamageFields.DamageByRange.x.slider[1], 1.25 * (shot.DamageByRange.at(-1)?.[0] ?? 0));
  const even = Array.from({ length: DRAWN_POINTS + 1 }, (_, step) => (reach * step) / DRAWN_POINTS);
  const ranges = [...new Set([...even, ...shot.DamageByRange.map(([range]) => range)])].sort((a, b) => a - b);
  return { title: 'Damage by range', units: ['cm', 'hp'], points: ranges.map((at) => [at, hitDamage(shot, at)]) };
};

export function checkSplash(shot: ShotDamage): Finding[] {
  const { SplashDamage, SplashInnerRadius: inner, SplashOuterRadius: outer, SplashMinimumDamage } = shot;
  if (SplashDamage === 0) return [];
  return warningsFrom<keyof ShotDamage>([
    [outer === 0, 'SplashOuterRadius', 'At 0, the splash reaches nobody. Set how far it reaches.'],
    [
      outer > 0 && inner > outer,
      'SplashInnerRadius',
      'It is past Splash Outer Radius, so the splash does full damage out to that, and then none. Lower it.',
    ],
    [
      SplashMinimumDamage > SplashDamage,
      'SplashMinimumDamage',
      'It is above Splash Damage, so the splash hurts more from further away. Lower it.',
    ],
  ]);
}
