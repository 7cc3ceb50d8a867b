import type { ReactNode } from 'react';
import { ShaderMaterial, SphereGeometry } from 'three';
import type { Vector } from '#core/math/vector';
import type { Tint } from '../ui/tint';
import { colourOf } from './colours';
import { METRES_PER_CM, toScene } from './coordinates';
import { useDisposable } from './use-disposable';

const UNIT_SPHERE = new SphereGeometry(1, 48, 24);

const vertexShader = `
  varying vec3 facing;
  varying vec3 toEye;
  varying float height;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    facing = normalMatrix * normal;
    toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : -seen.xyz;
    height = (modelMatrix * vec4(position, 1.0)).y;
    gl_Position = projectionMatrix * seen;
  }`;

const fragmentShader = `
  uniform vec3 colour;
  uniform float fill;
  uniform bool hasFloor;
  varying vec3 facing;
  varying vec3 toEye;
  varying float height;
  void main() {
    if (hasFloor && height < 0.0) discard;
    float rim = 1.0 - abs(dot(normalize(facing), normalize(toEye)));
    gl_FragColor = vec4(colour, fill + 0.6 * pow(rim, 5.0));
    #include <colorspace_fragment>
  }`;

interface Props {
  readonly center: Vector;
  readonly radius: number;
  readonly tint: Tint;
  /** Nothing is drawn below it. */
  readonly floor: boolean;
  /** The opacity at its middle. */
  readonly fill?: number;
}

/** A bubble: clear in the middle and bright at the rim, so that nested ones and what they hold all stay readable. */
export function BlastVolume({ center, radius, tint, floor, fill = 0 }: Props): ReactNode {
  const material = useDisposable(() => {
    const uniforms = { colour: { value: colourOf(tint) }, fill: { value: fill }, hasFloor: { value: floor } };
    return new ShaderMaterial({ vertexShader, fragmentShader, uniforms, transparent: true, depthWrite: false });
  }, [tint, fill, floor]);
  return (
    <mesh
      geometry={UNIT_SPHERE}
      material={material}
      position={toScene(center)}
      scale={Math.max(radius, 0.01) * METRES_PER_CM}
      renderOrder={4}
    />
  );
}
