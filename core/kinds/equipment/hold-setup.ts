import { PLAYHEAD_RATE, SHARE, TIME } from '../../fields/common';
import type { FieldSet } from '../../fields/field';
import type { Metric } from '../kind';
import { equipmentKind } from './equipment';

const STANCE = { group: 'Stance', origin: 'assumed' } as const;

export const holdSetup = {
  aiming: {
    ...STANCE,
    type: 'boolean',
    label: 'Aiming',
    help: 'Holds the aim, with the sight at the eye in first person.',
    default: false,
    tuned: true,
  },
  draw: {
    ...STANCE,
    ...SHARE,
    label: 'Draw',
    help: 'How far an item with a Draw Length is drawn while aiming.',
    default: 1,
    step: 0.05,
    tuned: true,
  },
  fieldOfView: {
    ...STANCE,
    type: 'number',
    label: 'Field of View',
    help: 'Of the first-person camera, from side to side.',
    default: 90,
    unit: '°',
    limit: [5, 170],
    slider: [50, 120],
    step: 1,
    simulated: false,
  },
  switches: {
    type: 'list',
    label: 'Switches',
    itemLabel: 'Switch',
    titleKeys: ['asset'],
    help: 'Changes of slot to play after the scenario’s own item.',
    group: 'Switching',
    default: [],
    origin: 'assumed',
    item: {
      t: {
        ...STANCE,
        ...TIME,
        label: 'Time',
        help: 'When the slot changes.',
        default: 2,
        slider: [0, 20],
        step: 0.1,
      },
      asset: {
        ...STANCE,
        type: 'asset',
        kind: equipmentKind.id,
        label: 'Item',
        help: 'With none, the slot has no row in the chooser, which falls back to Unequip.',
        default: '',
      },
    },
  },
  tickRate: PLAYHEAD_RATE,
} as const satisfies FieldSet;

export const holdMetrics = {
  supportHandShortfall: {
    label: 'Worst grip gap',
    small: true,
    unit: 'cm',
    help: 'The most that the support hand misses the grip by, in either view, aiming or not.',
  },
  shortfallTP: {
    label: '3rd person grip gap',
    small: true,
    unit: 'cm',
    help: 'The most that the support hand misses the grip by in third person, aiming or not.',
  },
  shortfallFP: {
    label: '1st person grip gap',
    small: true,
    unit: 'cm',
    help: 'The most that the support hand misses the grip by in first person, aiming or not.',
  },
  sightOffset: {
    label: 'Socket to sight',
    small: true,
    unit: 'cm',
    help: 'How far the ADS socket is from the line through the stand-in shape’s own sight.',
  },
  sightError: {
    label: 'Sight to eye line',
    small: true,
    unit: 'cm',
    help: 'How far the ADS socket is from the line of the eye, when aiming in first person.',
  },
  boreError: {
    label: 'Barrel off aim',
    unit: '°',
    help: 'The angle between the item’s barrel and the crosshair, when aiming in first person.',
  },
} as const satisfies Record<string, Metric>;
