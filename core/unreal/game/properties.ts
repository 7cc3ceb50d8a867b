import { isObject, type Json } from '../../base/json';
import type { PropertyJson } from '../../document/classes/property';
import { labelOf } from './labels';
import { type GameObject, isA } from './object';
import { type GameValues, knownValue, propertyJsonOf, type ValueSource } from './value';

/** One value of an object. A struct's members and a component's properties each have their own. */
export interface GameProperty {
  /** Such as `ProjectileMovement`, `InitialSpeed`. */
  readonly path: readonly string[];
  /** With its label, but with no default. */
  readonly declaration: PropertyJson;
  /** As in a DataTable's JSON. It is absent where it is unknown, and `source` then says why. */
  readonly value?: Json;
  readonly source: ValueSource;
  readonly isTunable: boolean;
  /** The component that the path starts with. */
  readonly component?: GameObject;
  /** The class that declares it, or the struct that it is in, such as `SphereComponent` or `BP_Frag_C`. */
  readonly declaredBy?: string;
}

export const isRigidBody = ({ values }: GameObject): boolean =>
  knownValue(values, 'BodyInstance', 'bSimulatePhysics') === true;

/** The engine's, which would pass for the game's own where a class's source is missing. */
const PLUMBING =
  /^(ActorLabel|Primary(Actor|Component)Tick|bReplicate\w+|NetUpdateFrequency|AutoPossess\w+|ComponentTags|Mobility)$/;

/** Of the engine's properties that every component has, few bear on play. */
function bearsOnPlay(name: string, component: GameObject, owner: GameObject | undefined): boolean {
  if (PLUMBING.test(name) && !component.values.get(name)?.declaredBy) return false;
  if (!owner) return true;
  if (name === 'RelativeScale3D')
    return component.objectName === owner.root && isA(component, 'PrimitiveComponent') && !isA(owner, 'Pawn');
  return (
    name !== 'BodyInstance' || isRigidBody(component) || knownValue(component.values, name, 'bOverrideMass') === true
  );
}

type PropertyPlace = Pick<GameProperty, 'path' | 'isTunable' | 'component' | 'declaredBy'> & {
  readonly group?: string;
};

function* leavesOf(
  values: GameValues,
  outer: PropertyPlace,
  counts: (name: string) => boolean = () => true,
): Generator<GameProperty> {
  for (const [name, known] of values) {
    const { group = outer.group, label = labelOf(name) } = known.about;
    const place = {
      path: [...outer.path, name],
      isTunable: outer.isTunable && known.isTunable && counts(name),
      component: outer.component,
      declaredBy: outer.declaredBy ?? known.declaredBy,
    };
    if (known.members) yield* leavesOf(known.members, { ...place, group });
    else
      yield {
        ...place,
        declaration: { ...propertyJsonOf(known), label, ...(group && { group }) },
        value: known.value,
        source: known.source,
      };
  }
}

function* propertiesIn(object: GameObject, place: PropertyPlace, owner?: GameObject): Generator<GameProperty> {
  yield* leavesOf(object.values, place, (name) => bearsOnPlay(name, object, owner));
  for (const part of object.components.toSorted(
    (a, b) => Number(b.objectName === object.root) - Number(a.objectName === object.root),
  )) {
    const component = place.component ?? (part.isComponent ? part : undefined);
    yield* propertiesIn(part, { path: [...place.path, part.name], isTunable: true, component }, object);
  }
}

/** Its own first, then its root component's, and then those of its other components. */
export const propertiesOf = (object: GameObject): GameProperty[] => [
  ...propertiesIn(object, { path: [], isTunable: true }),
];

/** A value by dotted paths that reach into its maps and vectors too. */
export const dottedValues = (key: string, value: Json): [string, Json][] =>
  isObject(value) && Object.keys(value).length > 0
    ? Object.entries(value).flatMap(([name, part]) => dottedValues(`${key}.${name}`, part))
    : [[key, value]];
