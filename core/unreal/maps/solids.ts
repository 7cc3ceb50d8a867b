import { AT_ORIGIN } from '../../math/quaternion';
import { scale } from '../../math/vector';
import { isEngines } from '../game/engine-classes';
import type { FoundObject, UnrealGame } from '../game/game';
import { classNameOf, type GameObject, isA } from '../game/object';
import { knownValue } from '../game/value';
import { tryReading } from '../packages/bytes';
import { bodyBlocks } from './blocking';
import { instancesIn } from './instances';
import type { SimpleShape } from './simple-shapes';
import { meshCollisionAt } from './static-mesh';
import { IDENTITY, type ScaledPose, vectorIn } from './transform';

// What one component of a placed actor puts in a projectile's way.

export interface ComponentSolid {
  readonly shapes: readonly SimpleShape[];
  /** Where the shapes are in the component's frame. Only an instanced mesh has more than one. */
  readonly copies: readonly ScaledPose[];
  /** Why it blocks, or may, with more than these. */
  readonly lack?: string;
}

/** A component, and the actor that has it. */
export interface PlacedComponent {
  readonly actor: GameObject;
  readonly saved: FoundObject;
  readonly component: GameObject;
}

/** The engine's components that collide by data which a level does not read. */
const UNREAD =
  /^(SkeletalMesh|GeometryCollection|Destructible|DynamicMesh|ProceduralMesh|PaperSprite|PaperTileMap)Component$/;

/** The engine's sky has no collision, and nearly every map has it. */
const SKY = '/Engine/EngineSky/';

const lacking = (lack: string): ComponentSolid => ({ shapes: [], copies: [], lack });

const whyUnknown = ({ component, actor }: PlacedComponent): string =>
  `Its collision is unknown. ${component.gap ?? actor.gap ?? 'Its C++ sets that in a way that Arcbench cannot read.'}`;

const profileOf = ({ values }: GameObject): string =>
  String(knownValue(values, 'BodyInstance', 'CollisionProfileName'));

function blocks(game: UnrealGame, { actor, component }: PlacedComponent): boolean | undefined {
  return bodyBlocks(game.config, component.values.get('BodyInstance')?.members, () => {
    const native = game.defaultsOf(actor.classes.find((one) => !one.endsWith('_C')) ?? '');
    const made = native.components.find(({ objectName }) => objectName === component.objectName);
    return !made && component.gap ? '' : profileOf(made ?? game.defaultsOf(component.classes[0] ?? ''));
  });
}

/** A Blueprint's component saves no instances while it has those of its template. */
function instancesOf(game: UnrealGame, { actor, saved, component }: PlacedComponent): ScaledPose[] | undefined {
  const within = ({ file, object }: FoundObject, name: string): ScaledPose[] | undefined => {
    const part = file.exportsIn(object).find((one) => one.name === name);
    return part && instancesIn({ file, object: part });
  };
  const read = tryReading(() =>
    actor.classes
      .filter((one) => one.endsWith('_C'))
      .reduce(
        (found, path) => found ?? within(game.find(path), `${component.objectName}_GEN_VARIABLE`),
        within(saved, component.objectName),
      ),
  );
  return read.ok ? read.value : undefined;
}

function meshSolid(game: UnrealGame, placed: PlacedComponent): ComponentSolid | undefined {
  const { component } = placed;
  const path = knownValue(component.values, 'StaticMesh');
  const usesDefault = knownValue(component.values, 'bUseDefaultCollision') === true;
  const own = blocks(game, placed);
  const isSky = [String(path), ...placed.actor.classes].some((one) => one.startsWith(SKY));
  if (path === 'None' || isSky || (!usesDefault && own === false)) return undefined;
  if (typeof path !== 'string') return lacking(whyUnknown(placed));
  if (isA(component, 'SplineMeshComponent')) return lacking('It is a spline mesh.');
  const copies = isA(component, 'InstancedStaticMeshComponent') ? instancesOf(game, placed) : [IDENTITY];
  if (copies?.length === 0) return undefined;
  const mesh = meshCollisionAt(game, path);
  if (!mesh.ok) return lacking(mesh.error);
  const verdict = usesDefault ? mesh.value.blocks : own;
  if (verdict === undefined) return lacking(whyUnknown(placed));
  if (!verdict) return undefined;
  return copies ? { ...mesh.value, copies } : lacking('Its instances cannot be read.');
}

function shapeOf(component: GameObject): SimpleShape | undefined {
  const [extent, ball, radius, halfHeight] = ['BoxExtent', 'SphereRadius', 'CapsuleRadius', 'CapsuleHalfHeight'].map(
    (name) => knownValue(component.values, name),
  );
  if (extent) return { type: 'box', pose: AT_ORIGIN, size: scale(vectorIn(extent), 2) };
  if (typeof ball === 'number') return { type: 'sphere', pose: AT_ORIGIN, radius: ball };
  if (typeof radius !== 'number' || typeof halfHeight !== 'number') return undefined;
  return { type: 'capsule', pose: AT_ORIGIN, radius, length: 2 * Math.max(0, halfHeight - radius) };
}

/** Undefined where it blocks nothing. */
export function solidOf(game: UnrealGame, placed: PlacedComponent): ComponentSolid | undefined {
  const { actor, component } = placed;
  if (knownValue(component.values, 'bIsEditorOnly') === true) return undefined;
  const isMesh = isA(component, 'StaticMeshComponent');
  const isUnread = isA(component, 'SkeletalMeshComponent') || UNREAD.test(classNameOf(component));
  if (!isMesh && !isUnread && !isA(component, 'ShapeComponent'))
    return component.values.has('StaticMesh') ? lacking(whyUnknown(placed)) : undefined;
  const verdict = blocks(game, placed);
  // The shapes of the engine's own actors, such as triggers and reflection captures, block only if they are told to.
  if (verdict === undefined && isA(component, 'ShapeComponent') && isEngines(actor.classes[0] ?? '')) return undefined;
  if (isMesh) return meshSolid(game, placed);
  if (verdict === false) return undefined;
  if (isUnread) return lacking(`Arcbench does not read the collision of a ${classNameOf(component)}.`);
  const shape = verdict && shapeOf(component);
  return shape ? { shapes: [shape], copies: [IDENTITY] } : lacking(whyUnknown(placed));
}
