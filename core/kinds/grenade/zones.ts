import { LIMITS } from '../../base/limits';
import { memoize } from '../../base/memoize';
import { boxShape } from '../../collision/shapes';
import { POSITION, ROTATION } from '../../fields/common';
import type { ListField, ValueOf } from '../../fields/field';
import type { Vector } from '../../math/vector';

const IN_ZONE = { group: 'Zone', origin: 'assumed' } as const;

export const ZONES = {
  type: 'list',
  label: 'Zones',
  itemLabel: 'Zone',
  titleKeys: ['name'],
  help: 'A zone is a box that the blast should land in, or stay out of. It is not solid.',
  group: 'Zones',
  tuned: true,
  default: [],
  origin: 'assumed',
  item: {
    name: {
      ...IN_ZONE,
      type: 'text',
      label: 'Name',
      help: 'Targets and scatters call the zone by this name.',
      default: '',
    },
    center: { ...IN_ZONE, ...POSITION, label: 'Center', help: 'The middle of the zone.', default: [1500, 0, 100] },
    size: {
      ...IN_ZONE,
      ...POSITION,
      label: 'Size',
      help: 'Full extents. Let it reach below the floor, or the floor is its nearest edge.',
      default: [600, 600, 600],
      limit: [0, 2 * LIMITS.coordinate],
      slider: [1, 10_000],
    },
    rotation: { ...IN_ZONE, ...ROTATION, label: 'Rotation', help: 'Yaw turns it to the right.' },
    stayOut: {
      ...IN_ZONE,
      type: 'boolean',
      label: 'Stay Out',
      help: 'When on, the blast should be outside this zone, such as a spawn room. Its target and its share follow.',
      default: false,
    },
  },
} as const satisfies ListField;

export type Zone = ValueOf<typeof ZONES>[number];

/** A different name for each zone. Those that share one also get their number: `Room (2)`. */
export function zoneNames(zones: readonly Zone[]): string[] {
  const given = zones.map(({ name }, index) => name.normalize().trim() || `${ZONES.itemLabel} ${index + 1}`);
  const numbered = given.map((name, index) => `${name} (${index + 1})`);
  const uses = new Map<string, number>();
  for (const name of given) uses.set(name, (uses.get(name) ?? 0) + 1);
  const names = given.map((name, index) => (uses.get(name) === 1 ? name : (numbered[index] ?? name)));
  // Another zone may itself be called “Room (2)”.
  return new Set(names).size === names.length ? names : numbered;
}

const zoneShape = memoize((zone: Zone) => boxShape(zone.name, zone));

/** cm. How far a point is on the wanted side of a zone's surface. Below 0, it is on the wrong side. */
export function zoneMargin(zone: Zone, point: Vector): number {
  const { distance } = zoneShape(zone).separation(point);
  return zone.stayOut ? distance : 0 - distance;
}
