import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import { BufferAttribute, BufferGeometry, DoubleSide, type Group } from 'three';
import { NONE } from '#core/fields/field';
import type { Equipment } from '#core/kinds/equipment/fields';
import { drawnBack, type Grip, gripOf } from '#core/kinds/equipment/grip';
import { hasActor, type View } from '#core/kinds/equipment/wearing';
import { subtract, type Vector } from '#core/math/vector';
import { colourOf } from '../../scene/colours';
import { geometryOf } from '../../scene/MeshView';
import { FirstPersonPane } from '../../scene/mannequin/FirstPersonPane';
import { BOW_TIPS, ItemModel } from '../../scene/mannequin/ItemModel';
import { InUnreal, Mannequin, putAt } from '../../scene/mannequin/Mannequin';
import { Shown } from '../../scene/Shown';
import { useDisposable } from '../../scene/use-disposable';
import { usePlayback } from '../../state/playback';
import { useSettings } from '../../state/view';
import { HoldGizmo, SocketMarks } from './HoldGizmo';
import { changeAt, type HoldProps, itemAfter, stanceNow, useGizmoPart, useStillStance } from './hold-preview';

export function HoldScene({ preview }: HoldProps): ReactNode {
  const fromInside = useSettings((settings) => settings.camera === 'firstPerson');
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

function Holder({ preview, view }: HoldProps & { readonly view: View }): ReactNode {
  const equipment = itemAfter(
    preview,
    usePlayback(({ time }) => changeAt(preview, time)),
  );
  const stance = useStillStance(preview);
  const item = useRef<Group>(null);
  const grip = (): Grip => gripOf(equipment, view, stanceNow(preview));

  useFrame(() => {
    const held = grip().item;
    if (!item.current) return;
    item.current.visible = held !== null;
    if (!held) return;
    putAt(item.current, held.pose);
    item.current.scale.set(...held.scale);
  });

  return (
    <>
      <InUnreal>
        <Mannequin posture={grip} tint="dummy" armsOnly={view === 'FP'} />
        <group ref={item}>
          {equipment.Model === 'Mesh' ? (
            <OwnMesh equipment={equipment} />
          ) : (
            <ItemModel model={equipment.Model} castShadow={view === 'TP'} />
          )}
          {equipment.Model === 'Bow' && (
            <Bowstring
              nock={() => subtract(equipment.HandIKSocket.Translation, drawnBack(equipment, stanceNow(preview)))}
            />
          )}
        </group>
      </InUnreal>
      <Shown as="guides">{stance && <SocketMarks preview={preview} view={view} stance={stance} />}</Shown>
      <Shown as="handles">{stance && <HoldGizmo preview={preview} view={view} stance={stance} />}</Shown>
    </>
  );
}

function OwnMesh({ equipment: { mesh, MeshScale } }: { readonly equipment: Equipment }): ReactNode {
  const geometry = useDisposable(() => (mesh ? geometryOf(mesh) : new BufferGeometry()), [mesh]);
  return (
    <mesh geometry={geometry} scale={MeshScale}>
      <meshPhongMaterial color={colourOf('look-steel')} flatShading side={DoubleSide} />
    </mesh>
  );
}

function Bowstring({ nock }: { nock(): Vector }): ReactNode {
  const geometry = useDisposable(
    () => new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(12), 3)),
    [],
  );
  useFrame(() => {
    const position = geometry.getAttribute('position');
    position.array.set(BOW_TIPS.flatMap((tip) => [...tip, ...nock()]));
    position.needsUpdate = true;
  });
  return (
    <lineSegments geometry={geometry} frustumCulled={false}>
      <lineBasicMaterial color={colourOf('blast')} />
    </lineSegments>
  );
}
