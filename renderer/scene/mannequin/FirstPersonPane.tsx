import { Picture, SceneCanvas } from '../look/Picture';
import './first-person.css';
import { useThree } from '@react-three/fiber';
import { type ReactNode, useLayoutEffect } from 'react';
import { PerspectiveCamera } from 'three';
import { BARE_FLOOR } from '#core/level/level';
import { EYE } from '#core/mannequin/skeleton';
import { degrees, radians } from '#core/math/scalar';
import { add } from '#core/math/vector';
import { toScene } from '../coordinates';

import { Figure } from '../Figure';
import { LevelView } from '../LevelView';

interface Props {
  readonly title: string;
  /** Degrees, from side to side. */
  readonly fieldOfView: number;
  /** Says why there is nothing to see. */
  readonly note?: string;
  /** It takes more of the viewport, and shows past the screen's edges, so that a gizmo there is in reach. */
  readonly roomy?: boolean;
  /** What is drawn in 3D. */
  readonly children: ReactNode;
}

/** The share of a roomy pane's width that is the screen. */
const ROOMY_SCREEN = 0.8;

const AHEAD = toScene([700, 0, 0]);

/** The mannequin's own view, beside the main one. What a 16:9 screen would cut off is dimmed. */
export function FirstPersonPane({ title, fieldOfView, note, roomy, children }: Props): ReactNode {
  const screen = roomy ? ROOMY_SCREEN : 1;
  return (
    <section className="first-person" aria-label={title} data-roomy={roomy} style={{ '--screen': screen }}>
      <SceneCanvas>
        <Eye fieldOfView={fieldOfView} screen={screen} />
        <Picture yaw={0} views={(camera, size) => [{ camera, frame: { ...size, x: 0, y: 0 }, focus: AHEAD }]} />
        <LevelView level={BARE_FLOOR} />
        <Figure pose={() => ({ center: [1000, -150, 88], yaw: 180, tint: 'dummy' })} />
        {children}
      </SceneCanvas>
      <div className="screen">
        <span>{title}</span>
        {note && <p>{note}</p>}
      </div>
    </section>
  );
}

function Eye({ fieldOfView, screen }: Pick<Props, 'fieldOfView'> & { readonly screen: number }): ReactNode {
  const { camera, size, invalidate } = useThree();
  useLayoutEffect(() => {
    if (!(camera instanceof PerspectiveCamera)) return;
    const aspect = size.width / size.height;
    Object.assign(camera, {
      aspect,
      near: 0.02,
      fov: 2 * degrees(Math.atan(Math.tan(radians(fieldOfView / 2)) / screen / aspect)),
    });
    camera.position.copy(toScene(EYE));
    camera.lookAt(toScene(add(EYE, [100, 0, 0])));
    camera.updateProjectionMatrix();
    invalidate();
  }, [camera, size, fieldOfView, screen, invalidate]);
  return null;
}
