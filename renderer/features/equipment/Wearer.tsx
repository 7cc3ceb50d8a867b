import { useFrame } from '@react-three/fiber';
import type { ReactNode } from 'react';
import { BufferAttribute, BufferGeometry, DoubleSide, type Group } from 'three';
import type { Equipment } from '#core/kinds/equipment/fields';
import type { Stance } from '#core/kinds/equipment/grip';
import { drawnBack, type Grip, gripOf } from '#core/kinds/equipment/grip';
import type { HoldView } from '#core/kinds/equipment/wearing';
import { subtract, type Vector } from '#core/math/vector';
import { colourOf } from '../../scene/colours';
import { geometryOf } from '../../scene/MeshView';
import { BOW_TIPS, ItemModel } from '../../scene/mannequin/ItemModel';
import { InUnreal, Mannequin, putAt } from '../../scene/mannequin/Mannequin';
import { Placed } from '../../scene/Placed';
import { useDisposable } from '../../scene/use-disposable';

interface Props {
  readonly equipment: Equipment;
  readonly view: HoldView;
  /** Asked on every frame. */
  stance(): Stance;
}

/** The mannequin with an item in its hands, or in first person only its arms. */
export function Wearer({ equipment, view, stance }: Props): ReactNode {
  const grip = (): Grip => gripOf(equipment, view, stance());

  function placeItem(group: Group): boolean {
    const held = grip().item;
    if (!held) return false;
    putAt(group, held.pose);
    group.scale.set(...held.scale);
    return true;
  }

  return (
    <InUnreal>
      <Mannequin posture={grip} tint="dummy" armsOnly={view === 'FP'} />
      <Placed at={placeItem}>
        {equipment.Model === 'Mesh' ? (
          <OwnMesh equipment={equipment} />
        ) : (
          <ItemModel model={equipment.Model} castShadow={view === 'TP'} />
        )}
        {equipment.Model === 'Bow' && (
          <Bowstring nock={() => subtract(equipment.HandIKSocket.Translation, drawnBack(equipment, stance()))} />
        )}
      </Placed>
    </InUnreal>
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
