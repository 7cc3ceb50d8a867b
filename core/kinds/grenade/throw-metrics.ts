import { dummyName } from '../../level/character';
import type { Metric } from '../kind';
import type { ThrowSetup } from './throw-setup';
import { zoneNames } from './zones';

export const throwMetrics = {
  firstContactTime: { label: 'Air time', unit: 's', help: 'From the release to the first touch.' },
  firstContactDistance: {
    label: 'First contact',
    unit: 'cm',
    help: 'Along the ground, from the spawn to the first touch.',
  },
  detonationDistance: { label: 'Blast', unit: 'cm', help: 'Along the ground, from the spawn to the blast.' },
  detonationHeight: { label: 'Blast height', unit: 'cm', help: 'The blast’s world Z.' },
  apexHeight: { label: 'Apex', unit: 'cm', help: 'The highest world Z of the flight.' },
  killRadius: { label: 'Kill radius', unit: 'cm', help: 'How far from the blast a dummy with Kill Health dies.' },
  selfDamage: { label: 'Self damage', unit: 'hp', help: 'What the thrower takes, standing still.' },
  pressToDetonation: { label: 'Press to blast', unit: 's', help: 'Throw Release Time and the fuse together.' },
  restTime: { label: 'Rest time', unit: 's', help: 'From the release until it stops moving.' },
  bounceSounds: { label: 'Bounce sounds', unit: '', help: 'How many contacts are heard.' },
  noEscapeRadius: {
    label: 'No escape',
    unit: 'cm',
    help: 'Along the ground. A dummy that starts this near the blast dies, even running.',
  },
  noEscapeHurtRadius: {
    label: 'Hurt for sure',
    unit: 'cm',
    help: 'Along the ground. A dummy that starts this near is hurt, even running.',
  },
  escapeMargin: {
    label: 'To spare, unhurt',
    unit: 's',
    isDeadline: true,
    help: 'For a dummy at the very spot to run clear of the outer radius. Below 0, it cannot. None if the blast hurts nobody.',
  },
} as const satisfies Record<string, Metric>;

export type ThrowMetric = keyof typeof throwMetrics;

// Dummies and zones count from 1, as they do in the editor.
export const damageMetric = (dummy: number): string => `dummy${dummy + 1}Damage`;
export const zoneMetric = (zone: number): string => `zone${zone + 1}Depth`;

export const moreThrowMetrics = ({ dummies, zones = [] }: ThrowSetup): Record<string, Metric> =>
  Object.fromEntries([
    ...dummies.map((_, index) => [
      damageMetric(index),
      {
        label: `${dummyName(index)} takes`,
        unit: 'hp',
        help: 'The blast’s damage to this dummy.',
        item: { list: 'dummies', index, measures: 'damage' },
      },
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
