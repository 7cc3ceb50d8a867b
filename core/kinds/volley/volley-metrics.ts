import { type Dummy, dummyTitle } from '../../level/character';
import { damageMetric } from '../../level/dummies';
import { damageTo } from '../dummy-metrics';
import type { Metric } from '../kind';

/** Of one volley on a lone, still enemy at Dummy Range. */
export const killMetrics = {
  timeToKill: {
    label: 'Time to kill',
    unit: 's',
    help: 'The mean time from the first volley to the one that kills the enemy at Dummy Range. Flight time is left out.',
  },
  volleysToKill: {
    label: 'Volleys to kill',
    unit: '',
    help: 'The mean number of volleys that kill the enemy at Dummy Range. None if they cannot.',
  },
  hitsToKill: {
    label: 'Hits to kill',
    unit: '',
    help: 'How many shots must hit the enemy at Dummy Range to kill it, with no lucky headshot.',
  },
  meanHits: { label: 'Mean hits', unit: '', help: 'How often one volley hits the enemy at Dummy Range, on average.' },
  meanDamage: {
    label: 'Mean damage',
    unit: 'hp',
    help: 'What one volley does to the enemy at Dummy Range, on average.',
  },
  oneShotChance: {
    label: 'One-shot chance',
    unit: '',
    isShare: true,
    help: 'The share of volleys that kill the enemy at Dummy Range by themselves.',
  },
} as const satisfies Record<string, Metric>;

export type KillMetric = keyof typeof killMetrics;

export const weaponKillMetrics = {
  ...killMetrics,
  sustainedDps: {
    label: 'Sustained DPS',
    unit: '',
    help: 'Damage a second at Dummy Range, over a whole magazine and its reload. A shield plays no part.',
  },
} as const satisfies Record<string, Metric>;

export const volleyMetrics = {
  shotCount: { label: 'Shots', unit: '', help: 'How many shots all of the volleys fire together.' },
  hitCount: { label: 'Hits', unit: '', help: 'Every hit on a dummy, pierces and repeats included.' },
  targetsHit: { label: 'Dummies hit', unit: '', help: 'How many dummies were hit at least once.' },
  firstHitTime: { label: 'First hit', unit: 's', help: 'The time from the first volley to the first hit on a dummy.' },
  spreadAngle: { label: 'Spread', unit: '°', help: 'The arc of a fan or a ring, or the whole angle of a cone.' },
  spreadWidth: { label: 'Width', unit: 'cm', help: 'The distance between the two outermost parallel shots.' },
  flightTime: { label: 'Flight time', unit: 's', help: 'How long the longest-lived shot is in the air.' },
  reach: { label: 'Reach', unit: 'cm', help: 'The furthest that a shot ends from the origin.' },
  clientSkip: {
    label: 'Unseen by client',
    unit: 'cm',
    help: 'How far from its muzzle a shot first appears on a client, at most.',
  },
  clientOvershoot: {
    label: 'Client overshoot',
    unit: 'cm',
    help: 'How far from its real end a shot vanishes on a client, at most.',
  },
  poolPrewarm: {
    label: 'Pool prewarm',
    unit: '',
    help: 'How many projectiles the pool should make in advance, for steady fire in this scenario.',
  },
  poolCapacity: {
    label: 'Pool capacity',
    unit: '',
    help: 'How many projectiles the pool must hold for steady fire when every shot misses.',
  },
  ...killMetrics,
} as const satisfies Record<string, Metric>;

export type VolleyMetric = keyof typeof volleyMetrics;

export const weaponMetrics = { ...volleyMetrics, ...weaponKillMetrics };

export const hitsMetric = (dummy: number): string => `dummy${dummy + 1}Hits`;

export const dummyMetrics = (dummies: readonly Dummy[]): Record<string, Metric> =>
  Object.fromEntries(
    dummies.flatMap((dummy, index): [string, Metric][] => [
      [
        hitsMetric(index),
        {
          label: `${dummyTitle(dummy, index)} hits`,
          unit: '',
          help: 'How many times this dummy is hit.',
          item: { list: 'dummies', index, measures: 'hits' },
        },
      ],
      [
        damageMetric(index),
        damageTo(dummy, index, 'What this dummy’s shield and health lose to every hit and splash.'),
      ],
    ]),
  );
