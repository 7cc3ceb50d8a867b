import type { ReactNode } from 'react';
import { NONE } from '#core/fields/field';
import { type HoldView, hasActor } from '#core/kinds/equipment/wearing';
import { FirstPersonPane } from '../../scene/mannequin/FirstPersonPane';
import { Shown } from '../../scene/Shown';
import { usePlayback } from '../../state/playback';
import { useFirstPerson } from '../Player';
import { HoldGizmo, SocketMarks } from './HoldGizmo';
import { changeAt, type HoldProps, itemAfter, stanceNow, useGizmoPart, useStillStance } from './hold-preview';
import { Wearer } from './Wearer';

export function HoldScene({ preview }: HoldProps): ReactNode {
  const fromInside = useFirstPerson();
  return <Holder preview={preview} view={fromInside ? 'FP' : 'TP'} />;
}

export function HoldAside({ preview }: HoldProps): ReactNode {
  const { equipment } = preview.input.assets;
  const unseen = hasActor(equipment) && equipment.OverlayPoseFP === NONE;
  return (
    <FirstPersonPane
      title="First person"
      note={unseen ? 'Overlay Pose FP is None, so the arms hang down and the item is out of sight.' : undefined}
      fieldOfView={preview.input.setup.fieldOfView}
      roomy={useGizmoPart(preview) === 'AttachOffsetFP'}
    >
      <Holder preview={preview} view="FP" />
    </FirstPersonPane>
  );
}

function Holder({ preview, view }: HoldProps & { readonly view: HoldView }): ReactNode {
  const equipment = itemAfter(
    preview,
    usePlayback(({ time }) => changeAt(preview, time)),
  );
  const stance = useStillStance(preview);

  return (
    <>
      <Wearer equipment={equipment} view={view} stance={() => stanceNow(preview)} />
      <Shown as="guides">{stance && <SocketMarks preview={preview} view={view} stance={stance} />}</Shown>
      <Shown as="handles">{stance && <HoldGizmo preview={preview} view={view} stance={stance} />}</Shown>
    </>
  );
}
