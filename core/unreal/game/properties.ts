import { isObject, type Json } from '../../base/json';
import type { PropertyJson } from '../../document/classes/property';
import { labelOf } from './labels';
import { type GameObject, isA } from './object';
import { type GameValue, type GameValues, knownValue, propertyJsonOf, type ValueSource } from './value';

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
  if (component.gap && PLUMBING.test(name) && !component.values.get(name)?.declaredBy) return false;
  if (!owner) return true;
  if (name === 'RelativeScale3D')
    return component.objectName === owner.root && isA(component, 'PrimitiveComponent') && !isA(owner, 'Pawn');
  return (
    name !== 'BodyInstance' || isRigidBody(component) || knownValue(component.values, name, 'bOverrideMass') === true
  );
}

/** Where a value is. `outer` is the struct or the component that holds it. */
export interface PropertyPlace extends Pick<GameProperty, 'isTunable' | 'component' | 'declaredBy'> {
  readonly name: string;
  readonly outer?: PropertyPlace;
  readonly group?: string;
}

type PropertyVisitor = (known: GameValue, place: PropertyPlace) => void;

function visitValues(
  values: GameValues,
  outer: PropertyPlace | undefined,
  visit: PropertyVisitor,
  counts?: (name: string) => boolean,
): void {
  values.forEach((known, name) => {
    const place = {
      name,
      outer,
      isTunable: outer?.isTunable !== false && known.isTunable && counts?.(name) !== false,
      component: outer?.component,
      declaredBy: outer?.declaredBy ?? known.declaredBy,
      group: known.about.group ?? outer?.group,
    };
    if (known.members) visitValues(known.members, place, visit);
    else visit(known, place);
  });
}

/** Each value: its own first, then its root component's, and then those of its other components. */
export function visitProperties(
  object: GameObject,
  visit: PropertyVisitor,
  outer?: PropertyPlace,
  owner?: GameObject,
): void {
  visitValues(object.values, outer, visit, (name) => bearsOnPlay(name, object, owner));
  const isRoot = ({ objectName }: GameObject): number => Number(objectName === object.root);
  for (const part of object.components.toSorted((a, b) => isRoot(b) - isRoot(a))) {
    const component = outer?.component ?? (part.isComponent ? part : undefined);
    visitProperties(part, visit, { name: part.name, outer, isTunable: true, component }, object);
  }
}

const pathTo = ({ name, outer }: PropertyPlace): string[] => [...(outer ? pathTo(outer) : []), name];

export function propertiesOf(object: GameObject): GameProperty[] {
  const properties: GameProperty[] = [];
  visitProperties(object, (known, place) => {
    const { name, group, isTunable, component, declaredBy } = place;
    const declaration = { label: labelOf(name), ...propertyJsonOf(known), ...(group && { group }) };
    properties.push({
      path: pathTo(place),
      declaration,
      value: known.value,
      source: known.source,
      isTunable,
      component,
      declaredBy,
    });
  });
  return properties;
}

/** A value by dotted paths that reach into its maps and vectors too. */
export const dottedValues = (key: string, value: Json): [string, Json][] =>
  isObject(value) && Object.keys(value).length > 0
    ? Object.entries(value).flatMap(([name, part]) => dottedValues(`${key}.${name}`, part))
    : [[key, value]];
