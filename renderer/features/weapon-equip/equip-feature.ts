import { timeOf } from '#core/kinds/weapon-equip/equip';
import { weaponEquipFields } from '#core/kinds/weapon-equip/fields';
import { EYE } from '#core/mannequin/skeleton';
import { add } from '#core/math/vector';
import type { Feature, TimelineMark } from '../feature';
import { EquipLanes } from './EquipLanes';
import { EquipAside, EquipOverlay, EquipScene } from './EquipScene';
import { CAST, type EquipPreview, spanOf } from './equip-preview';
import { WiringPanel } from './WiringPanel';

/** The owner's side of it. The lanes have the others. */
const MARKS = [
  ['request', 'Asks', 'player'],
  ['attach', 'Attach', 'contact'],
  ['equipped', 'Equipped', 'path'],
  ['equippingEnd', 'Ready', 'outer'],
] as const;

export const equipFeature: Feature<EquipPreview> = {
  readout: [
    { metric: 'observerEarlyTime', tint: 'warning', otherwise: 'No reach' },
    { metric: 'equippedTime', tint: 'path' },
    { metric: 'inHandTime', otherwise: 'Never' },
    { metric: 'readyTime', tint: 'outer', otherwise: 'Never' },
  ],
  tints: [
    [weaponEquipFields.TPAttachTime, 'contact'],
    [weaponEquipFields.FPAttachTime, 'contact'],
    [weaponEquipFields.CueTime, 'kill'],
  ],
  Scene: EquipScene,
  Overlay: EquipOverlay,
  Aside: EquipAside,
  tabs: [
    { id: 'charts', label: 'Machines', Panel: EquipLanes },
    { id: 'own-wiring', label: 'Wiring', Panel: WiringPanel },
  ],
  hints: { firstPerson: 'Space replays', otherwise: 'Space replays · drag orbits' },
  orbitPitch: -10,
  orbitYaw: -96,
  setupShare: 24,

  timeline: (preview) => ({
    span: spanOf(preview),
    marks: MARKS.flatMap(([type, label, tint]): TimelineMark[] => {
      const t = timeOf(preview.run.trace, 'owner', type);
      return t === null ? [] : [{ t, label, tint }];
    }),
  }),
  framing: () => Object.values(CAST).flatMap(({ at }) => [add(at, [0, -30, -12]), add(at, [20, 30, 195])]),
  viewpoint: () => ({ eye: EYE, pitch: 0, yaw: 0 }),
};
