import { tooManyValues } from '../packages/bytes';
import { nameIn } from './config';
import { forgotten, type GameValue, type GameValues, mapValues, sizeOfAll } from './value';

/** A class's defaults, an asset, a row, a placed actor or a component, with its effective values. */
export interface GameObject {
  /** What starts the paths of a component's values: the variable that holds it, such as `ProjectileMovement`. */
  readonly name: string;
  /** A component's name in a package, such as `Projectile Movement`. */
  readonly objectName: string;
  /** Its class and then each parent that is known. One that a package named is a path, and any other a name alone. */
  readonly classes: readonly string[];
  readonly values: GameValues;
  readonly extras: GameValue['extras'];
  /** Why it may have properties and components beyond these: a parent cannot be read, or is one that we do not model. */
  readonly gap?: string;
  /** With the objects that it holds by value, which are not `isComponent`. */
  readonly components: readonly GameObject[];
  readonly isComponent?: boolean;
  /** The `objectName` of its root component. */
  readonly root?: string;
  /** Of a component: its parent's `objectName`, or the path of a component of another actor. */
  readonly attachedTo?: string;
  /** The socket or bone of that parent. */
  readonly socket?: string;
  /** Of a Blueprint's component. It outlasts a change of name. */
  readonly guid?: string;
}

export const classNameOf = ({ classes }: GameObject): string => nameIn(classes[0] ?? '');

export const isA = ({ classes }: GameObject, className: string): boolean =>
  classes.some((one) => one.endsWith(className) && nameIn(one) === className);

export const rootOf = ({ components, root }: GameObject): GameObject | undefined =>
  components.find(({ objectName }) => objectName === root);

export const NO_OBJECT: GameObject = {
  name: '',
  objectName: '',
  classes: [],
  values: new Map(),
  extras: 'kept',
  components: [],
};

/** The same declarations and components, with no values. */
export const withoutValues = (object: GameObject, reason: string): GameObject => ({
  ...object,
  gap: reason,
  values: mapValues(object.values, (value) => forgotten(value, reason)),
  components: object.components.map((component) => withoutValues(component, reason)),
});

export const withComponent = (owner: GameObject, component: GameObject, replaced?: GameObject): GameObject => ({
  ...owner,
  components: replaced
    ? owner.components.map((one) => (one === replaced ? component : one))
    : [...owner.components, component],
});

/** Of one class, with those of its components. Classes that hold one another could multiply past any memory. */
const MOST_VALUES = 100_000;

/** The same object. It throws a `PackageError` where that has too many values. */
export function withinLimit(object: GameObject): GameObject {
  const pending = [object];
  let size = 0;
  for (const { values, components } of pending) {
    size += sizeOfAll(values) + components.length;
    if (size > MOST_VALUES) tooManyValues(MOST_VALUES);
    for (const component of components) pending.push(component);
  }
  return object;
}
