import { useFrame } from '@react-three/fiber';
import type { ReactNode } from 'react';
import {
  CustomBlending,
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  MaxEquation,
  PlaneGeometry,
  ShaderMaterial,
  Vector4,
} from 'three';
import type { Vector } from '#core/math/vector';
import type { Tint } from '../ui/tint';
import { animated } from './animated';
import { colourOf } from './colours';
import { METRES_PER_CM, toScene } from './coordinates';
import { useDisposable } from './use-disposable';

/** Each end has a strength from 0 to 1, which scales its width and its light. With both at one place, it is a glow. */
export type AddStreak = (tail: Vector, head: Vector, tailStrength: number, headStrength: number) => void;

const vertexShader = `
  attribute vec4 tail, head;
  uniform vec4 frame;
  uniform float radius, leastRadius;
  varying vec2 at, strengths, radii;
  varying float span;

  // The part of a streak that is behind the camera is cut off.
  vec4 ahead(vec4 end, vec4 other) {
    return end.w >= 0.1 ? end : mix(end, other, (0.1 - end.w) / max(other.w - end.w, 1e-6));
  }

  void main() {
    vec4 wholeFrom = projectionMatrix * modelViewMatrix * vec4(tail.xyz, 1.0);
    vec4 wholeTo = projectionMatrix * modelViewMatrix * vec4(head.xyz, 1.0);
    vec4 from = ahead(wholeFrom, wholeTo);
    vec4 to = ahead(wholeTo, wholeFrom);
    vec2 half_ = frame.zw / 2.0;
    vec2 start = from.xy / from.w * half_;
    vec2 apart = to.xy / to.w * half_ - start;
    span = length(apart);
    vec2 along = span > 1e-3 ? apart / span : vec2(1.0, 0.0);
    strengths = vec2(tail.w, head.w);
    radii = strengths * clamp(radius * projectionMatrix[1][1] * half_.y / vec2(from.w, to.w), leastRadius, 5.0 * leastRadius);
    at = position.xy * max(radii.x, radii.y) + vec2(step(0.0, position.x) * span, 0.0);
    vec2 pixel = start + at.x * along + at.y * vec2(-along.y, along.x);
    float depth = position.x > 0.0 ? to.z / to.w : from.z / from.w;
    gl_Position = vec4(pixel / half_, max(wholeFrom.w, wholeTo.w) < 0.1 ? 2.0 : depth, 1.0);
  }`;

const fragmentShader = `
  uniform vec3 colour;
  varying vec2 at, strengths, radii;
  varying float span;
  void main() {
    float share = clamp(at.x / max(span, 1e-3), 0.0, 1.0);
    float inward = 1.0 - length(vec2(at.x - share * span, at.y)) / max(mix(radii.x, radii.y, share), 1e-3);
    float strength = mix(strengths.x, strengths.y, share);
    vec3 hot = mix(colour, vec3(1.0), smoothstep(0.45, 0.8, inward) * strength * strength);
    gl_FragColor = vec4(hot * smoothstep(0.0, 0.6, inward) * min(1.0, 0.3 + strength), 1.0);
    #include <colorspace_fragment>
  }`;

const FLOATS = 8;

interface Props {
  /** Called on every frame. Streaks past `most` are not drawn. */
  draw(add: AddStreak): void;
  readonly most: number;
  readonly tint: Tint;
  /** cm */
  readonly radius: number;
  /** px. However small or far, a streak has this radius. */
  readonly leastRadius: number;
}

/** Tapered lines of light that move with the playhead, in one draw call. */
export const Streaks = animated(function Streaks({ draw, most, tint, radius, leastRadius }: Props): ReactNode {
  const geometry = useDisposable(() => {
    const ends = new InstancedInterleavedBuffer(new Float32Array(FLOATS * most), FLOATS).setUsage(DynamicDrawUsage);
    const { index, attributes } = new PlaneGeometry(2, 2);
    return Object.assign(new InstancedBufferGeometry(), { index, attributes, ends })
      .setAttribute('tail', new InterleavedBufferAttribute(ends, 4, 0))
      .setAttribute('head', new InterleavedBufferAttribute(ends, 4, 4));
  }, [most]);
  const material = useDisposable(() => {
    const uniforms = {
      frame: { value: new Vector4() },
      colour: { value: colourOf(tint) },
      radius: { value: 0 },
      leastRadius: { value: leastRadius },
    };
    // The lighter of two wins, so that a crowd of them does not burn out.
    const blending = { transparent: true, blending: CustomBlending, blendEquation: MaxEquation };
    const made = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      ...blending,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    return Object.assign(made, { uniforms });
  }, [tint, leastRadius]);

  useFrame(() => {
    const { ends } = geometry;
    let count = 0;
    draw((tail, head, tailStrength, headStrength) => {
      if (count < most) ends.set([...toScene(tail), tailStrength, ...toScene(head), headStrength], FLOATS * count++);
    });
    geometry.instanceCount = count;
    material.visible = count > 0;
    material.uniforms.radius.value = radius * METRES_PER_CM;
    ends.clearUpdateRanges();
    ends.addUpdateRange(0, FLOATS * Math.max(1, count));
    ends.needsUpdate = count > 0;
  });

  return (
    <mesh
      geometry={geometry}
      material={material}
      renderOrder={4.5}
      frustumCulled={false}
      onBeforeRender={(renderer) => renderer.getViewport(material.uniforms.frame.value)}
    />
  );
});
