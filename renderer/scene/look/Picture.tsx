import { Canvas, useFrame } from '@react-three/fiber';
import { type ReactNode, useRef, useState } from 'react';
import type { Camera, DirectionalLight } from 'three';
import { axesOf } from '#core/math/rotator';
import type { Size } from '../../ui/use-size';
import { colourOf } from '../colours';
import { directionToScene } from '../coordinates';
import { useDisposable } from '../use-disposable';
import { setAir, skyMaterial, WHOLE_SCREEN } from './air';
import { ContactShade } from './contact-shade';
import { cutNumbers } from './cut';
import { useDetail } from './quality';
import { watchStillness } from './stillness';
import { aimSun } from './sun';
import { setContactShade } from './surface-material';
import type { View } from './view';

/** A canvas that draws only when something has changed. It needs a `Picture` among its children. */
export const SceneCanvas = ({ children }: { readonly children: ReactNode }): ReactNode => (
  <Canvas
    frameloop="demand"
    flat
    shadows="percentage"
    dpr={[0.5, useDetail().mostPixelRatio]}
    resize={{ debounce: 0, scroll: false }}
    camera={{ manual: true }}
  >
    {children}
  </Canvas>
);

interface Props {
  /** Asked on every frame, after everything has moved. There are at most two, and the second is drawn over the first. */
  views(camera: Camera, size: Size): readonly View[];
  /** Called just before each is drawn. */
  onView?(view: View): void;
  /** The heading that the picture is first seen along. The sun stands to the left of it, so that shadows fall in sight. */
  readonly yaw: number;
}

/** Degrees. */
const SUN = { height: 50, aside: -128 };

/** Lights the scene and draws it: sky, shadows, contact shade and all. */
export function Picture({ views, onView, yaw }: Props): ReactNode {
  const { shadowSize, shadeScale } = useDetail();
  const sun = useRef<DirectionalLight>(null);
  const fill = useRef<DirectionalLight>(null);
  const sky = useDisposable(skyMaterial, []);
  const shades = [useDisposable(() => new ContactShade(), []), useDisposable(() => new ContactShade(), [])];
  const [stillnesses] = useState(() => [watchStillness(), watchStillness()]);

  useFrame(({ gl, scene, camera, size }) => {
    if (!sun.current || !fill.current) return;
    gl.shadowMap.autoUpdate = false;
    const all = views(camera, size);
    for (const [index, view] of all.entries()) {
      const { x, y, width, height } = view.frame;
      if (width < 1 || height < 1) continue;
      onView?.(view);
      setAir(view);
      aimSun(sun.current, directionToScene(axesOf([SUN.height, yaw + SUN.aside, 0]).forward), view);
      view.camera.getWorldDirection(fill.current.position).negate();

      const [across, up] = [Math.ceil(width * shadeScale), Math.ceil(height * shadeScale)];
      view.camera.updateMatrixWorld();
      const { matrixWorld, projectionMatrix } = view.camera;
      // A context that was lost comes back with a new `info`, and with nothing drawn.
      const setting = [gl.info, sun.current, all.length, across, up, yaw, ...view.focus, ...cutNumbers()];
      const isStill = stillnesses[index]?.(scene, [...setting, ...matrixWorld.elements, ...projectionMatrix.elements]);
      const shade = shadeScale > 0 ? shades[index] : undefined;
      if (!isStill) shade?.draw(gl, scene, view.camera, across, up);
      const bottom = size.height - y - height;
      setContactShade(shade?.texture, { x, y: bottom, width, height }, gl.getPixelRatio());
      gl.setViewport(x, bottom, width, height);
      gl.setScissor(x, bottom, width, height);
      gl.setScissorTest(index > 0);
      // Two views take turns with the one map.
      gl.shadowMap.needsUpdate = !isStill || all.length > 1;
      gl.render(scene, view.camera);
    }
  }, 1);

  return (
    <>
      <mesh geometry={WHOLE_SCREEN} material={sky} renderOrder={9} frustumCulled={false} />
      <hemisphereLight args={[colourOf('scene-skylight'), colourOf('scene-bounce'), 1.15]} />
      <directionalLight
        key={shadowSize}
        ref={sun}
        color={colourOf('scene-sun')}
        intensity={2.7}
        castShadow
        shadow-mapSize={[shadowSize, shadowSize]}
        shadow-radius={Math.max(1, shadowSize / 1400)}
      />
      <directionalLight ref={fill} intensity={0.5} />
    </>
  );
}
