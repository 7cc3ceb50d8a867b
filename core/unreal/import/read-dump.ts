import { isObject, type Json, type JsonObject, own, sameData } from '../../base/json';
import type { FieldSet } from '../../fields/field';
import { bounceFields, flightFields } from '../../flight/movement-fields';
import { headingNumberer } from '../../sheets/sheet';
import type { GameSheet } from './game-sheet';
import { cellsOf } from './members';

// An asset viewer lists a Blueprint as its objects, each with only the properties that differ from its class's.

const MOVEMENT_FIELDS: FieldSet = { ...flightFields, ...bounceFields };

/** By the end of a class's name, the engine's defaults for those of its properties that are fields. */
const ENGINE_DEFAULTS: Readonly<Record<string, JsonObject>> = {
  ProjectileMovementComponent: {
    ...Object.fromEntries(
      Object.entries(MOVEMENT_FIELDS).flatMap(([key, field]) =>
        field.origin === 'engine' ? [[key, field.default]] : [],
      ),
    ),
    bIsHomingProjectile: false,
    HomingAccelerationMagnitude: 0,
  },
  SphereComponent: { SphereRadius: 32 },
  MeshComponent: { BodyInstance: { bOverrideMass: false, LinearDamping: 0.01, AngularDamping: 0 } },
};

const isComponent = ({ Type }: JsonObject): boolean => /Component$/.test(String(Type));

export const isDumped = (object: JsonObject): boolean =>
  object.Type !== undefined && (isObject(object.Properties) || (isComponent(object) && object.Name !== undefined));

/** A component that a parent Blueprint made omits what that parent sets, which the dump does not tell. */
function defaultsOf({ Type, Template }: JsonObject): JsonObject {
  const made = isObject(Template) ? String(Template.ObjectPath ?? '') : String(Template ?? '');
  const isInherited = Template !== undefined && !made.startsWith('/Script/');
  const engineClass = String(Type).replace(/^(Static|Skeletal)(?=Mesh)/, '');
  return (!isInherited && own(ENGINE_DEFAULTS, engineClass)) || {};
}

interface DumpedObject {
  readonly object: JsonObject;
  readonly label: string;
  /** Undefined for one that is neither the asset itself nor a component of it. */
  readonly role: 'asset' | 'component' | undefined;
}

export function objectsOfDump(dumped: readonly JsonObject[]): DumpedObject[] {
  const names = new Set(dumped.map(({ Name }) => Name));
  const labelOf = ({ Name, Type }: JsonObject): string => String(Name ?? Type).replace(/_GEN_VARIABLE$/, '');
  const isDefault = (object: JsonObject): boolean => labelOf(object).startsWith('Default__');
  const hasDefaultObject = dumped.some(isDefault);
  return dumped.map((object) => {
    const isAsset = hasDefaultObject ? isDefault(object) : !isComponent(object) && !names.has(object.Outer);
    return { object, label: labelOf(object), role: isAsset ? 'asset' : isComponent(object) ? 'component' : undefined };
  });
}

/** One asset. Each object keeps its own columns, since two can disagree. */
export function dumpedSheet(dumped: readonly JsonObject[], name: string): GameSheet {
  const parts = objectsOfDump(dumped).map((part) => ({
    ...part,
    members: cellsOf(isObject(part.object.Properties) ? part.object.Properties : {}),
  }));
  // A variable of the Blueprint's own is there to be given to its component.
  const variables = new Set(
    parts.filter(({ role }) => role === 'asset').flatMap(({ members }) => members.map(([member]) => member)),
  );

  const [cells, implied, numbered] = [new Map<string, Json>(), new Set<string>(), headingNumberer()];
  for (const { object, label, members } of parts) {
    const prefix = dumped.length > 1 ? `${label}.` : '';
    const given = new Set(members.map(([member]) => member.toLowerCase()));
    const omitted = cellsOf(defaultsOf(object)).filter(
      ([member]) => !given.has(member.toLowerCase()) && !variables.has(member),
    );
    for (const [member, value] of [...members, ...omitted]) {
      if (sameData(cells.get(prefix + member), value)) continue;
      const column = numbered(prefix + member);
      cells.set(column, value);
      if (!given.has(member.toLowerCase())) implied.add(column);
    }
  }
  return {
    columns: [...cells.keys()],
    rows: [{ name, where: 'The dump', cells }],
    decimal: 'point',
    skipped: [],
    isOfObjects: true,
    objects: new Map(parts.flatMap(({ label, role }) => (role ? [[label, role] as const] : []))),
    implied,
  };
}
