import { LIMITS } from '../../base/limits';
import { TIME } from '../../fields/common';
import { defaultsOf, type FieldSet, type ValuesOf } from '../../fields/field';
import { SHIELD_MULTIPLIER } from '../enemy';

const FIRING = { type: 'number', group: 'Firing', origin: 'assumed' } as const;
const VOLLEYS = { ...FIRING, unit: '', integer: true, step: 1 } as const;

/** What a weapon has beyond a volley and a projectile. */
export const gunFields = {
  FireRate: {
    ...FIRING,
    label: 'Fire Rate',
    help: 'Volleys a second while the trigger is held. You can type it as “600 rpm”.',
    default: 10,
    unit: '/s',
    alsoIn: 'rpm',
    limit: [0.01, 1000],
    slider: [0.5, 20],
    step: 0.1,
    tuned: true,
  },
  MagazineSize: {
    ...VOLLEYS,
    label: 'Magazine Size',
    help: 'The volleys that it fires before it must reload.',
    default: 0,
    limit: [0, 1_000_000],
    slider: [0, 100],
    sentinel: { value: 0, label: 'Endless' },
    tuned: true,
  },
  ReloadTime: {
    ...FIRING,
    ...TIME,
    label: 'Reload Time',
    help: 'The pause after the volley that empties the magazine. It replaces the usual pause, unless that is longer.',
    default: 0,
    slider: [0, 6],
    step: 0.05,
    visibleWhen: { MagazineSize: 'some' },
    tuned: true,
  },
  Spread: {
    ...FIRING,
    label: 'Spread',
    help: 'Each volley’s aim falls evenly within a cone of this half angle.',
    default: 0,
    unit: '°',
    limit: [0, 180],
    slider: [0, 10],
    step: 0.05,
    tuned: true,
  },
  BurstCount: {
    ...VOLLEYS,
    label: 'Burst Count',
    help: 'The volleys that one pull of the trigger fires. A new magazine starts a new burst.',
    default: 1,
    limit: [1, LIMITS.count],
    slider: [1, 8],
    tuned: true,
  },
  BurstDelay: {
    ...FIRING,
    ...TIME,
    label: 'Burst Delay',
    help: 'The pause after a burst’s last volley. It replaces the usual pause, unless that is longer.',
    default: 0,
    slider: [0, 1.5],
    step: 0.01,
    visibleWhenAny: { BurstCount: 'several', BurstDelay: 'some' },
    tuned: true,
  },
  HeadshotMultiplier: {
    type: 'number',
    label: 'Headshot Multiplier',
    help: 'Scales the damage of a headshot. The scenario’s Headshot Share says how many hits are headshots.',
    group: 'Damage',
    default: 1,
    origin: 'assumed',
    unit: '×',
    limit: [0, 1000],
    slider: [1, 4],
    step: 0.05,
    tuned: true,
  },
  ShieldMultiplier: { ...SHIELD_MULTIPLIER, optIn: undefined },
} as const satisfies FieldSet;

export type Gun = ValuesOf<typeof gunFields>;

export const PLAIN_GUN = defaultsOf(gunFields) as Gun;
