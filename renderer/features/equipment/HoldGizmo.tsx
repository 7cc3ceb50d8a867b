import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import { equipmentFields } from '#core/kinds/equipment/fields';
import { drawnBack, gripOf, type Stance } from '#core/kinds/equipment/grip';
import { NOTICEABLE, shortfallOf } from '#core/kinds/equipment/hold';
import type { HoldView } from '#core/kinds/equipment/wearing';
import { otherSide } from '#core/mannequin/skeleton';
import { type Pose, relativeTo } from '#core/math/quaternion';
import { transformOf } from '#core/math/transform';
import { add, mapVector, ZERO } from '#core/math/vector';
import { Dots } from '../../scene/Dots';
import { Gizmo } from '../../scene/Gizmo';
import { Label } from '../../scene/Label';
import { Lines } from '../../scene/Lines';
import type { Edit } from '../../state/edits';
import { useView } from '../../state/view';
import { useFirstPerson } from '../Player';
import { assetEditor } from '../stage-edits';
import { type HoldProps, useGizmoPart, useStillStance } from './hold-preview';

type ViewProps = HoldProps & { readonly view: HoldView; readonly stance: Stance };

/** cm and degrees that a drag writes. */
const STEP = 0.1;

/** The gizmo on the chosen offset or socket. An offset shows in its own view, and a socket in the third person. */
export function HoldGizmo({ preview, view, stance }: ViewProps): ReactNode {
  const gizmoPart = useGizmoPart(preview);
  const turning = useView(({ tool }) => tool === 'turn');
  const edit = assetEditor(preview, 'equipment');
  const { equipment } = preview.input.assets;
  const { item } = gripOf(equipment, view, stance);
  if (!gizmoPart || !item || !edit || (gizmoPart === 'AttachOffsetFP') !== (view === 'FP')) return null;

  const isSocket = gizmoPart === 'HandIKSocket' || gizmoPart === 'ADSSocket';
  const pose = !isSocket ? item.pose : gizmoPart === 'HandIKSocket' ? item.grip : item.sight;
  if (!pose) return null;

  const change = (moved: Pose): Edit => {
    const local = relativeTo(isSocket ? item.pose : item.socket, moved);
    // A socket is stored unscaled and undrawn.
    const unscaled = isSocket
      ? mapVector(local.position, (value, axis) => value / (item.scale[axis] || 1))
      : local.position;
    const position = add(unscaled, gizmoPart === 'HandIKSocket' ? drawnBack(equipment, stance) : ZERO);
    const { Translation, Rotation } = transformOf({ ...local, position }, STEP);
    return edit(gizmoPart, { ...equipment[gizmoPart], ...(turning ? { Rotation } : { Translation }) });
  };

  return (
    <Gizmo
      label={equipmentFields[gizmoPart].label}
      pose={pose}
      mode={turning ? 'turn' : 'move'}
      space="local"
      size={400}
      moveTo={change}
    />
  );
}

/** The item's sockets, and a line over the gap that the support hand cannot close. */
export function SocketMarks({ preview, view, stance }: ViewProps): ReactNode {
  const grip = gripOf(preview.input.assets.equipment, view, stance);
  const { item } = grip;
  if (!item) return null;
  const gap = shortfallOf(preview.input.assets.equipment, grip) ?? 0;
  return (
    <>
      {view === 'TP' && item.grip && <Dots points={[item.grip.position]} tint="contact" size={8} />}
      {view === 'TP' && item.sight && <Dots points={[item.sight.position]} tint="kill" size={8} />}
      {item.grip && gap > NOTICEABLE.gap && (
        <Lines
          segments={[[grip[otherSide(item.holder ?? 'right')].hand.position, item.grip.position]]}
          tint="error"
          width={2.5}
          throughWalls
        />
      )}
    </>
  );
}

export function HoldOverlay({ preview }: HoldProps): ReactNode {
  const stance = useStillStance(preview);
  const fromInside = useFirstPerson();
  const { equipment } = preview.input.assets;
  const item = stance && gripOf(equipment, 'TP', stance).item;
  if (!item || fromInside) return null;
  const gap = preview.run.metrics.shortfallTP ?? 0;

  return (
    <>
      {item.grip && (
        <Label
          spot={item.grip.position}
          tint={gap > NOTICEABLE.gap ? 'error' : 'contact'}
          variant={gap > NOTICEABLE.gap ? 'callout' : 'caption'}
          detail={gap <= NOTICEABLE.gap}
          fields={['HandIKSocket']}
          below
        >
          HandIK {gap > NOTICEABLE.gap && `is up to ${formatMeasure(gap, 'cm', true)} from the hand`}
        </Label>
      )}
      {item.sight && (
        <Label spot={item.sight.position} tint="kill" variant="caption" detail fields={['ADSSocket']}>
          ADS
        </Label>
      )}
      {!item.holder && (
        <Label spot={item.pose.position} tint="error" variant="callout">
          No socket “{equipment.AttachSocketTP}”
        </Label>
      )}
    </>
  );
}
