import { useThree } from '@react-three/fiber';
import { memo, type ReactNode, useMemo } from 'react';
import { BufferAttribute, BufferGeometry, ShaderMaterial } from 'three';
import { sameData } from '#core/base/json';
import type { Vector } from '#core/math/vector';
import { colourOf } from './colours';
import { useDisposable } from './use-disposable';
import { type Tints, usePoints } from './use-points';

interface Props {
  readonly points: readonly Vector[];
  readonly tint: Tints;
  /** px, with the outline. */
  readonly size: number;
  readonly hollow?: boolean;
}

/** px. A smaller dot would be all outline. */
const MIN_OUTLINED = 6;

const vertexShader = `
  uniform float size;
  varying vec3 colour;
  void main() {
    colour = color;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    gl_PointSize = size;
  }`;

const fragmentShader = `
  uniform float size;
  uniform float hollow;
  uniform bool outlined;
  uniform vec3 outline;
  varying vec3 colour;
  void main() {
    float fromEdge = (0.5 - length(gl_PointCoord - 0.5)) * size;
    float fill = outlined ? smoothstep(0.8, 1.8, fromEdge) * (1.0 - hollow * smoothstep(2.2, 3.2, fromEdge)) : 1.0;
    gl_FragColor = vec4(mix(outline, colour, fill), smoothstep(0.0, 1.0, fromEdge));
    #include <colorspace_fragment>
  }`;

const POINTS = {
  make: (positions: Float32Array, colours: Float32Array) =>
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('color', new BufferAttribute(colours, 3)),
  limit: (geometry: BufferGeometry, count: number) => geometry.setDrawRange(0, count),
};

/** Markers of a constant size on screen, which no solid hides. A larger one covers a smaller. */
export const Dots = memo(function Dots({ points, tint, size, hollow = false }: Props): ReactNode {
  const pixelRatio = useThree(({ viewport }) => viewport.dpr);
  const geometry = usePoints(points, POINTS, tint);
  const material = useDisposable(() => {
    const uniforms = {
      size: { value: size * pixelRatio },
      outlined: { value: size >= MIN_OUTLINED },
      hollow: { value: Number(hollow) },
      outline: { value: colourOf('surface-sunken') },
    };
    return new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms,
      vertexColors: true,
      transparent: true,
      depthTest: false,
    });
  }, [size, pixelRatio, hollow]);
  return useMemo(
    () => <points geometry={geometry} material={material} renderOrder={5 + size} frustumCulled={false} />,
    [geometry, material, size],
  );
}, sameData);
