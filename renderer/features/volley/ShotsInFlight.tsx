import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import { IcosahedronGeometry, type InstancedMesh, Matrix4, OrthographicCamera } from 'three';
import { type PathPoint, positionAt } from '#core/flight/trace';
import { LIMITS } from '#core/limits';
import { colourOf } from '../../scene/colours';
import { METRES_PER_CM, toScene } from '../../scene/coordinates';
import { usePlayback } from '../../state/playback';
import type { Tint } from '../../ui/tint';

const BALL = new IcosahedronGeometry(1, 1);
/** px. However small or far, a shot is drawn with at least this radius. */
const MIN_RADIUS = 3.5;

interface Props {
  readonly paths: readonly (readonly PathPoint[])[];
  readonly radius: number;
  readonly tint: Tint;
  /** A larger, faint shell, which shows around a shot in the same place. */
  readonly ghost?: boolean;
}

/** Every shot that is in the air at the playhead, as one instanced mesh. */
export function ShotsInFlight({ paths, radius, tint, ghost = false }: Props): ReactNode {
  const mesh = useRef<InstancedMesh>(null);
  useFrame(({ camera, size }) => {
    const balls = mesh.current;
    if (!balls) return;
    const { time } = usePlayback.getState();
    const matrix = new Matrix4();
    // The metres that one pixel covers: at any distance if orthographic, and else at a distance of one.
    const pixel = 2 / (size.height * (camera.projectionMatrix.elements[5] ?? 1));
    balls.count = 0;
    for (const path of paths) {
      if (time === null || time < (path[0]?.t ?? 0) || time >= (path.at(-1)?.t ?? 0)) continue;
      const place = toScene(positionAt(path, time));
      const smallest =
        MIN_RADIUS * pixel * (camera instanceof OrthographicCamera ? 1 : place.distanceTo(camera.position));
      const shown = Math.max(radius * METRES_PER_CM, smallest) * (ghost ? 1.9 : 1);
      balls.setMatrixAt(balls.count++, matrix.makeScale(shown, shown, shown).setPosition(place));
    }
    balls.visible = balls.count > 0;
    balls.instanceMatrix.needsUpdate = balls.visible;
  });

  return (
    <instancedMesh ref={mesh} args={[BALL, undefined, LIMITS.shots]} frustumCulled={false} renderOrder={4}>
      <meshBasicMaterial
        color={colourOf(tint)}
        transparent
        opacity={ghost ? 0.5 : 1}
        depthTest={!ghost}
        depthWrite={false}
      />
    </instancedMesh>
  );
}
