import { useFrame } from '@react-three/fiber';
import { range } from 'd3-array';
import { type ReactNode, useMemo, useState } from 'react';
import { DoubleSide, Matrix4, ShaderMaterial } from 'three';
import { damageBetween } from '#core/damage/falloff';
import { capsuleOf } from '#core/kinds/enemy';
import { reachOf } from '#core/kinds/grenade/area';
import { falloffOf, radiiOf } from '#core/kinds/grenade/blast';
import { enemyOf, lethalBandsOf } from '#core/kinds/grenade/lethality';
import { meshesIn } from '#core/level/level';
import { waveAt } from '../../scene/BlastBurst';
import { colourOf } from '../../scene/colours';
import { METRES_PER_CM, toScene } from '../../scene/coordinates';
import { useFaded } from '../../scene/faded';
import { boxFaces } from '../../scene/level-geometry';
import { CUT_GLSL, cutUniforms } from '../../scene/look/cut';
import { MeshView, solidOf } from '../../scene/MeshView';
import { useDisposable } from '../../scene/use-disposable';
import { BlastShadows } from './blast-shadows';
import type { ThrowProps } from './throw-preview';
import { lookOf, sinceBlast } from './throw-preview';

const vertexShader = `
  varying vec3 place;
  void main() {
    place = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }`;

/** The shader is given the falloff at so many even steps, from the inner radius to the outer. */
const FALLOFF_STEPS = 96;
/** The edges of the lethal bands that get a ring. */
const KILL_EDGES = 8;

// Core's `expose` for a character standing on each pixel. A browser test holds the range and the cover of the two together.
const fragmentShader = `
  ${CUT_GLSL}
  uniform vec3 blast;
  uniform float inner, outer, wave, halfHeight, girth, fullShare, area;
  uniform float kills[${KILL_EDGES}];
  uniform float shares[${FALLOFF_STEPS + 1}];
  uniform bool toSurface;
  uniform samplerCube nearness;
  uniform vec3 innerColour, killColour, outerColour, areaColour;
  varying vec3 place;

  vec4 withRing(vec4 paint, float range, float radius, vec3 colour, float strength) {
    float pixels = abs(range - radius) / max(fwidth(range), 1e-6);
    float ring = radius > 0.0 ? (1.0 - smoothstep(0.4, 1.4, pixels)) * strength : 0.0;
    float opacity = mix(paint.a, 1.0, ring);
    return vec4(mix(paint.rgb, colour, ring / max(opacity, 1e-6)), opacity);
  }

  void main() {
    vec3 toCentre = place + vec3(0.0, halfHeight, 0.0) - blast;
    float offAxis = max(abs(toCentre.y) - halfHeight + girth, 0.0);
    float range = toSurface ? length(vec2(length(toCentre.xz), offAxis)) - girth : length(toCentre);
    bool shielded = textureCube(nearness, toCentre).r > 1.0 / (1.0 + length(toCentre));

    float steps = clamp((range - inner) / max(outer - inner, 1e-6), 0.0, 0.9999) * ${FALLOFF_STEPS}.0;
    float share = range <= inner ? fullShare : mix(shares[int(steps)], shares[int(steps) + 1], fract(steps));
    vec4 paint = vec4(mix(outerColour, innerColour, share * share), 0.16 + 0.52 * share);
    if (shielded) paint = vec4(0.0, 0.0, 0.0, mod(gl_FragCoord.x + gl_FragCoord.y, 6.0) < 1.5 ? 0.55 : 0.3);
    if (range >= outer * wave || share == 0.0) paint.a = 0.0;
    if (length(toCentre) <= area && !shielded) paint = vec4(mix(areaColour, paint.rgb, paint.a), max(paint.a, 0.3));

    float strength = shielded || range > outer * wave * 1.05 ? 0.3 : 1.0;
    paint = withRing(paint, range, outer, outerColour, strength);
    for (int edge = 0; edge < ${KILL_EDGES}; edge++) paint = withRing(paint, range, kills[edge], killColour, strength);
    paint = withRing(paint, range, inner, innerColour, strength);
    paint = withRing(paint, length(toCentre), area, areaColour, shielded ? 0.3 : 1.0);
    if (normalize(cross(dFdx(place), dFdy(place))).y < 0.7) discard;
    #ifdef CUT
      if (aboveCut(place) > 0.0) discard;
    #endif
    gl_FragColor = paint;
    #include <colorspace_fragment>
  }`;

const paintMaterial = (uniforms: ShaderMaterial['uniforms'], defines: Record<string, string>): ShaderMaterial =>
  new ShaderMaterial({
    vertexShader,
    fragmentShader,
    uniforms,
    defines,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });

/** Paints each patch of ground with the damage that someone standing there would take and with the area, and hatches what cover shields. */
export function BlastPaint({ preview: { input, run }, releasedAt = 0 }: ThrowProps): ReactNode {
  const { level, setup, assets } = input;
  const shadows = useDisposable(() => new BlastShadows(), []);
  const boxes = useDisposable(() => boxFaces(level.boxes), [level]);
  const solids = useMemo(
    () => [{ geometry: boxes, matrix: new Matrix4() }, ...meshesIn(level).map(solidOf)],
    [boxes, level],
  );
  // Paint on a glass roof would hide the room below.
  const faded = useFaded(level);
  const painted = useDisposable(
    () => boxFaces(level.boxes.filter(({ seeThrough }, index) => !seeThrough && !faded.includes(index))),
    [level, faded],
  );
  const [uniforms] = useState((): ShaderMaterial['uniforms'] => ({ ...cutUniforms }));
  const material = useDisposable(() => paintMaterial(uniforms, {}), [uniforms]);
  const onMeshes = useDisposable(() => paintMaterial(uniforms, { CUT: '' }), [uniforms]);

  const capsule = capsuleOf(enemyOf(input));
  const blast = toScene(run.trace.end.position);
  const falloff = falloffOf(assets.grenade);
  const damages = range(FALLOFF_STEPS + 1).map((step) => damageBetween(falloff, step / FALLOFF_STEPS));
  const most = Math.max(falloff.damage, ...damages) || 1;
  const shares = damages.map((damage) => damage / most);
  const edges = lethalBandsOf(assets.grenade)(enemyOf(input)).flat();
  const kills = range(KILL_EDGES).map((edge) => (edges.at(-1 - edge) ?? 0) * METRES_PER_CM);
  const [radii, { area }] = [radiiOf(assets.grenade), run.trace];
  const outer = radii.outer * METRES_PER_CM;
  useFrame(({ gl }) => {
    shadows.update(gl, solids, blast);
    const since = sinceBlast(run.trace, releasedAt);
    const values = {
      blast,
      outer,
      halfHeight: capsule.halfHeight * METRES_PER_CM,
      girth: capsule.radius * METRES_PER_CM,
      wave: waveAt(since),
      inner: radii.inner * METRES_PER_CM,
      fullShare: falloff.damage / most,
      shares,
      kills,
      area: area && (since === null || (since >= 0 && since <= area.to - area.from)) ? area.radius * METRES_PER_CM : 0,
      areaColour: colourOf(area ? lookOf(area).tint : 'fire'),
      toSurface: setup.damageDistance === 'surface',
      nearness: shadows.texture,
      innerColour: colourOf('inner'),
      killColour: colourOf('kill'),
      outerColour: colourOf('outer'),
    };
    // The renderer keeps hold of each uniform's own object.
    for (const [name, value] of Object.entries(values)) uniforms[name] = Object.assign(uniforms[name] ?? {}, { value });
  });

  return (
    <>
      {level.floor && (
        <mesh
          material={material}
          position={[blast.x, 0, blast.z]}
          rotation-x={-Math.PI / 2}
          scale={2 * reachOf(assets.grenade) * METRES_PER_CM + 2}
          renderOrder={1}
        >
          <planeGeometry />
        </mesh>
      )}
      <mesh geometry={painted} material={material} renderOrder={1} />
      {meshesIn(level).map(
        (placed, index) =>
          !placed.seeThrough && <MeshView key={index} placed={placed} material={onMeshes} renderOrder={1} />,
      )}
    </>
  );
}
