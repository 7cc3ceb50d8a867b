import { LIMITS } from '../base/limits';
import { memoize } from '../base/memoize';
import { isLethal } from '../damage/kills';
import { lossBehind } from '../damage/taken';
import { type AssetField, defaultsOf, type FieldSet, type NumberField, type ValuesOf } from '../fields/field';
import { warningsFrom } from '../fields/finding';
import { type Capsule, CHARACTER, type Dummy, groundBelow, HEALTH } from '../level/character';
import { dummyAt, type MovingDummy } from '../level/dummies';
import { type Level, worldOf } from '../level/level';
import { timeToWall } from '../level/running';
import { clamp, tidy } from '../math/scalar';
import { addScaled, mapVector, type Vector, ZERO } from '../math/vector';
import type { PropList } from './capabilities';
import type { AssetKind, SimulationInput } from './kind';
import { assetIn, setupSlot } from './slots';

// The game keeps health and damage in gameplay effects, so an enemy only describes the preview.

const PREVIEW = { type: 'number', origin: 'assumed', previewOnly: true, isImported: true, tuned: true } as const;
const SIZE = { ...PREVIEW, group: 'Size and speed', origin: 'engine', unit: 'cm', limit: [1, 5000], step: 1 } as const;
const MULTIPLIER = {
  ...PREVIEW,
  group: 'Health',
  default: 1,
  unit: '×',
  limit: [0, 1000],
  slider: [0, 3],
  step: 0.05,
} as const;

const enemyFields = {
  Health: {
    ...HEALTH,
    ...PREVIEW,
    label: 'Health',
    help: 'This much damage kills it.',
    group: 'Health',
    slider: [1, 1000],
    step: 5,
  },
  Shield: {
    ...HEALTH,
    ...PREVIEW,
    label: 'Shield',
    help: 'It is spent before Health. A weapon’s or a grenade’s Shield Multiplier scales what it loses.',
    group: 'Health',
    default: 0,
    limit: [0, HEALTH.limit[1]],
    slider: [0, 1000],
    step: 5,
  },
  BlastMultiplier: { ...MULTIPLIER, label: 'Blast Multiplier', help: 'Scales the damage that it takes from a blast.' },
  ShotMultiplier: { ...MULTIPLIER, label: 'Shot Multiplier', help: 'Scales the damage that it takes from a shot.' },
  CapsuleRadius: {
    ...SIZE,
    label: 'Capsule Radius',
    help: 'Half of its width, for hits, sticking and falloff.',
    default: CHARACTER.radius,
    slider: [10, 150],
  },
  CapsuleHalfHeight: {
    ...SIZE,
    label: 'Capsule Half Height',
    help: 'From its centre to the top of its head.',
    default: CHARACTER.halfHeight,
    slider: [20, 250],
  },
  RunSpeed: {
    ...SIZE,
    label: 'Run Speed',
    help: 'How fast it runs from a grenade.',
    default: 600,
    unit: 'cm/s',
    limit: [1, LIMITS.speed],
    slider: [100, 1200],
    step: 10,
  },
} as const satisfies FieldSet;

/** A field of whatever deals damage. */
export const SHIELD_MULTIPLIER = {
  type: 'number',
  label: 'Shield Multiplier',
  help: 'Scales what it does to an enemy’s shield. What the shield does not need goes on to health, unscaled.',
  group: 'Damage',
  default: 1,
  origin: 'assumed',
  optIn: true,
  unit: '×',
  limit: [0, 1000],
  slider: [0, 3],
  step: 0.05,
} as const satisfies NumberField;

export type Enemy = ValuesOf<typeof enemyFields>;

export const enemyKind: AssetKind<typeof enemyFields> = {
  id: 'enemy',
  label: 'Enemy',
  plural: 'Enemies',
  fields: enemyFields,
  previewOnly: true,
  check: ({ CapsuleRadius, CapsuleHalfHeight }) =>
    warningsFrom<keyof Enemy>([
      [
        CapsuleHalfHeight < CapsuleRadius,
        'CapsuleHalfHeight',
        'A capsule is at least as tall as it is wide, so this one is a ball. Raise it to Capsule Radius or more.',
      ],
    ]),
};

export const DEFAULT_ENEMY = defaultsOf(enemyFields) as Enemy;

export const capsuleOf = memoize(
  ({ CapsuleRadius: radius, CapsuleHalfHeight }: Enemy): Capsule => ({
    radius,
    halfHeight: Math.max(CapsuleHalfHeight, radius),
  }),
);

/** In a set-up, under the key `enemy`: the one that a scenario's kill figures are about. */
export const ENEMY_FIELD = {
  type: 'asset',
  kind: enemyKind.id,
  label: 'Enemy',
  group: 'Dummies',
  default: '',
  origin: 'assumed',
  tuned: true,
  canBeTried: true,
} as const satisfies Partial<AssetField>;

export const ENEMY_SLOT = setupSlot(enemyKind, 'enemy');

/** `Brute`, or `100 hp` where the scenario names no enemy. */
export const enemyName = ({ names }: Pick<SimulationInput, 'names'>, { Health }: Enemy): string =>
  names?.[ENEMY_SLOT.name] ?? `${Health} hp`;

/** A dummy with what its type gives it. */
export interface PlacedDummy extends MovingDummy {
  readonly enemy: Enemy;
  readonly health: number;
  /** What it has lost so far: its shield first, and then its health. */
  readonly damage: number;
}

/** An unhurt character that stands still. */
export const plainDummyAt = (position: Vector, enemy = DEFAULT_ENEMY): PlacedDummy => ({
  position,
  velocity: ZERO,
  stopsAt: Infinity,
  capsule: capsuleOf(enemy),
  isDown: false,
  enemy,
  health: enemy.Health,
  damage: 0,
});

/** What it has left once it has lost this much. */
export const leftOf = ({ enemy: { Shield }, health }: PlacedDummy, lost: number) => ({
  shield: tidy(Math.max(0, Shield - lost)),
  health: tidy(clamp(Shield + health - lost, 0, health)),
});

/** What its shield and health lose to this much damage taken. */
export const lossOf = (dummy: PlacedDummy, damage: number, shieldMultiplier: number): number =>
  lossBehind(dummy.enemy.Shield - dummy.damage, damage, shieldMultiplier);

export const isKilledBy = (dummy: PlacedDummy, damage: number, shieldMultiplier: number): boolean =>
  isLethal(dummy.damage + lossOf(dummy, damage, shieldMultiplier), dummy.enemy.Shield + dummy.health);

/** One that is killed falls where it then is. */
export function afterHit(dummy: PlacedDummy, t: number, damage: number, shieldMultiplier = 1): PlacedDummy {
  const hurt = { ...dummy, damage: dummy.damage + lossOf(dummy, damage, shieldMultiplier) };
  return isKilledBy(dummy, damage, shieldMultiplier)
    ? { ...hurt, position: dummyAt(dummy, t), velocity: ZERO, isDown: true }
    : hurt;
}

/** A bulk run changes only the aim, so each runner's way is swept once. */
const placeIn = memoize((level: Level) =>
  memoize((enemy: Enemy) =>
    memoize(({ position, velocity, health, damageTaken: damage }: Dummy): PlacedDummy => {
      const standing = { ...plainDummyAt(position, enemy), velocity, health: health || enemy.Health, damage };
      const isDown = isKilledBy(standing, 0, 1);
      const stopsAt = isDown ? 0 : timeToWall(worldOf(level), position, velocity, standing.capsule);
      return { ...standing, stopsAt, isDown };
    }),
  ),
);

export const dummiesOf = (input: {
  readonly assets: Readonly<Record<string, object>>;
  readonly setup: { readonly dummies: readonly Dummy[] };
  readonly level: Level;
}): PlacedDummy[] =>
  input.setup.dummies.map((dummy, index) => {
    const enemy = dummy.enemy && assetIn(input, setupSlot(enemyKind, 'dummies', index, 'enemy'));
    return placeIn(input.level)(enemy || DEFAULT_ENEMY)(dummy);
  });

/** cm between dummies that are put down together. */
const GAP = 60;

/** The casts hold because only enemies are given. */
export const DUMMY_PROPS: PropList = {
  kind: enemyKind.id,
  list: 'dummies',
  layOut(level, assets, spot, along) {
    let edge: number | undefined;
    return assets.map(({ name, values }) => {
      const { radius, halfHeight } = capsuleOf(values as Enemy);
      const offset = edge === undefined ? 0 : edge + GAP + radius;
      edge = offset + radius;
      const [x, y, z] = addScaled(spot, along, offset);
      const ground = groundBelow(worldOf(level), [x, y, z + GAP]) ?? z;
      return { enemy: name, position: mapVector([x, y, ground + halfHeight], Math.round) };
    });
  },
  /** Its feet stay where they are. A health that is only the default character's gives way to its type's. */
  refit(item, from = DEFAULT_ENEMY, to = DEFAULT_ENEMY) {
    const { position, health } = item as Dummy;
    const rise = capsuleOf(to as Enemy).halfHeight - capsuleOf(from as Enemy).halfHeight;
    return {
      ...(rise !== 0 && { position: [position[0], position[1], tidy(position[2] + rise)] }),
      ...(from === DEFAULT_ENEMY && health === DEFAULT_ENEMY.Health && { health: undefined }),
    };
  },
};
