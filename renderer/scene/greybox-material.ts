import { type Color, ShaderMaterial } from 'three';
import { colourOf } from './colours';

const vertexShader = `
  varying vec3 place;
  void main() {
    place = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }`;

const fragmentShader = `
  uniform vec3 colour;
  uniform vec3 lineColour;
  uniform vec3 sky;
  uniform float opacity;
  varying vec3 place;

  // Lines one pixel wide, which fade out before they crowd into a moire.
  float grid(vec2 at) {
    vec2 perPixel = max(fwidth(at), 1e-6);
    vec2 line = 1.0 - min(abs(fract(at - 0.5) - 0.5) / perPixel, 1.0);
    line *= 1.0 - smoothstep(0.08, 0.3, perPixel);
    return max(line.x, line.y);
  }

  void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    vec3 weight = abs(normal);
    vec2 at = weight.y > 0.7 ? place.xz : weight.x > weight.z ? place.zy : place.xy;
    float light = 0.2 + 0.12 * normal.y + 0.68 * max(dot(normal, normalize(vec3(-0.35, 0.8, 0.55))), 0.0);
    vec3 surface = mix(colour * light, lineColour, max(grid(at) * 0.035, grid(at / 5.0) * 0.09));
    float haze = isOrthographic ? 0.0 : smoothstep(30.0, 160.0, length(place.xz - cameraPosition.xz) - 3.0 * abs(cameraPosition.y));
    gl_FragColor = vec4(mix(surface, sky, haze), opacity);
    #include <colorspace_fragment>
  }`;

/** A lit surface with a line at every metre, and a stronger one at every fifth. It needs no normals. */
export function greyboxMaterial(colour: Color, opacity = 1, setBack = 1): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader,
    fragmentShader,
    uniforms: {
      colour: { value: colour },
      lineColour: { value: colourOf('scene-edge') },
      sky: { value: colourOf('scene-sky') },
      opacity: { value: opacity },
    },
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    // Set back a little, so that edges, lines and paint lie on it without flicker.
    polygonOffset: true,
    polygonOffsetFactor: setBack,
    polygonOffsetUnits: 2 * setBack,
  });
}
