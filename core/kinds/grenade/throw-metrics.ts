import { damageMetric } from '../../level/dummies';
import { damageTo } from '../dummy-metrics';
import type { Metric } from '../kind';
import type { ThrowSetup } from './throw-setup';
import { zoneNames } from './zones';

const flightMetrics = {
  firstContactTime: {
    label: 'Air time',
    unit: 's',
    help: 'The time from the release until the grenade first touches anything.',
  },
  firstContactDistance: {
    label: 'First contact',
    unit: 'cm',
    help: 'How far the grenade flies before it first touches anything, measured along the ground.',
  },
  detonationDistance: {
    label: 'Blast distance',
    unit: 'cm',
    help: 'How far from the thrower’s hand the grenade explodes, measured along the ground.',
  },
  detonationHeight: { label: 'Blast height', unit: 'cm', help: 'How high above Z = 0 the grenade explodes.' },
  detonationTime: {
    label: 'Blast time',
    unit: 's',
    help: 'The time from the release to the blast. None for a dud, as are the other figures of the blast.',
  },
  apexHeight: { label: 'Apex', unit: 'cm', help: 'How high above Z = 0 the grenade gets.' },
} as const satisfies Record<string, Metric>;

const blastMetrics = {
  killRadius: {
    label: 'Kill radius',
    unit: 'cm',
    help: 'How far from the blast the enemy dies. None if one blast cannot kill it.',
  },
  hitsToKill: {
    label: 'Hits to kill',
    unit: '',
    help: 'How many blasts at full damage kill the enemy. None if they do no damage.',
  },
  selfDamage: { label: 'Self damage', unit: 'hp', help: 'The damage that the thrower takes if they stand still.' },
  pressToDetonation: {
    label: 'Press to blast',
    unit: 's',
    help: 'The time from the button press to the blast.',
  },
  restTime: { label: 'Comes to rest at', unit: 's', help: 'The time from the release until the grenade stops moving.' },
  bounceSounds: { label: 'Bounce sounds', unit: '', help: 'How many contacts are heard.' },
  noEscapeRadius: {
    label: 'Kills a runner within',
    unit: 'cm',
    help: 'A dummy that starts this near the blast, along the ground, dies even if it runs.',
  },
  noEscapeHurtRadius: {
    label: 'Hurts a runner within',
    unit: 'cm',
    help: 'A dummy that starts this near the blast, along the ground, is hurt even if it runs.',
  },
  escapeMargin: {
    label: 'Time left to escape',
    unit: 's',
    isDeadline: true,
    help: 'A dummy runs from the spot of the blast. This is the time that it has left once it is past the outer radius. Below 0, it cannot escape. None if the blast hurts nobody.',
  },
} as const satisfies Record<string, Metric>;

// As one literal, this would share V8's hidden class with a throw's figures, whose code is then compiled again and again.
export const throwMetrics = Object.assign({}, flightMetrics, blastMetrics);

export type ThrowMetric = keyof typeof throwMetrics;

// Zones count from 1, as they do in the editor.

export const zoneMetric = (zone: number): string => `zone${zone + 1}Depth`;

export const moreThrowMetrics = ({ dummies, zones }: ThrowSetup): Record<string, Metric> =>
  Object.fromEntries([
    ...dummies.map((dummy, index) => [
      damageMetric(index),
      damageTo(dummy, index, 'The damage to this dummy of the blast, and of any fire until it dies.'),
    ]),
    ...zoneNames(zones).map((name, index) => {
      const [wanted, wrong] = zones[index]?.stayOut ? ['outside', 'inside'] : ['inside', 'outside'];
      return [
        zoneMetric(index),
        {
          label: `Explodes ${wanted} ${name}`,
          unit: 'cm',
          isMargin: true,
          help: `How far ${wanted} the zone the blast is. Below 0, it is ${wrong}.`,
          item: { list: 'zones', index, measures: 'depth' },
        },
      ];
    }),
  ]);
