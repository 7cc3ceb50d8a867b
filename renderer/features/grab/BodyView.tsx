import type { ReactNode } from 'react';
import { BoxGeometry, type BufferGeometry, CapsuleGeometry, DoubleSide, FrontSide, Quaternion, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { meshPlacement, partsOf, roundedForm } from '#core/kinds/grab/bodies';
import type { BodyPart, Grabbable } from '#core/kinds/grab/grabbable';
import type { Pose } from '#core/math/quaternion';
import { UP, unit } from '#core/math/vector';
import { animated } from '../../scene/animated';
import { colourOf } from '../../scene/colours';
import { directionToScene, METRES_PER_CM, toScene } from '../../scene/coordinates';
import { MeshView } from '../../scene/MeshView';
import { Placed, putInScene } from '../../scene/Placed';
import { useDisposable } from '../../scene/use-disposable';
import type { Tint } from '../../ui/tint';

function geometryOf(part: BodyPart): BufferGeometry {
  if (part.Shape === 'Box')
    return new BoxGeometry(...toScene(part.Size).toArray()).translate(...toScene(part.Offset).toArray());
  const { radius, reach } = roundedForm(part);
  const along = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), directionToScene(unit(reach, UP)));
  return new CapsuleGeometry(radius * METRES_PER_CM, 2 * Math.max(...reach) * METRES_PER_CM, 6, 16)
    .applyQuaternion(along)
    .translate(...toScene(part.Offset).toArray());
}

interface Props {
  readonly grabbable: Grabbable;
  /** Asked on every frame. With undefined, nothing is drawn. */
  pose(): Pose | undefined;
  /** Draws it as a ghost of this colour. */
  readonly ghost?: Tint;
}

/** An object, drawn from the very parts that collide, or from the mesh that their hulls are of. */
export function BodyView({ grabbable, ...rest }: Props): ReactNode {
  const { mesh, Material, MeshScale } = grabbable;
  return <Body {...rest} parts={partsOf(grabbable)} mesh={mesh} Material={Material} MeshScale={MeshScale} />;
}

type Looks = Pick<Grabbable, 'mesh' | 'Material' | 'MeshScale'> & { readonly parts: readonly BodyPart[] };

const Body = animated(function Body({
  parts,
  mesh,
  Material,
  MeshScale,
  pose,
  ghost,
}: Looks & Omit<Props, 'grabbable'>): ReactNode {
  const geometry = useDisposable(() => mergeGeometries(parts.map(geometryOf)), [parts]);

  // A mesh brings no normals.
  const shading = { flatShading: mesh !== undefined, side: mesh ? DoubleSide : FrontSide };
  const material = ghost ? (
    <meshLambertMaterial color={colourOf(ghost)} transparent opacity={0.6} depthWrite={false} {...shading} />
  ) : (
    <meshPhongMaterial color={colourOf(`look-${Material}`)} shininess={60} {...shading} />
  );

  return (
    <Placed at={(group) => putInScene(group, pose())}>
      {mesh ? (
        <MeshView castShadow={!ghost} placed={{ mesh, ...meshPlacement(mesh, MeshScale) }} renderOrder={ghost ? 4 : 0}>
          {material}
        </MeshView>
      ) : (
        <mesh castShadow={!ghost} receiveShadow={!ghost} geometry={geometry} renderOrder={ghost ? 4 : 0}>
          {material}
        </mesh>
      )}
    </Placed>
  );
});
