import { memo, type ReactNode } from 'react';
import { DoubleSide } from 'three';
import { type Level, meshesIn } from '#core/level/level';
import { useSettings } from '../state/view';
import { colourOf } from './colours';
import { greyboxMaterial } from './greybox-material';
import { boxEdges, boxFaces } from './level-geometry';
import { MeshView, type PlacedMesh } from './MeshView';
import { useDisposable } from './use-disposable';

/** m. The floor has no end; its picture ends out of sight. */
const FLOOR_SIZE = 2400;

export const LevelView = memo(function LevelView({ level }: { readonly level: Level }): ReactNode {
  const seeThrough = useSettings((settings) => settings.seeThrough);
  const fromSide = useSettings((settings) => settings.camera === 'side');
  const floor = useDisposable(() => greyboxMaterial(colourOf('scene-floor'), 1, 2), []);
  return (
    <>
      {level.floor && (
        <mesh material={floor} rotation-x={-Math.PI / 2} position-y={fromSide ? -FLOOR_SIZE / 8 : 0}>
          {/* Seen from the side a plane has no thickness, so there the floor is a slab. */}
          {fromSide ? (
            <boxGeometry args={[FLOOR_SIZE / 4, FLOOR_SIZE / 4, FLOOR_SIZE / 4]} />
          ) : (
            <planeGeometry args={[FLOOR_SIZE, FLOOR_SIZE, 24, 24]} />
          )}
        </mesh>
      )}
      <Boxes boxes={level.boxes.filter((box) => !box.seeThrough && !seeThrough)} opacity={1} />
      <Boxes boxes={level.boxes.filter((box) => box.seeThrough || seeThrough)} opacity={seeThrough ? 0.14 : 0.07} />
      {meshesIn(level).map((placed, index) => (
        <SolidMesh key={index} placed={placed} opacity={seeThrough || placed.seeThrough ? 0.14 : 1} />
      ))}
    </>
  );
});

function SolidMesh({ placed, opacity }: { readonly placed: PlacedMesh; readonly opacity: number }): ReactNode {
  const material = useDisposable(
    () => Object.assign(greyboxMaterial(colourOf('scene-mesh'), opacity), { side: DoubleSide, forceSinglePass: true }),
    [opacity],
  );
  return <MeshView placed={placed} material={material} renderOrder={2} />;
}

function Boxes({ boxes, opacity }: { readonly boxes: Level['boxes']; readonly opacity: number }): ReactNode {
  const faces = useDisposable(() => boxFaces(boxes), [boxes]);
  const edges = useDisposable(() => boxEdges(boxes), [boxes]);
  const material = useDisposable(() => greyboxMaterial(colourOf('scene-solid'), opacity), [opacity]);
  return (
    <>
      <mesh geometry={faces} material={material} renderOrder={2} />
      <lineSegments geometry={edges} renderOrder={2}>
        <lineBasicMaterial
          color={colourOf('scene-edge')}
          transparent
          opacity={opacity < 1 ? 0.25 : 0.6}
          depthWrite={false}
        />
      </lineSegments>
    </>
  );
}
