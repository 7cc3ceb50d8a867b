import type { Metric } from '../kind';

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
} as const satisfies Record<string, Metric>;

export type VolleyMetric = keyof typeof volleyMetrics;

export const hitsMetric = (dummy: number): string => `dummy${dummy + 1}Hits`;
