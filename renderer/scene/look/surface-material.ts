import { type Color, DoubleSide, MeshLambertMaterial, type Texture, Vector4 } from 'three';
import type { Rectangle } from '../label-layout';
import { AIR_GLSL, airUniforms } from './air';
import { CUT_GLSL, cutUniforms, withPlace } from './cut';

const shadeUniforms = {
  contactShade: { value: null as Texture | null },
  /** Where the view is on the canvas, in the device's pixels. Its width is 0 where there is no shade. */
  shadeFrame: { value: new Vector4() },
};

/** `frame` is from the canvas's bottom left corner. */
export function setContactShade(
  shade: Texture | undefined,
  { x, y, width, height }: Rectangle,
  pixelRatio: number,
): void {
  shadeUniforms.contactShade.value = shade ?? null;
  shadeUniforms.shadeFrame.value.set(x, y, width, height).multiplyScalar(shade ? pixelRatio : 0);
}

const DECLARATIONS = `
  ${AIR_GLSL}
  ${CUT_GLSL}
  uniform sampler2D contactShade;
  uniform vec4 shadeFrame;

  // Lines one pixel wide, which fade out before they crowd into a moire.
  float grid(vec2 at) {
    vec2 perPixel = max(fwidth(at), 1e-6);
    vec2 line = 1.0 - min(abs(fract(at - 0.5) - 0.5) / perPixel, 1.0);
    line *= 1.0 - smoothstep(0.06, 0.25, perPixel);
    return max(line.x, line.y);
  }`;

// A vertex's fourth channel says whether it has a colour of its own.
const COLOUR = `
  float isPlain = 1.0;
  #ifdef USE_COLOR_ALPHA
    isPlain -= vColor.a;
    diffuseColor.rgb = mix(0.8 * vColor.rgb, diffuseColor.rgb, isPlain);
  #endif`;

const FINISH = `
  vec3 facing = normal * mat3(viewMatrix);
  outgoingLight *= mix(vec3(1.0), vec3(GROUND), isPlain * smoothstep(0.6, 0.85, facing.y));
  #ifdef GRID
    vec3 weight = abs(facing);
    vec2 at = weight.y > 0.7 ? place.xz : weight.x > weight.z ? place.zy : place.xy;
    outgoingLight *= 1.0 + GRID * max(0.4 * grid(at), grid(at / 5.0));
  #endif
  #ifdef OPAQUE
    if (shadeFrame.z > 0.0) {
      float shade = texture2D(contactShade, (gl_FragCoord.xy - shadeFrame.xy) / shadeFrame.zw).r;
      outgoingLight *= 1.0 - min(0.62, 1.8 * shade);
    }
  #endif
  #ifdef CUT
    float above = aboveCut(place);
    // A dark rim shows that this is a section, and not where the wall ends.
    outgoingLight *= mix(0.25, 1.0, smoothstep(1.0, 2.5, -above / max(fwidth(above), 1e-6)));
    if (above > 0.0) discard;
  #endif
  outgoingLight = throughAir(outgoingLight, place);
  #include <opaque_fragment>`;

export interface Surface {
  readonly colour: Color;
  /** How much lighter the line at every fifth metre is, or darker if below 0. Those between are fainter. */
  readonly grid: number;
  /** What the colour of a face that can be stood on is multiplied by. Darker ground stands out from walls, and shows paint. */
  readonly ground?: readonly [number, number, number];
  readonly opacity?: number;
  /** Of a level's mesh: it has two sides, and may be cut away. */
  readonly mesh?: { readonly hasColours: boolean };
}

/** A lit face of a level. It needs no normals. */
export function surfaceMaterial({ colour, grid, ground = [1, 1, 1], opacity = 1, mesh }: Surface): MeshLambertMaterial {
  const material = new MeshLambertMaterial({
    color: colour,
    flatShading: true,
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    // Set back a little, so that edges, lines and paint lie on it without flicker.
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 2,
    ...(mesh && { side: DoubleSide, forceSinglePass: true, vertexColors: mesh.hasColours }),
  });
  material.defines = {
    GROUND: ground.join(),
    ...(grid !== 0 && { GRID: grid.toFixed(2) }),
    ...(mesh && opacity === 1 && { CUT: '' }),
  };
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, airUniforms, cutUniforms, shadeUniforms);
    withPlace(shader, DECLARATIONS);
    shader.fragmentShader = shader.fragmentShader
      .replace('#include <color_fragment>', COLOUR)
      .replace('#include <opaque_fragment>', FINISH);
  };
  return material;
}
