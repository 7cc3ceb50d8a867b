import { memo, type ReactNode, useMemo } from 'react';
import { type Level, meshesIn } from '#core/level/level';
import { useShown } from '../state/display';
import { useSettings } from '../state/view';
import { colourOf } from './colours';
import { Floor } from './Floor';
import { useFaded } from './faded';
import { boxEdges, boxFaces } from './level-geometry';
import { cutDepthMaterial } from './look/cut';
import { surfaceMaterial } from './look/surface-material';
import { MeshView, type ShownMesh } from './MeshView';
import { useDisposable } from './use-disposable';

const GLASS = 0.12;

export const LevelView = memo(function LevelView({ level }: { readonly level: Level }): ReactNode {
  const faded = useFaded(level);
  const seeThrough = useSettings((settings) => settings.seeThrough);
  const [solid, glass] = useMemo(() => {
    const inTheWay = new Set(faded);
    const isGlass = level.boxes.map((box, index) => seeThrough || box.seeThrough || inTheWay.has(index));
    return [level.boxes.filter((_, index) => !isGlass[index]), level.boxes.filter((_, index) => isGlass[index])];
  }, [level, faded, seeThrough]);
  return (
    <>
      {level.floor && <Floor />}
      <Boxes boxes={solid} opacity={1} />
      <Boxes boxes={glass} opacity={seeThrough ? GLASS : GLASS / 2} />
      {meshesIn(level).map((placed, index) => (
        <SolidMesh key={index} placed={placed} opacity={seeThrough || placed.seeThrough ? GLASS : 1} />
      ))}
    </>
  );
});

const useGrid = (): number => (useShown('grid') ? -0.2 : 0);

function SolidMesh({ placed, opacity }: { readonly placed: ShownMesh; readonly opacity: number }): ReactNode {
  const [grid, hasColours] = [useGrid(), placed.mesh.colours !== null];
  const material = useDisposable(
    () =>
      surfaceMaterial({
        colour: colourOf('scene-mesh'),
        grid,
        ground: [0.3, 0.35, 0.44],
        opacity,
        mesh: { hasColours },
      }),
    [grid, opacity, hasColours],
  );
  const depth = useDisposable(cutDepthMaterial, []);
  const isSolid = opacity === 1;
  return (
    <MeshView
      placed={placed}
      material={material}
      customDepthMaterial={depth}
      castShadow={isSolid}
      receiveShadow={isSolid}
      renderOrder={2}
    />
  );
}

function Boxes({ boxes, opacity }: { readonly boxes: Level['boxes']; readonly opacity: number }): ReactNode {
  const grid = useGrid();
  const faces = useDisposable(() => boxFaces(boxes), [boxes]);
  const edges = useDisposable(() => boxEdges(boxes), [boxes]);
  const material = useDisposable(
    () => surfaceMaterial({ colour: colourOf('scene-solid'), grid, ground: [0.52, 0.55, 0.6], opacity }),
    [grid, opacity],
  );
  const isSolid = opacity === 1;
  return (
    <>
      <mesh geometry={faces} material={material} castShadow={isSolid} receiveShadow={isSolid} renderOrder={2} />
      <lineSegments geometry={edges} renderOrder={2}>
        <lineBasicMaterial
          color={colourOf(isSolid ? 'scene-sky' : 'scene-edge')}
          transparent
          opacity={isSolid ? 0.22 : 0.35}
          depthWrite={false}
        />
      </lineSegments>
    </>
  );
}
