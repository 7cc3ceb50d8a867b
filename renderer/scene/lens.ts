import { type Camera, OrthographicCamera, Raycaster, Vector2, Vector3 } from 'three';
import type { Axes } from '#core/math/rotator';
import { addScaled, dot, scale, subtract, type Vector } from '#core/math/vector';
import { directionFromScene, fromScene, toScene } from './coordinates';

/** px from the viewport's top left corner. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

export interface Ray {
  readonly from: Vector;
  readonly direction: Vector;
}

/** The camera as labels and handles need it: in Unreal's space, and in pixels. */
export interface Lens {
  readonly axes: Axes;
  /** Null behind the camera. */
  project(point: Vector): Pixel | null;
  /** The direction in which the camera sees a point. */
  toward(point: Vector): Vector;
  /** The line of sight through a pixel. */
  ray(pixel: Pixel): Ray;
  /** Where the line of sight through a pixel meets a plane, if it does. */
  onPlane(pixel: Pixel, origin: Vector, normal: Vector): Vector | null;
}

export function lensOf(camera: Camera, { width, height }: { width: number; height: number }): Lens {
  camera.updateMatrixWorld();
  const column = (index: number): Vector =>
    directionFromScene(new Vector3().setFromMatrixColumn(camera.matrixWorld, index));
  const axes = { right: column(0), up: column(1), forward: scale(column(2), -1) };
  function ray({ x, y }: Pixel): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
    return { from: fromScene(caster.ray.origin), direction: directionFromScene(caster.ray.direction) };
  }
  return {
    axes,
    project(point) {
      const { x, y, z } = toScene(point).project(camera);
      return Math.abs(z) <= 1 ? { x: ((x + 1) / 2) * width, y: ((1 - y) / 2) * height } : null;
    },
    toward: (point) =>
      camera instanceof OrthographicCamera
        ? axes.forward
        : directionFromScene(toScene(point).sub(camera.position).normalize()),
    ray,
    onPlane(pixel, origin, normal) {
      const { from, direction } = ray(pixel);
      const distance = dot(subtract(origin, from), normal) / dot(direction, normal);
      return distance > 0 && Number.isFinite(distance) ? addScaled(from, direction, distance) : null;
    },
  };
}

/** Cosine. A plane seen more edge-on than this would turn a twitch of the hand into metres. */
const EDGE_ON = 0.08;

export const isEdgeOn = (lens: Lens, point: Vector, normal: Vector): boolean =>
  Math.abs(dot(normal, lens.toward(point))) <= EDGE_ON;
