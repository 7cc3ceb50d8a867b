import { DoubleSide, MeshDepthMaterial, Vector3, Vector4, type WebGLProgramParametersWithUniforms } from 'three';
import { LIMITS } from '#core/base/limits';
import type { Vector } from '#core/math/vector';
import { METRES_PER_CM, toScene } from '../coordinates';
import type { View } from './view';

// A mesh is one piece, so what hides the action cannot be faded by itself. A trench is cut instead, from each hidden
// spot toward the camera. All that is above the trench's bed goes, so nothing is left hanging in the air. Indoors, the
// roof is also taken off, level all over.

const MOST_OPENINGS = 16;

/** Shared by all that is drawn on a mesh, and set before each view is drawn. */
export const cutUniforms = {
  /** For each: the middle of its bed, and its radius. */
  openings: { value: Array.from({ length: MOST_OPENINGS }, () => new Vector4()) },
  openingCount: { value: 0 },
  /** The heading to the camera, in X and Z, with the trench's slope in Y. */
  trench: { value: new Vector3() },
  roof: { value: 0 },
};

export const CUT_GLSL = `
  uniform vec4 openings[${MOST_OPENINGS}];
  uniform int openingCount;
  uniform vec3 trench;
  uniform float roof;

  float aboveCut(vec3 place) {
    const float SIDES = 12.0;
    // In radii. Wide trenches run together, and leave no spikes between them.
    const float HALF_WIDTH = 3.0;
    float bed = roof;
    for (int index = 0; index < openingCount; index++) {
      vec2 apart = place.xz - openings[index].xz;
      float radius = openings[index].w;
      float toward = dot(apart, trench.xz);
      float aside = length(apart - toward * trench.xz);
      float outside = max(aside - HALF_WIDTH * radius, -toward - 0.25 * radius);
      bed = min(bed, openings[index].y + trench.y * max(toward - 2.0 * radius, 0.0) + SIDES * max(outside, 0.0));
    }
    return place.y - bed;
  }`;

/** A spot that a mesh hides, on the ground below it. */
export interface Cutout {
  readonly ground: Vector;
  /** cm */
  readonly radius: number;
}

export interface Cut {
  readonly openings: readonly Cutout[];
  /** cm. All above this height goes. */
  readonly roof: number | null;
}

/** m. Walls stay up to the knee, so that their plan can still be read. */
const STUB = 0.7;

/** cm. Where meshes were cut off in the last view drawn. */
export const shownRoof = (): number => cutUniforms.roof.value / METRES_PER_CM;

/** All that says what was cut away in it, but for its camera. */
export const cutNumbers = ({ roof, openings, openingCount } = cutUniforms): number[] => [
  roof.value,
  ...openings.value.slice(0, openingCount.value).flatMap((opening) => opening.toArray()),
];

export function setCut({ camera }: View, { openings, roof }: Cut): void {
  cutUniforms.roof.value = (roof ?? 2 * LIMITS.coordinate) * METRES_PER_CM;
  const back = camera.getWorldDirection(new Vector3()).negate();
  const level = Math.max(1e-3, Math.hypot(back.x, back.z));
  cutUniforms.trench.value.set(back.x, 0.75 * Math.max(0, back.y), back.z).divideScalar(level);
  cutUniforms.openingCount.value = Math.min(MOST_OPENINGS, openings.length);
  openings.slice(0, MOST_OPENINGS).forEach(({ ground, radius }, index) => {
    const { x, y, z } = toScene(ground);
    cutUniforms.openings.value[index]?.set(x, y + STUB, z, radius * METRES_PER_CM);
  });
}

/** Gives one of three.js's own fragment shaders `place`, its position in the scene, and more declarations. */
export function withPlace(shader: WebGLProgramParametersWithUniforms, declarations: string): void {
  shader.vertexShader = shader.vertexShader.replace(
    'void main() {',
    'varying vec3 place;\nvoid main() {\nplace = (modelMatrix * vec4(position, 1.0)).xyz;',
  );
  shader.fragmentShader = shader.fragmentShader.replace(
    'void main() {',
    `varying vec3 place;\n${declarations}\nvoid main() {`,
  );
}

/** What is cut away casts no shadow. The offset keeps a face that has no normals from shading itself. */
export function cutDepthMaterial(): MeshDepthMaterial {
  const material = new MeshDepthMaterial({ side: DoubleSide, polygonOffset: true, polygonOffsetFactor: 2 });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, cutUniforms);
    withPlace(shader, CUT_GLSL);
    shader.fragmentShader = shader.fragmentShader.replace(
      'void main() {',
      'void main() {\nif (aboveCut(place) > 0.0) discard;',
    );
  };
  return material;
}
