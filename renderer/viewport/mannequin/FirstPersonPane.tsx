import './first-person.css';
import { Canvas, useThree } from '@react-three/fiber';
import { type ReactNode, useLayoutEffect } from 'react';
import { PerspectiveCamera } from 'three';
import { BARE_FLOOR } from '#core/level/level';
import { EYE } from '#core/mannequin/skeleton';
import { degrees, radians } from '#core/math/scalar';
import { add } from '#core/math/vector';
import { toScene } from '../coordinates';
import { Daylight } from '../Daylight';
import { Figure } from '../Figure';
import { LevelView } from '../LevelView';

interface Props {
  readonly title: string;
  /** Degrees, from side to side. */
  readonly fieldOfView: number;
  /** What is drawn in 3D. */
  readonly children: ReactNode;
}

/** The mannequin's own view, beside the main one. What a 16:9 screen would cut off is dimmed. */
export function FirstPersonPane({ title, fieldOfView, children }: Props): ReactNode {
  return (
    <section className="first-person" aria-label={title}>
      <Canvas frameloop="demand" flat dpr={[1, 2]} resize={{ debounce: 0, scroll: false }} camera={{ manual: true }}>
        <Eye fieldOfView={fieldOfView} />
        <Daylight />
        <LevelView level={BARE_FLOOR} />
        <Figure center={[1000, -150, 88]} yaw={180} tint="dummy" />
        {children}
      </Canvas>
      <div className="screen">
        <span>{title}</span>
      </div>
    </section>
  );
}

function Eye({ fieldOfView }: Pick<Props, 'fieldOfView'>): ReactNode {
  const { camera, size, invalidate } = useThree();
  useLayoutEffect(() => {
    if (!(camera instanceof PerspectiveCamera)) return;
    const aspect = size.width / size.height;
    Object.assign(camera, {
      aspect,
      near: 0.02,
      fov: 2 * degrees(Math.atan(Math.tan(radians(fieldOfView / 2)) / aspect)),
    });
    camera.position.copy(toScene(EYE));
    camera.lookAt(toScene(add(EYE, [100, 0, 0])));
    camera.updateProjectionMatrix();
    invalidate();
  }, [camera, size, fieldOfView, invalidate]);
  return null;
}
