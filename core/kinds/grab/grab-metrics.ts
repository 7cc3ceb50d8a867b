import type { Metric } from '../kind';

export const grabMetrics = {
  handLag: {
    label: 'Hand lag',
    unit: 'cm',
    small: true,
    help: 'The widest gap between the aim and the hand, read before the hand’s step. It is weight alone: contact and swing play no part. For an Axis object it runs along the rail or swing, and mass does not change it.',
  },
  contactLag: {
    label: 'Bump or swing lag',
    unit: 'cm',
    small: true,
    help: 'The widest gap between the hand and the grab point: the object is blocked, swings, stands up, sags or is kept on its axis.',
  },
  maxLag: {
    label: 'Total lag',
    unit: 'cm',
    small: true,
    help: 'The widest gap between the aim and the grab point, from weight, contact and swing together. It is read after the hand’s step, so it can be less than Hand lag.',
  },
  settleTime: {
    label: 'Settles in',
    unit: 's',
    help: 'The time from the aim’s last move until the grab point is within 1 cm of where it ends.',
  },
  overshoot: {
    label: 'Overshoot',
    unit: 'cm',
    small: true,
    help: 'How far the object swings past the place where it comes to rest.',
  },
  sag: { label: 'Sag', unit: 'cm', small: true, help: 'How far below the aim the grab point comes to rest.' },
  dropTime: {
    label: 'Drops at',
    unit: 's',
    isDeadline: true,
    help: 'When the object falls out of the hand, because it has passed Break Distance.',
  },
  breakMargin: {
    label: 'Stays in the hand',
    unit: 'cm',
    isMargin: true,
    help: 'How near it comes to Break Distance. Below 0 it drops, and this is how far past that it would go.',
  },
  dropDistance: {
    label: 'Distance to drop',
    unit: 'cm',
    help: 'How far the object has come from where it was grabbed when it drops.',
  },
  handBackTime: { label: 'Back with server at', unit: 's', help: 'When the server takes the object back.' },
  observerLag: {
    label: 'Observer’s lag',
    unit: 'cm',
    help: 'The furthest that an observer’s copy is from the carrier’s.',
  },
  observerStarved: {
    label: 'Frozen for observer',
    unit: 's',
    help: 'How long in all an observer’s copy stands still because no packet has arrived.',
  },
  serverMargin: {
    label: 'Grab range to spare',
    unit: 'cm',
    help: 'How much further off the grab could have been, and still be accepted by the server.',
  },
} as const satisfies Record<string, Metric>;

export type GrabMetric = keyof typeof grabMetrics;
