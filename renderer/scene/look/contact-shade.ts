import {
  type Camera,
  DepthTexture,
  DoubleSide,
  type Material,
  Matrix4,
  Mesh,
  MeshDepthMaterial,
  type Object3D,
  ShaderMaterial,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { WHOLE_SCREEN } from './air';
import { isSolid } from './stillness';

/** What takes part in a shadow is put on this layer while its depth is drawn. */
const SOLIDS = 1;

const vertexShader = `
  varying vec2 at;
  void main() {
    at = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

// On a flat face, what one of two opposite taps rises toward the eye, the other falls. In a crease both rise.
const creaseShader = `
  uniform sampler2D depths;
  uniform mat4 unproject;
  uniform vec2 texel;
  varying vec2 at;
  const int PAIRS = 4;
  // Of the picture's height.
  const float REACH = 0.045;

  vec3 placeAt(vec2 uv) {
    vec4 place = unproject * vec4(2.0 * vec3(uv, textureLod(depths, uv, 0.0).r) - 1.0, 1.0);
    return place.xyz / place.w;
  }

  void main() {
    vec2 middle = (floor(at / texel) + 0.5) * texel;
    vec3 here = placeAt(middle);
    bool isFlat = unproject[2][3] == 0.0;
    vec3 toEye = isFlat ? vec3(0.0, 0.0, 1.0) : normalize(-here);
    float reach = 2.0 * REACH * unproject[1][1] * (isFlat ? 1.0 : -here.z);
    // Each pixel of a 4 by 4 tile has taps of its own, and the blur averages one tile.
    vec2 tile = mod(floor(gl_FragCoord.xy), 4.0);
    float turn = (tile.x + 4.0 * tile.y) / 16.0;
    float shade = 0.0;
    for (int pair = 0; pair < PAIRS; pair++) {
      float angle = (float(pair) + turn) * 2.4;
      float share = (float(pair) + fract(turn * 7.0) + 0.3) / float(PAIRS);
      vec2 apart = round(vec2(cos(angle), sin(angle)) * share * REACH / texel.y) * texel;
      vec3 a = placeAt(middle + apart) - here;
      vec3 b = placeAt(middle - apart) - here;
      vec2 lengths = vec2(length(a), length(b)) + 1e-6;
      bool isInside = all(lessThan(abs(middle - 0.5) + abs(apart), vec2(0.5)));
      float near = isInside ? 1.0 - smoothstep(0.9 * reach, 2.6 * reach, max(lengths.x, lengths.y)) : 0.0;
      shade += near * clamp(dot(a, toEye) / lengths.x + dot(b, toEye) / lengths.y - 0.04, 0.0, 1.0);
    }
    gl_FragColor = vec4(shade / float(PAIRS));
  }`;

const blurShader = `
  uniform sampler2D creases;
  uniform vec2 texel;
  varying vec2 at;
  float tap(float x, float y) { return texture2D(creases, at + vec2(x, y) * texel).r; }
  void main() {
    gl_FragColor = vec4(tap(-1.5, -1.5) + tap(0.5, -1.5) + tap(-1.5, 0.5) + tap(0.5, 0.5)) / 4.0;
  }`;

/** How much each pixel of a view lies where solids meet, from 0 to 1: ambient occlusion, in screen space. */
export class ContactShade {
  private readonly depths = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) });
  private readonly creases = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly blurred = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly uniforms = {
    depths: { value: this.depths.depthTexture },
    creases: { value: this.creases.texture },
    unproject: { value: new Matrix4() },
    texel: { value: new Vector2() },
  };
  private readonly passes = [creaseShader, blurShader].map((fragmentShader) => {
    const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms: this.uniforms, depthTest: false });
    return Object.assign(new Mesh(WHOLE_SCREEN, material), { frustumCulled: false });
  });
  private readonly plainDepth = new MeshDepthMaterial({ side: DoubleSide, colorWrite: false });

  readonly texture = this.blurred.texture;

  draw(renderer: WebGLRenderer, scene: Object3D, camera: Camera, width: number, height: number): void {
    for (const target of [this.depths, this.creases, this.blurred]) target.setSize(width, height);
    this.drawDepths(renderer, scene, camera);
    this.uniforms.unproject.value.copy(camera.projectionMatrixInverse);
    this.uniforms.texel.value.set(1 / width, 1 / height);
    this.passes.forEach((pass, index) => {
      renderer.setRenderTarget(index === 0 ? this.creases : this.blurred);
      renderer.render(pass, camera);
    });
    renderer.setRenderTarget(null);
  }

  private drawDepths(renderer: WebGLRenderer, scene: Object3D, camera: Camera): void {
    const own = new Map<Mesh, Material | Material[]>();
    scene.traverseVisible((object) => {
      if (!isSolid(object)) return;
      own.set(object, object.material);
      object.material = object.customDepthMaterial ?? this.plainDepth;
      object.layers.enable(SOLIDS);
    });
    camera.layers.set(SOLIDS);
    renderer.setRenderTarget(this.depths);
    renderer.render(scene, camera);
    camera.layers.set(0);
    for (const [mesh, material] of own) {
      mesh.material = material;
      mesh.layers.disable(SOLIDS);
    }
  }

  dispose(): void {
    const materials = [this.plainDepth, ...this.passes.map(({ material }) => material)];
    for (const part of [this.depths, this.creases, this.blurred, ...materials]) part.dispose();
  }
}
