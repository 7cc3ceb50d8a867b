import { type ByteReader, damaged } from './bytes';
import type { Package, PackageExport } from './package';
import type { Properties } from './property';
import { readExport, readProperties } from './read-properties';
import { DEEPEST } from './tags';

// What a struct or an enum that was made in the editor writes after its properties.

/** By a field's type: the bytes that it adds to those that every field has, and then how many fields it holds. */
const FIELD_TAILS: ReadonlyMap<string, readonly [bytes: number, fields: number]> = new Map(
  Object.entries<readonly [number, number]>({
    BoolProperty: [6, 0],
    ByteProperty: [4, 0],
    EnumProperty: [4, 1],
    StructProperty: [4, 0],
    ObjectProperty: [4, 0],
    ObjectPtrProperty: [4, 0],
    SoftObjectProperty: [4, 0],
    WeakObjectProperty: [4, 0],
    InterfaceProperty: [4, 0],
    ClassProperty: [8, 0],
    SoftClassProperty: [8, 0],
    ArrayProperty: [0, 1],
    SetProperty: [0, 1],
    OptionalProperty: [0, 1],
    MapProperty: [0, 2],
  }),
);

/** The compiled form of a member. The struct's editor data describes it better, and in every version. */
function skipField(file: Package, reader: ByteReader, depth: number): void {
  if (depth > DEEPEST) damaged('a type is nested too deeply');
  const [bytes, fields] = FIELD_TAILS.get(file.readName(reader)) ?? [0, 0];
  reader.skip(12); // Its name and its flags
  if (reader.int32() !== 0) reader.list(() => [reader.skip(8), reader.skipString()]); // Its metadata
  reader.skip(27 + bytes); // Its sizes, more flags, and how it is replicated
  for (let field = 0; field < fields; field++) skipField(file, reader, depth + 1);
}

/** A user-defined struct's own properties, such as `EditorData`, and the default of each of its members. */
export function readUserStruct(file: Package, struct: PackageExport): { properties: Properties; defaults: Properties } {
  const { properties, rest } = readExport(file, struct);
  rest.skip(4); // Its parent
  rest.skipList(4); // Before Unreal 4.25, its members are exports
  if (file.has('fieldsInStructs')) rest.list(() => skipField(file, rest, 0));
  rest.skip(12); // The two sizes of its script, which is empty, and its flags
  const defaults = readProperties(file, rest);
  return rest.left === 0 ? { properties, defaults } : damaged('its defaults cannot be read');
}

/** A user-defined enum's own properties, such as `DisplayNameMap`, and the number of each of its members. */
export function readUserEnum(
  file: Package,
  type: PackageExport,
): { properties: Properties; members: ReadonlyMap<string, number> } {
  const { properties, rest } = readExport(file, type);
  return { properties, members: new Map(rest.list(() => [file.readName(rest), rest.int64()] as const)) };
}
