import {
  type BufferGeometry,
  Color,
  CubeCamera,
  DoubleSide,
  HalfFloatType,
  type Matrix4,
  Mesh,
  NearestFilter,
  Scene,
  ShaderMaterial,
  type Texture,
  type Vector3,
  WebGLCubeRenderTarget,
  type WebGLRenderer,
} from 'three';

/** Texels across a face. At 5 m, one is 2 cm wide. */
const RESOLUTION = 512;

const vertexShader = `
  varying vec3 place;
  void main() {
    place = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }`;

// Nearness and not distance, so that the black of an empty direction means endlessly far.
const fragmentShader = `
  varying vec3 place;
  void main() {
    gl_FragColor = vec4(1.0 / (1.0 + distance(place, cameraPosition)), 0.0, 0.0, 1.0);
  }`;

export interface Solid {
  readonly geometry: BufferGeometry;
  readonly matrix: Matrix4;
}

/** What a point can see of a level: for each direction, 1 / (1 + the metres to the first solid). */
export class BlastShadows {
  private readonly target = new WebGLCubeRenderTarget(RESOLUTION, {
    type: HalfFloatType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    generateMipmaps: false,
  });
  private readonly camera = new CubeCamera(0.002, 200, this.target);
  private readonly material = new ShaderMaterial({ vertexShader, fragmentShader, side: DoubleSide });
  private readonly scene = Object.assign(new Scene(), { background: new Color('black') });
  private solids: readonly Solid[] = [];

  get texture(): Texture {
    return this.target.texture;
  }

  /** It draws only if the level or the point has changed. With nothing in the way, the point does not matter. */
  update(renderer: WebGLRenderer, solids: readonly Solid[], from: Vector3): void {
    const isOpen = solids.every(({ geometry }) => !geometry.attributes.position?.count);
    if (this.solids === solids && (isOpen || this.camera.position.equals(from))) return;
    this.solids = solids;
    this.scene.clear();
    for (const { geometry, matrix } of solids) {
      this.scene.add(Object.assign(new Mesh(geometry, this.material), { matrix, matrixAutoUpdate: false }));
    }
    this.camera.position.copy(from);
    this.camera.update(renderer, this.scene);
  }

  dispose(): void {
    this.target.dispose();
    this.material.dispose();
    this.camera.position.setScalar(Number.NaN);
  }
}
