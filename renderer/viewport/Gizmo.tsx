import { invalidate, useThree } from '@react-three/fiber';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Object3D } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Pose } from '#core/math/quaternion';
import { radians } from '#core/math/scalar';
import { cancelEdit, commitEdit } from '../state/edits';
import { trackDrag } from '../ui/drag';
import { leaveField } from '../ui/focus';
import { colourOf } from './colours';
import { fromScene, METRES_PER_CM, rotationFromScene, rotationToScene, toScene } from './coordinates';
import { useDisposable } from './use-disposable';

interface Props {
  /** The name of the undo step. */
  readonly label: string;
  readonly pose: Pose;
  readonly mode: 'move' | 'turn';
  /** Whether its axes are the world's or the object's own. */
  readonly space: 'world' | 'local';
  /** cm and degrees. Shift turns snapping off. */
  readonly snap?: { readonly move: number; readonly turn: number };
  /** Previews the edit. */
  onChange(pose: Pose): void;
}

/** px. Its size on screen, whatever the viewport's. */
const SIZE = 520;

/** Arrows and rings in Unreal's colours. One drag is one undo step, and Escape cancels it. */
export function Gizmo({ label, pose, mode, space, snap, onChange }: Props): ReactNode {
  const camera = useThree((three) => three.camera);
  const canvas = useThree((three) => three.gl.domElement);
  const height = useThree((three) => three.size.height);
  const [object] = useState(() => new Object3D());
  // It is fed the pointer by hand, so that the camera's controls never see a press that it takes.
  const helper = useDisposable(() => {
    const made = new TransformControls(camera).attach(object);
    made.setColors(colourOf('axis-x'), colourOf('axis-z'), colourOf('axis-y'), colourOf('client'));
    made.addEventListener('change', () => invalidate());
    return made.getHelper();
  }, [camera, object]);
  const { controls } = helper;
  useEffect(() => {
    Object.assign(controls, { mode: mode === 'move' ? 'translate' : 'rotate', space, size: SIZE / height });
  }, [controls, mode, space, height]);

  const pointerOf = ({ clientX, clientY }: PointerEvent, button: number): PointerEvent => {
    const box = canvas.getBoundingClientRect();
    return {
      x: (2 * (clientX - box.x)) / box.width - 1,
      y: 1 - (2 * (clientY - box.y)) / box.height,
      button,
    } as PointerEvent;
  };
  const hover = useEffectEvent(
    (event: PointerEvent) => event.buttons === 0 && controls.pointerHover(pointerOf(event, -1)),
  );

  const press = useEffectEvent((event: PointerEvent) => {
    controls.pointerHover(pointerOf(event, 0));
    if (event.button !== 0 || controls.axis === null || event.target !== canvas) return;
    event.stopImmediatePropagation();
    leaveField();
    helper.updateMatrixWorld();
    controls.pointerDown(pointerOf(event, 0));
    const release = (then: () => void) => (): void => {
      controls.pointerUp(null);
      then();
    };
    trackDrag(
      { clientX: event.clientX, clientY: event.clientY, pointerId: event.pointerId, currentTarget: canvas },
      {
        move(now) {
          const grid = now.shiftKey ? undefined : snap;
          controls.setTranslationSnap(grid ? grid.move * METRES_PER_CM : null);
          controls.setRotationSnap(grid ? radians(grid.turn) : null);
          controls.pointerMove(pointerOf(now, -1));
          onChange({ position: fromScene(object.position), rotation: rotationFromScene(object.quaternion) });
        },
        end: release(() => commitEdit(label)),
        cancel: release(cancelEdit),
      },
    );
  });

  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    canvas.addEventListener('pointermove', hover, options);
    canvas.addEventListener('pointerdown', press, options);
    return () => listening.abort();
  }, [canvas]);

  return (
    <>
      <primitive
        object={object}
        position={toScene(pose.position).toArray()}
        quaternion={rotationToScene(pose.rotation).toArray()}
      />
      <primitive object={helper} />
    </>
  );
}
