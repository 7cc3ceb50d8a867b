import { link } from '../../fields/common';
import type { Conditions, Field, FieldSet, ValuesOf } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import { formatNumber } from '../../fields/format';
import type { AssetKind } from '../kind';
import { gunFields } from './gun-fields';
import { type Projectile, projectileFields, projectileKind } from './projectile';
import { damageByRangeCurve } from './shot-damage';
import { volleyKind } from './volley';
import { volleyFields } from './volley-fields';

// A weapon is one flat asset: a gun's fields, a volley's and a projectile's.

/** The same fields, shown only while these conditions hold too. The cast holds because no field's type changes. */
const shownWhile = <Fields extends FieldSet>(conditions: Conditions, fields: Fields, more?: Partial<Field>): Fields =>
  Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      key,
      { ...field, ...more, visibleWhen: { ...conditions, ...field.visibleWhen } },
    ]),
  ) as unknown as Fields;

const { Count, SpawnDistance, ...pattern } = volleyFields;
const {
  Speed,
  MaxRange,
  MaxPierces,
  DamagePerHit,
  DamageByRange,
  SplashDamage,
  SplashInnerRadius,
  SplashOuterRadius,
  SplashMinimumDamage,
  SplashFalloff,
  DamageFrom,
  ProjectileGravityScale,
  ...flying
} = projectileFields;
const { HeadshotMultiplier, ShieldMultiplier, ...firing } = gunFields;

const DAMAGE = { group: 'Damage', tuned: true } as const;
const FLIGHT = { group: 'Flight', tuned: undefined } as const;
const IN_FLIGHT = { Speed: 'some' } as const;

export const weaponFields = {
  DamagePerHit: {
    ...DamagePerHit,
    ...DAMAGE,
    help: 'What each hit takes from a dummy, before range, headshots and shields.',
    previewOnly: undefined,
    isImported: undefined,
  },
  DamageByRange: { ...DamageByRange, ...DAMAGE },
  HeadshotMultiplier,
  ...shownWhile({}, { SplashDamage, SplashInnerRadius, SplashOuterRadius }, DAMAGE),
  ...shownWhile({}, { SplashMinimumDamage, SplashFalloff }, { group: DAMAGE.group }),
  ShieldMultiplier,
  MaxPierces: { ...MaxPierces, group: DAMAGE.group, tuned: undefined, default: 0, origin: 'assumed' },

  ...firing,

  Count: {
    ...Count,
    help: 'How many shots one volley fires, such as a shotgun’s pellets. A single shot flies down the aim.',
    default: 1,
  },
  ...shownWhile(
    { Count: 'several' },
    {
      ...pattern,
      Pattern: { ...pattern.Pattern, default: 'RandomCone' },
      bConstrainToAimPlane: { ...pattern.bConstrainToAimPlane, default: false, origin: 'assumed' },
    },
  ),
  SpawnDistance: { ...SpawnDistance, tuned: undefined },

  Speed: {
    ...Speed,
    help: 'How fast its shots fly. With 0 they are instant (hitscan): rays with no radius, which end at Max Range or the first wall.',
    default: 0,
    sentinel: { value: 0, label: 'Hitscan' },
  },
  ...shownWhile(IN_FLIGHT, { ProjectileGravityScale }),
  MaxRange: { ...MaxRange, group: FLIGHT.group, slider: [0, 20_000], step: 100 },
  ...shownWhile(IN_FLIGHT, { ...flying, DamageFrom: { ...DamageFrom, previewOnly: undefined } }, FLIGHT),
} as const satisfies FieldSet;

export type Weapon = ValuesOf<typeof weaponFields>;

export const isHitscan = ({ Speed }: Pick<Weapon, 'Speed'>): boolean => Speed === 0;

/** What a ray makes of the fields of flight, which keep their values in the asset. */
const RAY = {
  SweepRadius: 0,
  CollisionRadius: 0,
  ProjectileGravityScale: 0,
  HomingAccelerationMagnitude: 0,
  LaunchPitch: 0,
  LinearDrag: 0,
  QuadraticDrag: 0,
  MaxSpeed: 0,
  MaxLifetime: projectileFields.MaxLifetime.default,
  LifetimeOverride: 0,
  bShouldBounce: false,
  bStopOnWorldBlock: true,
  DedupPolicy: 'OncePerWindow',
  DamageFrom: 'OnImpact',
} as const satisfies Partial<Projectile>;

export const projectileOf = (weapon: Weapon): Projectile => (isHitscan(weapon) ? { ...weapon, ...RAY } : weapon);

function check(weapon: Weapon): Finding[] {
  const { FireRate, MagazineSize, BurstCount, BurstDelay } = weapon;
  const ofFlight = projectileKind.check(projectileOf(weapon));
  return [
    ...volleyKind.check(weapon),
    ...ofFlight.filter(({ path }) => !isHitscan(weapon) || path[0] !== 'MaxRange'),
    ...warningsFrom<keyof Weapon>([
      [
        MagazineSize > 0 && BurstCount > MagazineSize,
        'BurstCount',
        `The magazine holds only ${MagazineSize}, so a reload cuts every burst short. Lower Burst Count, or raise Magazine Size.`,
      ],
      [
        BurstDelay > 0 && BurstDelay < 1 / FireRate,
        'BurstDelay',
        `Fire Rate already leaves ${formatNumber(1 / FireRate)} s between volleys, so this shorter delay does nothing. Raise it, or set 0.`,
      ],
    ]),
  ];
}

const RIFLE = {
  DamagePerHit: 24,
  DamageByRange: [
    [2000, 1],
    [4000, 0.7],
  ],
  HeadshotMultiplier: 1.5,
  FireRate: 10,
  MagazineSize: 30,
  ReloadTime: 2,
  Spread: 0.5,
  MaxRange: 10_000,
};

export const weaponKind: AssetKind<typeof weaponFields> = {
  id: 'weapon',
  label: 'Weapon',
  plural: 'Weapons',
  fields: weaponFields,
  links: {
    DataAsset: link('Data Asset', 'The asset or Blueprint that holds the fields whose properties the project names.'),
    ...projectileKind.links,
    ...volleyKind.links,
  },
  startingValues: RIFLE,
  curve: damageByRangeCurve,
  check,
};
