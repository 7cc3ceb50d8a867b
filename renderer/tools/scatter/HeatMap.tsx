import type { ReactNode } from 'react';
import { BufferAttribute, BufferGeometry, Color, DoubleSide } from 'three';
import { add } from '#core/math/vector';
import { colourOf } from '../../scene/colours';
import { toSceneArray } from '../../scene/coordinates';
import { useDisposable } from '../../scene/use-disposable';
import type { Heat } from './heat';

/** Two triangles, in halves of a cell's side. They stop short, so that the cells can be counted. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [-1, 1],
] as const;
const FILL = 0.46;

/** From dark to light, so that it reads without colour too. */
function shade(share: number): Color {
  const [cold, warm, hot] = [colourOf('heat-low'), colourOf('heat-middle'), colourOf('heat-high')];
  return share < 0.5 ? new Color().lerpColors(cold, warm, 2 * share) : new Color().lerpColors(warm, hot, 2 * share - 1);
}

/** One draw call, over walls and roofs. The scale is logarithmic, so that a stray is still seen. */
export function HeatMap({ heat, opacity }: { readonly heat: Heat; readonly opacity: number }): ReactNode {
  const geometry = useDisposable(() => {
    const { size, most } = heat;
    const cells = heat.cells.toSorted((a, b) => a.count - b.count);
    const corners = cells.flatMap(({ center }) =>
      CORNERS.map(([x, y]) => add(center, [x * size * FILL, y * size * FILL, 0])),
    );
    const colours = cells.flatMap(({ count }) => {
      const colour = shade(Math.log(count) / Math.log(most + 1e-9)).toArray();
      return CORNERS.flatMap(() => colour);
    });
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(toSceneArray(corners), 3))
      .setAttribute('color', new BufferAttribute(Float32Array.from(colours), 3));
  }, [heat]);
  return (
    <mesh geometry={geometry} renderOrder={2.8} frustumCulled={false}>
      <meshBasicMaterial
        vertexColors
        transparent
        opacity={opacity}
        depthTest={false}
        side={DoubleSide}
        forceSinglePass
      />
    </mesh>
  );
}
