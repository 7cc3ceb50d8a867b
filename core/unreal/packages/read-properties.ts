import { ByteReader, damaged, tryReading } from './bytes';
import type { Package, PackageExport } from './package';
import type { Properties, Property } from './property';
import { RAW_STRUCTS } from './raw-structs';
import { integer, SCALARS, unsupported } from './scalars';
import { VERSION } from './summary';
import { DEEPEST, type PropertyTag, readTag, skipObjectFlags, type TypeName } from './tags';

// A value counts as read only if it takes exactly the bytes that its tag gives. Otherwise it is `unread`, with the reason.

interface ValueReading {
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

function readList(reading: ValueReading, item: TypeName): Property {
  const { file, reader } = reading;
  const count = reader.int32();
  // An older list names its struct in a tag of its own.
  const isTagged = item.name === 'StructProperty' && file.version < VERSION.typeTrees;
  const type = (isTagged && readTag(file, reader)?.type) || item;
  return { type: 'list', items: reader.list(() => readValue(reading, type), count) };
}

/** A count of -1 means that it replaces its parent's, and does not add to it. */
function readRemoved(reading: ValueReading, key: TypeName): Property[] {
  const count = reading.reader.int32();
  return count < 0
    ? unsupported('a set or a map that replaces its parent’s')
    : reading.reader.list(() => readValue(reading, key), count);
}

/** A struct of any type. Its type is the member `_structType`, as in Unreal's own JSON. */
function readInstanced(reading: ValueReading): Property {
  const { file, reader } = reading;
  if (!file.has('bareInstancedStructs')) reader.skip(5); // A marker and a version
  const struct = file.readObject(reader);
  const bytes = new ByteReader(reader.take(reader.int32()));
  const type = { name: 'StructProperty', parameters: [{ name: struct?.name ?? '', parameters: [] }] };
  const held = struct && readValue({ ...reading, reader: bytes }, type);
  if (bytes.left > 0 || (held && held.type !== 'struct')) unsupported('what this InstancedStruct holds');
  const named: Property = { type: 'reference', value: struct?.path ?? 'None' };
  return {
    type: 'struct',
    struct: 'InstancedStruct',
    members: new Map([['_structType', named], ...(held?.members ?? [])]),
  };
}

function readValue(reading: ValueReading, { name, parameters: [first, second = NO_TYPE] }: TypeName): Property {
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
    case 'OptionalProperty':
      return { type: 'list', items: reader.int32() === 0 ? [] : [readValue(inner, type)] };
    case 'StructProperty':
      if (type.name === 'InstancedStruct') return readInstanced(inner);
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

  function attempt(as: TypeName, bytesAreNames: boolean): Property {
    const reader = new ByteReader(bytes);
    const read = tryReading(() => readValue({ file, reader, depth, bytesAreNames }, as));
    if (read.ok && reader.left === 0) return read.value;
    const what = (type.name === 'StructProperty' && type.parameters[0]?.name) || type.name;
    return { type: 'unread', reason: `Arcbench cannot read this ${what}.` };
  }
  const value = attempt(type, false);
  if (value.type !== 'unread' || file.version >= VERSION.typeTrees || depth >= DEEPEST_RETRY) return value;

  const mayBeNames = type.parameters.some(({ name }) => name === 'ByteProperty');
  const second = mayBeNames ? attempt(type, true) : value;
  if (second.type !== 'unread') return second;
  const readAs = (declared: TypeName): Property => {
    const parameters = type.parameters.map((saved, index) =>
      saved.name === 'StructProperty' ? (declared.parameters[index] ?? saved) : saved,
    );
    const third = attempt({ ...type, parameters }, false);
    return third.type === 'unread' && mayBeNames ? attempt({ ...type, parameters }, true) : third;
  };
  return { ...second, readAs };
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
    // A delegate names a function to call, and is no value.
    if ((isWanted && !isWanted(tag.name)) || tag.type.name.endsWith('DelegateProperty')) reader.skip(tag.size);
    else {
      const value = readTagged(file, tag, reader.take(tag.size), depth);
      properties.set(tag.name, tag.guid ? { ...value, guid: tag.guid } : value);
    }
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

/** A DataTable's own properties, such as `RowStruct`, and its first rows by name. */
export function readTable(
  file: Package,
  table: PackageExport,
  mostRows = Infinity,
): { properties: Properties; rows: ReadonlyMap<string, Properties> } {
  const { properties, rest } = readExport(file, table);
  const count = rest.int32();
  if (count > rest.left) damaged('a count is larger than the file');
  const rows = rest.list(() => [file.readName(rest), readProperties(file, rest)] as const, Math.min(count, mostRows));
  return { properties, rows: new Map(rows) };
}
