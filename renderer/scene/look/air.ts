import { Color, OrthographicCamera, PlaneGeometry, ShaderMaterial, Vector2 } from 'three';
import { colourOf } from '../colours';
import type { View } from './view';

/** Shared by every material that fades into the distance, and set before each view is drawn. */
export const airUniforms = {
  zenith: { value: new Color() },
  haze: { value: new Color() },
  /** m over the ground from the camera, where the haze begins and where nothing more is seen. */
  hazeRange: { value: new Vector2() },
  /** The sine of the angle at which the ground ends. It is below 0, so that a camera that looks down has a horizon. */
  horizon: { value: 0 },
};

export const AIR_GLSL = `
  uniform vec3 zenith, haze;
  uniform vec2 hazeRange;
  uniform float horizon;

  vec3 throughAir(vec3 colour, vec3 place) {
    float far = smoothstep(hazeRange.x, hazeRange.y, distance(place.xz, cameraPosition.xz));
    return mix(colour, haze, far * far);
  }`;

export function setAir({ camera, focus, clearFor = 0 }: View): void {
  const distance = camera instanceof OrthographicCamera ? 1e6 : Math.max(clearFor, camera.position.distanceTo(focus));
  const end = 1.35 * distance + 32;
  const height = Math.max(0, camera.position.y - focus.y);
  airUniforms.zenith.value = colourOf('scene-sky');
  airUniforms.haze.value = colourOf('scene-haze');
  airUniforms.hazeRange.value.set(0.85 * distance, end);
  airUniforms.horizon.value = -height / Math.hypot(height, end);
}

export const WHOLE_SCREEN = new PlaneGeometry(2, 2);

const vertexShader = `
  varying vec3 sight;
  void main() {
    vec3 seen = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0);
    sight = seen * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }`;

const fragmentShader = `
  ${AIR_GLSL}
  varying vec3 sight;
  void main() {
    float rise = isOrthographic ? 0.3 : abs(normalize(sight).y - horizon);
    gl_FragColor = vec4(mix(zenith, haze, exp(-7.0 * rise)), 1.0);
    #include <colorspace_fragment>
    // Without a little noise, so slow a gradient shows bands.
    gl_FragColor.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
  }`;

export const skyMaterial = (): ShaderMaterial =>
  new ShaderMaterial({ vertexShader, fragmentShader, uniforms: airUniforms, depthWrite: false });
