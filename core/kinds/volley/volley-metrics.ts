import type { Metric } from '../kind';

export const volleyMetrics = {
  shotCount: { label: 'Shots', unit: '', help: 'In all of the volleys.' },
  hitCount: { label: 'Hits', unit: '', help: 'Every hit on a dummy, pierces and repeats included.' },
  targetsHit: { label: 'Dummies hit', unit: '', help: 'How many dummies were hit at least once.' },
  firstHitTime: { label: 'First hit', unit: 's', help: 'From the first volley to the first hit.' },
  spreadAngle: { label: 'Spread', unit: '°', help: 'The arc of a fan or a ring, or the whole angle of a cone.' },
  spreadWidth: { label: 'Width', unit: 'cm', help: 'Between the outermost of the parallel shots.' },
  flightTime: { label: 'Flight time', unit: 's', help: 'Of the shot that lasts longest.' },
  reach: { label: 'Reach', unit: 'cm', help: 'The furthest that a shot ends from the origin.' },
  clientSkip: {
    label: 'Unseen',
    unit: 'cm',
    help: 'How far from its muzzle a shot first appears on a client, at most.',
  },
  clientOvershoot: {
    label: 'Overshoot',
    unit: 'cm',
    help: 'How far from its real end a shot vanishes on a client, at most.',
  },
  poolPrewarm: { label: 'Pool prewarm', unit: '', help: 'Instances that steady fire ties up in this scenario.' },
  poolCapacity: {
    label: 'Pool capacity',
    unit: '',
    help: 'Instances that steady fire ties up when every shot misses.',
  },
} as const satisfies Record<string, Metric>;

export type VolleyMetric = keyof typeof volleyMetrics;

export const hitsMetric = (dummy: number): string => `dummy${dummy + 1}Hits`;
