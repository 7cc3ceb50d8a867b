import { equipmentFields } from '#core/kinds/equipment/fields';
import { holdSetup } from '#core/kinds/equipment/hold-setup';
import { EYE } from '#core/mannequin/skeleton';
import { place } from '#core/math/quaternion';
import { add, type Vector } from '#core/math/vector';
import { cornersOfModel } from '../../scene/mannequin/ItemModel';
import type { Feature, TimelineMark } from '../feature';
import { HoldOverlay } from './HoldGizmo';
import { HoldPanels } from './HoldPanels';
import { HoldAside, HoldScene } from './HoldScene';
import { HoldTools } from './HoldTools';
import { CYCLE, type HoldPreview } from './hold-preview';

/** The upper body, and room for a long item in front of it. */
const UPPER_BODY: Vector[] = [
  [-15, -25, 85],
  [-15, 25, 185],
  [75, 0, 95],
  [75, 0, 175],
];

const lastChange = ({ run }: HoldPreview): number => run.trace.switches.at(-1)?.t ?? 0;

export const holdFeature: Feature<HoldPreview> = {
  readout: [
    { metric: 'shortfallTP', otherwise: 'No grip' },
    { metric: 'shortfallFP', otherwise: null },
    { metric: 'sightOffset', otherwise: null },
    { metric: 'sightError', otherwise: 'No sight' },
    { metric: 'boreError', otherwise: null },
  ],
  tints: [
    [equipmentFields.HandIKSocket, 'contact'],
    [equipmentFields.ADSSocket, 'kill'],
  ],
  Scene: HoldScene,
  Overlay: HoldOverlay,
  Aside: HoldAside,
  Tools: HoldTools,
  tabs: [{ id: 'charts', label: 'Hands', Panel: HoldPanels }],
  keys: [
    'Equipment',
    [
      ['W, E', 'Move, turn'],
      ['Z', 'Aim down the sight'],
      ['Hold T', 'Slot menu'],
    ],
  ],
  hints: { firstPerson: 'Z aims · Space replays', otherwise: 'W moves · E turns' },
  orbitPitch: -14,
  orbitYaw: -42,
  setupShare: 24,

  timeline(preview) {
    const { switches } = preview.run.trace;
    const changes = switches.map(
      ({ t, asset }): TimelineMark => ({ t, tint: 'player', label: asset === null ? 'Equip' : asset || 'Unequip' }),
    );
    const aims = switches.map(
      ({ t }): TimelineMark => ({ t: t + CYCLE.aimed, tint: 'kill', label: 'Aimed', minor: true }),
    );
    const end = lastChange(preview) + CYCLE.end;
    return {
      span: { start: 0, end, outcome: end, tick: 1 / preview.input.setup.tickRate },
      marks: [...changes, ...aims],
    };
  },

  framing({ input, run }, subject) {
    const { item } = run.trace.thirdPerson;
    if (!item) return UPPER_BODY;
    const around = (
      [
        [-25, -15, -18],
        [55, 15, 25],
      ] as const
    ).map((corner) => add(item.pose.position, corner));
    const { Model } = input.assets.equipment;
    const outline = Model === 'Mesh' ? [] : cornersOfModel(Model).map((corner) => place(item.pose, corner));
    return subject === 'outcome' ? around : [...UPPER_BODY, item.pose.position, ...outline];
  },
  viewpoint: () => ({ eye: EYE, pitch: 0, yaw: 0 }),
  placeItem: (preview, list) => (list === holdSetup.switches ? { t: lastChange(preview) + CYCLE.end } : undefined),
};
