import { invalidate, useThree } from '@react-three/fiber';
import { type ReactNode, useEffect, useState } from 'react';
import { Object3D, Plane, Quaternion, Raycaster, Vector2, Vector3 } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Pose } from '#core/math/quaternion';
import { radians } from '#core/math/scalar';
import { type Edit, editSetter } from '../state/edits';
import { dragPointer } from '../ui/drag';
import { leaveField } from '../ui/focus';
import { pressOn } from '../ui/pointer';
import { useListener } from '../ui/use-listener';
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
  /** It is about a quarter of this many px across. */
  readonly size?: number;
  /** cm and degrees. Shift turns snapping off. */
  readonly snap?: { readonly move: number; readonly turn: number };
  /** The edit that gives it this pose. */
  moveTo(pose: Pose): Edit | undefined;
}

const SIZE = 520;

/** Cosine. A ring that is seen more edge-on than this is dragged along its length, as the library does it. */
const EDGE_ON = 0.25;

/** Turns the object so that the point of the ring that was pressed stays under the pointer. */
function turnOnRing(
  { axis, space, camera }: TransformControls,
  object: Object3D,
  pointerOf: (event: PointerEvent) => { x: number; y: number },
  press: PointerEvent,
): ((now: PointerEvent, step: number) => void) | null {
  const start = object.quaternion.clone();
  const normal = new Vector3(Number(axis === 'X'), Number(axis === 'Y'), Number(axis === 'Z'));
  if (space === 'local') normal.applyQuaternion(start);
  const plane = new Plane().setFromNormalAndCoplanarPoint(normal, object.position);
  const caster = new Raycaster();
  function spokeAt(event: PointerEvent): Vector3 | undefined {
    caster.setFromCamera(new Vector2().copy(pointerOf(event)), camera);
    return caster.ray.intersectPlane(plane, new Vector3())?.sub(object.position);
  }

  const first = spokeAt(press);
  if (!first || Math.abs(caster.ray.direction.dot(normal)) < EDGE_ON) return null;
  return (now, step) => {
    const spoke = spokeAt(now) ?? first;
    const angle = Math.atan2(first.clone().cross(spoke).dot(normal), first.dot(spoke));
    object.quaternion.copy(new Quaternion().setFromAxisAngle(normal, Math.round(angle / step) * step).multiply(start));
  };
}

/** Arrows and rings in Unreal's colours. One drag is one undo step, and Escape cancels it. */
export function Gizmo({ label, pose, mode, space, size = SIZE, snap, moveTo }: Props): ReactNode {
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
    Object.assign(controls, { mode: mode === 'move' ? 'translate' : 'rotate', space, size: size / height });
  }, [controls, mode, space, size, height]);

  const pointerOf = ({ clientX, clientY }: PointerEvent, button: number): PointerEvent => {
    const box = canvas.getBoundingClientRect();
    return {
      x: (2 * (clientX - box.x)) / box.width - 1,
      y: 1 - (2 * (clientY - box.y)) / box.height,
      button,
    } as PointerEvent;
  };
  const hover = (event: PointerEvent) => event.buttons === 0 && controls.pointerHover(pointerOf(event, -1));

  function press(event: PointerEvent): void {
    controls.pointerHover(pointerOf(event, 0));
    if (event.button !== 0 || controls.axis === null || event.target !== canvas) return;
    event.stopImmediatePropagation();
    leaveField();
    helper.updateMatrixWorld();
    controls.pointerDown(pointerOf(event, 0));
    const turnTo = mode === 'turn' ? turnOnRing(controls, object, (now) => pointerOf(now, -1), event) : null;
    function poseAt(now: PointerEvent): Pose {
      const grid = now.shiftKey ? undefined : snap;
      controls.setTranslationSnap(grid ? grid.move * METRES_PER_CM : null);
      controls.setRotationSnap(grid ? radians(grid.turn) : null);
      if (turnTo) turnTo(now, grid ? radians(grid.turn) : Number.EPSILON);
      else controls.pointerMove(pointerOf(now, -1));
      return { position: fromScene(object.position), rotation: rotationFromScene(object.quaternion) };
    }
    dragPointer(pressOn(canvas, event), editSetter(label, moveTo), poseAt, () => controls.pointerUp(null));
  }
  useListener(canvas, ['pointermove'], hover, true);
  useListener(canvas, ['pointerdown'], press, true);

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
