import { greatest } from 'd3-array';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { spawnPoint } from '#core/kinds/grenade/launch';
import { throwSetup } from '#core/kinds/grenade/throw-setup';
import { axesOf, yawOf } from '#core/math/rotator';
import { addScaled, distance, dot, subtract, UP } from '#core/math/vector';
import type { GoalGrip } from '../feature';
import { drawnPath, type ThrowPreview } from './throw-preview';

/** The landing point, the apex and the kill ring. */
export function throwGoals({ input: { setup }, run: { trace } }: ThrowPreview): GoalGrip[] {
  const spawn = spawnPoint(setup);
  const landing = (trace.contacts[0] ?? trace.end).position;
  const heading = axesOf([0, yawOf(subtract(landing, spawn)), 0]);
  const [x, y] = greatest(drawnPath(trace), ({ position }) => position[2])?.position ?? spawn;
  const blast = trace.end.position;
  const launch = [grenadeFields.ThrowForce, throwSetup.pitch];
  return [
    {
      metric: 'firstContactDistance',
      tint: 'contact',
      fields: launch,
      plane: UP,
      spotFor: (range) => addScaled([spawn[0], spawn[1], landing[2]], heading.forward, range),
      valueAt: (spot) => Math.max(0, dot(subtract(spot, spawn), heading.forward)),
    },
    {
      metric: 'apexHeight',
      tint: 'path',
      fields: launch,
      plane: heading.right,
      spotFor: (height) => [x, y, height],
      valueAt: (spot) => spot[2],
    },
    {
      metric: 'killRadius',
      tint: 'kill',
      fields: [grenadeFields.DamageOuterRadius],
      plane: UP,
      spotFor: (radius) => addScaled(blast, heading.right, radius),
      valueAt: (spot) => distance(spot, blast),
    },
  ];
}
