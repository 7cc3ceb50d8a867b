import { ByteReader, damaged, PackageError } from './bytes';
import type { Package, PackageExport } from './package';
import type { Properties, Property } from './property';
import { RAW_STRUCTS } from './raw-structs';
import { integer, SCALARS, unsupported } from './scalars';
import { VERSION } from './summary';
import { DEEPEST, type PropertyTag, readTag, skipObjectFlags, type TypeName } from './tags';

// A value counts as read only if it takes exactly the bytes that its tag gives. Otherwise it is `unread`, with the reason.

interface Reading {
  readonly file: Package;
  readonly reader: ByteReader;
  readonly depth: number;
  /** An older list or map does not say whether its bytes are numbers or an enum's names. This is the present try. */
  readonly bytesAreNames: boolean;
}

/** Each second try doubles the work of all that is inside it, so a crafted file must not get one at every depth. */
const DEEPEST_RETRY = 6;
const NO_TYPE: TypeName = { name: 'an unnamed type', parameters: [] };
const byte = integer(1, false);

function readList(reading: Reading, item: TypeName): Property {
  const { file, reader } = reading;
  const count = reader.int32();
  // An older list names its struct in a tag of its own.
  const isTagged = item.name === 'StructProperty' && file.version < VERSION.typeTrees;
  const type = (isTagged && readTag(file, reader)?.type) || item;
  return { type: 'list', items: reader.list(() => readValue(reading, type), count) };
}

/** A count of -1 means that it replaces its parent's, and does not add to it. */
function readRemoved(reading: Reading, key: TypeName): Property[] {
  const count = reading.reader.int32();
  return count < 0
    ? unsupported('a set or a map that replaces its parent’s')
    : reading.reader.list(() => readValue(reading, key), count);
}

function readValue(reading: Reading, { name, parameters: [first, second = NO_TYPE] }: TypeName): Property {
  const { file, reader, depth } = reading;
  if (depth > DEEPEST) damaged('a value is nested too deeply');
  const scalar = SCALARS.get(name);
  if (scalar) return scalar(file, reader);
  const [inner, type] = [{ ...reading, depth: depth + 1 }, first ?? NO_TYPE];

  switch (name) {
    case 'ByteProperty':
      if (first ? first.name === 'None' : !reading.bytesAreNames) return byte(file, reader);
      return { type: 'enum', enum: first?.name, value: file.readName(reader) };
    case 'EnumProperty':
      return { type: 'enum', enum: first?.name, value: file.readName(reader) };
    case 'StructProperty':
      return (
        RAW_STRUCTS.get(type.name)?.(file, reader) ?? {
          type: 'struct',
          struct: first?.name,
          members: readProperties(file, reader, inner.depth),
        }
      );
    case 'ArrayProperty':
      return readList(inner, type);
    case 'SetProperty':
      return { type: 'set', removed: readRemoved(inner, type), items: reader.list(() => readValue(inner, type)) };
    case 'MapProperty':
      return {
        type: 'map',
        removed: readRemoved(inner, type),
        entries: reader.list(() => [readValue(inner, type), readValue(inner, second)] as const),
      };
    default:
      return unsupported(`a ${name}`);
  }
}

function readTagged(file: Package, { type, isTrue }: PropertyTag, bytes: Uint8Array, depth: number): Property {
  if (type.name === 'BoolProperty') return { type: 'boolean', value: isTrue };
  const what = (type.name === 'StructProperty' && type.parameters[0]?.name) || type.name;

  function attempt(bytesAreNames: boolean): Property {
    const reader = new ByteReader(bytes);
    try {
      const value = readValue({ file, reader, depth, bytesAreNames }, type);
      if (reader.left === 0) return value;
    } catch (problem) {
      if (!(problem instanceof PackageError)) throw problem;
    }
    return { type: 'unread', reason: `Arcbench cannot read this ${what}.` };
  }
  const value = attempt(false);

  const mayBeNames =
    depth < DEEPEST_RETRY &&
    file.version < VERSION.typeTrees &&
    type.parameters.some(({ name }) => name === 'ByteProperty');
  return value.type === 'unread' && mayBeNames ? attempt(true) : value;
}

/** Tags and their values, up to the tag that ends them. With `isWanted`, the others are passed over. */
export function readProperties(
  file: Package,
  reader: ByteReader,
  depth = 0,
  isWanted?: (name: string) => boolean,
): Properties {
  const properties = new Map<string, Property>();
  for (let tag = readTag(file, reader); tag; tag = readTag(file, reader)) {
    const bytes = reader.take(tag.size);
    if (isWanted?.(tag.name) ?? true) properties.set(tag.name, readTagged(file, tag, bytes, depth));
  }
  return properties;
}

/** An export's properties, and a reader at whatever its class writes after them. */
export function readExport(
  file: Package,
  object: PackageExport,
  isWanted?: (name: string) => boolean,
): { properties: Properties; rest: ByteReader } {
  const rest = object.open();
  skipObjectFlags(file, rest);
  const properties = readProperties(file, rest, 0, isWanted);
  // Any object but a class's defaults may have a GUID here.
  if (!object.isDefaultObject && rest.int32() !== 0) rest.skip(16);
  return { properties, rest };
}

/** A DataTable's own properties, such as `RowStruct`, and its rows by name. */
export function readTable(
  file: Package,
  table: PackageExport,
): { properties: Properties; rows: ReadonlyMap<string, Properties> } {
  const { properties, rest } = readExport(file, table);
  return { properties, rows: new Map(rest.list(() => [file.readName(rest), readProperties(file, rest)] as const)) };
}
