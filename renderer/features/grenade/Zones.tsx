import { Fragment, type ReactNode } from 'react';
import type { Box } from '#core/collision/shapes';
import { zoneMetric } from '#core/kinds/grenade/throw-metrics';
import { type Zone, zoneNames } from '#core/kinds/grenade/zones';
import type { Metrics } from '#core/kinds/kind';
import { axesOf, toWorld } from '#core/math/rotator';
import { roundTo } from '#core/math/scalar';
import { add, dot, scale, subtract, UP, type Vector } from '#core/math/vector';
import { BoxOutline } from '../../scene/BoxOutline';
import { Handle } from '../../scene/Handle';
import { Label } from '../../scene/Label';
import { Lines } from '../../scene/Lines';
import type { Edit } from '../../state/edits';
import { itemIdsOf, removeItem } from '../../state/lists';
import type { Tint } from '../../ui/tint';
import { setupEdit, setupPlace } from '../stage-edits';
import type { ThrowProps } from './throw-preview';

/** cm */
const SNAP = 10;

const isMet = (metrics: Metrics, zone: number): boolean => (metrics[zoneMetric(zone)] ?? -1) >= 0;

const tintOf = (metrics: Metrics, zone: number): Tint => (isMet(metrics, zone) ? 'done' : 'error');

function verdictOf({ stayOut }: Zone, met: boolean): string {
  if (stayOut) return met ? 'stays out' : 'inside, but should stay out';
  return met ? 'inside' : 'outside';
}

/** What can be seen of an upright zone. */
function aboveFloor(zone: Zone): Box {
  const {
    center: [x, y, z],
    size: [length, width, height],
    rotation,
  } = zone;
  const top = z + height / 2;
  if (rotation[0] !== 0 || rotation[2] !== 0 || top <= 0 || top >= height) return zone;
  return { center: [x, y, top / 2], size: [length, width, top], rotation };
}

/** cm. Lifts the stripes off the floor that they lie on. */
const LIFT = 1;
const STRIPES = 12;

/** Diagonal stripes across the bottom of a box, as on a floor where nothing may stand. */
function stripesOf({ center, size: [length, width, height], rotation }: Box): [Vector, Vector][] {
  const at = (x: number, y: number): Vector =>
    add(center, toWorld(axesOf(rotation), [x - length / 2, y - width / 2, LIFT - height / 2]));
  return Array.from({ length: STRIPES }, (_, stripe) => {
    const sum = ((stripe + 0.5) * (length + width)) / STRIPES;
    const [x, y] = [Math.min(sum, length), Math.min(sum, width)];
    return [at(x, sum - x), at(sum - y, y)];
  });
}

export const ZoneOutlines = ({ preview: { input, run } }: ThrowProps): ReactNode =>
  input.setup.zones.map((zone, index) => {
    const [box, tint] = [input.level.floor ? aboveFloor(zone) : zone, tintOf(run.metrics, index)];
    return (
      <Fragment key={index}>
        <BoxOutline boxes={[box]} tint={tint} width={1.2} />
        {zone.stayOut && <Lines segments={stripesOf(box)} tint={tint} width={1.2} />}
      </Fragment>
    );
  });

/** A grip on one top corner moves a zone, and one on the opposite corner sizes it. */
export function ZoneHandles({ preview }: ThrowProps): ReactNode {
  return preview.input.setup.zones.map((zone, index, zones) => {
    const { center, size } = zone;
    const [name, tint, axes] = [
      zoneNames(zones)[index] ?? '',
      tintOf(preview.run.metrics, index),
      axesOf(zone.rotation),
    ];
    const corner = (side: number): Vector =>
      add(center, toWorld(axes, scale([side * size[0], side * size[1], size[2]], 0.5)));
    const set = (key: 'center' | 'size', value: Vector): Edit => setupEdit(preview, ['zones', index, key], value);

    function move(to: Vector): Edit {
      const [x, y] = subtract(to, corner(-1));
      return set('center', [center[0] + roundTo(x, SNAP), center[1] + roundTo(y, SNAP), center[2]]);
    }
    function resize(to: Vector): Edit {
      const extent = (axis: Vector): number => Math.max(SNAP, roundTo(2 * dot(subtract(to, center), axis), SNAP));
      return set('size', [extent(axes.forward), extent(axes.right), size[2]]);
    }
    return (
      <Fragment key={itemIdsOf(preview.scenario).zones?.[index]}>
        <Handle
          label={name}
          hint={`${name}: drag to move`}
          tint={tint}
          spot={corner(-1)}
          plane={UP}
          moveTo={move}
          onRemove={() => removeItem(setupPlace(preview, ['zones', index]), name)}
        />
        <Handle
          label={`${name} Size`}
          hint={`${name}: drag to size`}
          tint={tint}
          spot={corner(1)}
          plane={UP}
          moveTo={resize}
        />
        <Label spot={corner(-1)} tint={tint} variant="tag">
          {name}: {preview.run.trace.detonation ? verdictOf(zone, isMet(preview.run.metrics, index)) : 'no blast'}
        </Label>
      </Fragment>
    );
  });
}
