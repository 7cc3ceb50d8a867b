import { isList, type Json, type JsonObject, type JsonPath, own, type Scalar, valueAt } from '../base/json';
import { memoize } from '../base/memoize';
import type { Curve } from '../math/curve';
import { clamp } from '../math/scalar';
import type { Transform } from '../math/transform';
import type { Vector } from '../math/vector';
import type { ShownUnit, Unit } from './units';

/** Where a default comes from: the game's design, Unreal itself, or our guess. */
export type Origin = 'documented' | 'engine' | 'assumed';

export type Range = readonly [min: number, max: number];

/** Where a value lives in the game. */
export interface UnrealHome {
  /** In words. */
  readonly owner: string;
  /** Which of its kind's `links` holds the owner's object path. */
  readonly object: string;
  /** The class of the Blueprint's component that holds it. */
  readonly component?: string;
  /** What the game's design calls that component. The editor script finds it by its class, and JSON by this name. */
  readonly componentName?: string;
  /** The way from there to the struct or object that holds it, such as `BodyInstance` or `AbilityTriggers[0]`. */
  readonly within?: string;
  /** As `within`, where each game names that variable itself: the link that holds the name. */
  readonly withinLink?: string;
  /** The field's own name, unless this is given. */
  readonly property?: string;
  /** A flag beside it, without which the game ignores it. */
  readonly enabledBy?: string;
  /** The value that means the same as that flag being off. Without one, the game's value is unknown while it is off. */
  readonly whenDisabled?: number;
  /** It is typed into a graph, so a script can reach it only once the project has named a variable for it. */
  readonly inGraph?: true;
}

/** By a sibling's key, the values that it may have. `some` is any number but 0, or a curve with keys, and `none` is the rest. `several` is a number above 1. */
export type Conditions = Readonly<Record<string, readonly Scalar[] | 'some' | 'none' | 'several'>>;

interface FieldBase<Value> {
  readonly label: string;
  readonly help: string;
  /** Its help in the header of a table with no opt-in column. Teams check that header in, so this text is never reworded. */
  readonly plainHelp?: string;
  readonly group: string;
  /** Designers tune it often. The inspector puts its group first, and shows it while the rest of that is folded. */
  readonly tuned?: true;
  readonly default: Value;
  readonly origin: Origin;
  /**
   * Its value for a class that does not map it. Without this, a documented default gives way to 0, off or None, and
   * any other default stands.
   */
  readonly neutral?: Value;
  /** For a class's field: the names that lead to it through the structs of a file, such as `Damage` and `Base`. */
  readonly path?: readonly string[];
  /** False for a field that changes no result here, and `live` for one that acts only on live input. */
  readonly simulated?: false | 'live';
  /** Shown only while each of these holds. A hidden field keeps its value. */
  readonly visibleWhen?: Conditions;
  /** As `visibleWhen`, where one of them is enough. */
  readonly visibleWhenAny?: Conditions;
  /** It describes the preview's model, has no place in the game, and is never exported. */
  readonly previewOnly?: true;
  /** It is off by default, and most games lack it, so an export knows of it only once an asset sets it. */
  readonly optIn?: true;
  /** A preview value that teams keep in their sheets, so an import reads it. */
  readonly isImported?: true;
  /** The engine's own property that does the same, which an import reads where the field has no column. */
  readonly stockName?: string;
  /** In a set-up, it describes the game and not the situation, so the project gives its default. This is its group there. */
  readonly rule?: string;
  /** Never shown: a file may hold it, but it means nothing here. */
  readonly hidden?: true;
  /** Absent where the game has no documented property for it. */
  readonly unreal?: UnrealHome;
}

export interface Quantity {
  readonly unit: Unit;
  /** The unit that an input shows, and reads a bare number in. The value, limit, slider and step stay in `unit`. */
  readonly shownIn?: ShownUnit;
  /** Another unit in which teams know the value. The inspector gives that under it. */
  readonly alsoIn?: 'rpm';
  /** Past this a value is an error. */
  readonly limit: Range;
  /** What a scrub covers. It never clamps a typed or loaded value. */
  readonly slider: Range;
  /** Nobody chose the slider and the step, so `around` fits them to each value. */
  readonly isGuessed?: true;
  /** One press of an arrow key. */
  readonly step: number;
  readonly integer?: true;
  /** A value with a meaning of its own, such as 0 for unlimited. */
  readonly sentinel?: { readonly value: number; readonly label: string };
}

export interface NumberField extends FieldBase<number>, Quantity {
  readonly type: 'number';
  /** It holds the number of an item of this list in the set-up, counting from 1. 0 is none. */
  readonly refersTo?: {
    readonly list: string;
    /** Its siblings that describe that item, and so are removed with it. */
    readonly removes?: readonly string[];
  };
}

export interface VectorField extends FieldBase<Vector>, Quantity {
  readonly type: 'vector';
  readonly axes: readonly [string, string, string];
  /** Files hold it as Unreal's struct, keyed by its axes, and not as a list. */
  readonly struct?: true;
}

export interface BooleanField extends FieldBase<boolean> {
  readonly type: 'boolean';
}

export interface ChoiceField extends FieldBase<string> {
  readonly type: 'choice';
  /** From each stored value to its label. */
  readonly options: Readonly<Record<string, string>>;
}

/** Free text, an Unreal object path, or a gameplay tag. The last two are `None` when empty. */
export interface TextField<Type extends 'text' | 'reference' | 'tag'> extends FieldBase<string> {
  readonly type: Type;
  /** Offered while typing. */
  readonly suggestions?: readonly string[];
  /** The game's property is this numbered enum, such as `TraceTypeQuery`, whose members each project names itself. */
  readonly engineEnum?: string;
  /** From the names that every project has to that enum's members. */
  readonly engineNames?: Readonly<Record<string, string>>;
}

export interface ReferenceField extends TextField<'reference'> {
  /** It names a class, and not an asset. */
  readonly isClass?: true;
  /** The game's design names it but not its folder, so a bare name is usual. The editor script looks that up. */
  readonly byName?: true;
}

/** A gameplay tag container. */
export interface TagsField extends FieldBase<readonly string[]> {
  readonly type: 'tags';
}

export interface TransformField extends FieldBase<Transform> {
  readonly type: 'transform';
}

/** The path of a glTF or GLB file, from the document's own. Empty is none. */
export interface MeshField extends FieldBase<string> {
  readonly type: 'mesh';
}

/** The name of another document. Empty is none. */
export interface AssetField extends FieldBase<string> {
  readonly type: 'asset';
  readonly kind: string;
  /** In a set-up, it is where a selected asset of that kind is tried, even while it names none. */
  readonly canBeTried?: true;
}

export type Key = readonly [t: number, x: number, y: number, z: number];

/** A point that moves: straight between its keys, and held after the last. */
export interface TrackField extends FieldBase<readonly []> {
  readonly type: 'track';
}

/** A chart of the curve covers at least the axis's `slider`, and a dragged key moves in its `step`. */
export interface CurveAxis extends Quantity {
  readonly label: string;
}

/** A y for each x, which `curveAt` gives. */
export interface CurveField extends FieldBase<Curve> {
  readonly type: 'curve';
  readonly x: CurveAxis;
  readonly y: CurveAxis;
}

export interface ListField extends FieldBase<readonly []> {
  readonly type: 'list';
  readonly itemLabel: string;
  /** The fields whose values name an item. Where they are empty, its number does. */
  readonly titleKeys?: readonly string[];
  readonly item: FieldSet;
}

/** A class's list of anything. Unlike a `ListField`, it is edited as one value, and its items have no ids. */
export interface ArrayField extends FieldBase<readonly Json[]> {
  readonly type: 'array';
  readonly item: LeafField;
}

/** From any names to values of one type. */
export interface MapField extends FieldBase<JsonObject> {
  readonly type: 'map';
  readonly item: LeafField;
}

export type Members = Readonly<Record<string, LeafField>>;

/** Outside a list or a map, `flatten` makes a field of each member. */
export interface StructField extends FieldBase<JsonObject> {
  readonly type: 'struct';
  readonly members: Members;
}

export type NestedField = ArrayField | MapField | StructField;

/** Whatever no other type fits. It is kept as it came. */
export interface JsonField extends FieldBase<Json> {
  readonly type: 'json';
}

export type LeafField =
  | NestedField
  | JsonField
  | NumberField
  | VectorField
  | BooleanField
  | ChoiceField
  | AssetField
  | TrackField
  | CurveField
  | TextField<'text'>
  | TagsField
  | TransformField
  | MeshField
  | ReferenceField
  | TextField<'tag'>;

export type Field = LeafField | ListField;

export type FieldSet = Readonly<Record<string, Field>>;

interface LeafValues {
  array: readonly Json[];
  map: JsonObject;
  struct: JsonObject;
  json: Json;
  number: number;
  vector: Vector;
  boolean: boolean;
  choice: string;
  text: string;
  reference: string;
  tag: string;
  tags: readonly string[];
  transform: Transform;
  mesh: string;
  asset: string;
  track: readonly Key[];
  curve: Curve;
}

export type ValueOf<Of extends Field> = Of extends ListField
  ? readonly ValuesOf<Of['item']>[]
  : Of extends ChoiceField
    ? keyof Of['options'] & string
    : Of extends LeafField
      ? LeafValues[Of['type']]
      : never;

/** The type of a field set's values, derived from its descriptors. */
export type ValuesOf<Fields extends FieldSet> = { readonly [Key in keyof Fields]: ValueOf<Fields[Key]> };

export const NONE = 'None';

/** The descriptor of an item or a member of a class's value. Every part of JSON is JSON. */
export function partOf(field: LeafField, key: string | number): LeafField | undefined {
  if (field.type === 'struct') return own(field.members, String(key));
  if (field.type === 'array' || field.type === 'map') return field.item;
  return field.type === 'json' ? field : undefined;
}

/** The descriptor at a path such as `dummies[2].health`. */
export function fieldAt(fields: FieldSet, [key, index, ...rest]: JsonPath): Field | undefined {
  const field = typeof key === 'string' ? own(fields, key) : undefined;
  if (!field || index === undefined) return field;
  if (field.type === 'list') return typeof index === 'number' ? fieldAt(field.item, rest) : undefined;
  return [index, ...rest].reduce<LeafField | undefined>((holder, step) => holder && partOf(holder, step), field);
}

export function isVisible({ hidden, visibleWhen = {}, visibleWhenAny }: Field, siblings: Json | undefined): boolean {
  function holds([key, wanted]: [string, Conditions[string]]): boolean {
    const value = valueAt(siblings, [key]);
    if (typeof wanted !== 'string') return wanted.some((each) => each === value);
    if (wanted === 'several') return Number(value) > 1;
    return Boolean(isList(value) ? value.length : value) === (wanted === 'some');
  }
  return (
    !hidden &&
    Object.entries(visibleWhen).every(holds) &&
    (!visibleWhenAny || Object.entries(visibleWhenAny).some(holds))
  );
}

/** The nearest value that a field can hold. */
export const allowed = ({ limit, integer }: Quantity, value: number): number =>
  clamp(integer ? Math.round(value) : value, ...limit) + 0;

export const defaultsOf = memoize(
  (fields: FieldSet): JsonObject =>
    Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.default])),
);

export const XYZ = ['X', 'Y', 'Z'] as const;
