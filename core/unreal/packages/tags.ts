import { type ByteReader, damaged } from './bytes';
import type { Package } from './package';
import { VERSION } from './summary';

// Each saved property starts with a tag, which gives its name, its type and its size.

/** Such as `MapProperty` of `NameProperty` and of `StructProperty` of `Vector`. An older tag has only the first level. */
export interface TypeName {
  readonly name: string;
  readonly parameters: readonly TypeName[];
}

export interface PropertyTag {
  readonly name: string;
  readonly type: TypeName;
  /** Of its value, in bytes. */
  readonly size: number;
  /** A boolean's value is in its tag. */
  readonly isTrue: boolean;
  readonly guid: string | undefined;
}

/** Real values are at most about ten deep. */
export const DEEPEST = 48;

const FLAG = { arrayIndex: 1, guid: 2, extensions: 4, isTrue: 0x10 };
const OVERRIDES = 2;

/** By an older tag's type, how many names follow its size. */
const PARAMETERS = new Map(
  Object.entries({
    StructProperty: 1,
    ByteProperty: 1,
    EnumProperty: 1,
    ArrayProperty: 1,
    SetProperty: 1,
    OptionalProperty: 1,
    MapProperty: 2,
  }),
);

const indexed = (name: string, index: number): string => (index === 0 ? name : `${name}[${index}]`);

const readGuid = (reader: ByteReader): string => reader.list(() => reader.int32(), 4).join();

function skipExtensions(reader: ByteReader): void {
  if (reader.uint8() & OVERRIDES) reader.skip(5);
}

function readTypeTree(file: Package, reader: ByteReader, depth = 0): TypeName {
  if (depth > DEEPEST) damaged('a type is nested too deeply');
  return { name: file.readName(reader), parameters: reader.list(() => readTypeTree(file, reader, depth + 1)) };
}

function readOlderTag(file: Package, reader: ByteReader, name: string): PropertyTag {
  const [type, size, index] = [file.readName(reader), reader.int32(), reader.int32()];
  const parameters = reader.list(() => ({ name: file.readName(reader), parameters: [] }), PARAMETERS.get(type) ?? 0);
  if (type === 'StructProperty') reader.skip(16);
  const isTrue = type === 'BoolProperty' && reader.uint8() !== 0;
  const guid = reader.uint8() !== 0 ? readGuid(reader) : undefined;
  if (file.version >= VERSION.tagExtensions) skipExtensions(reader);
  return { name: indexed(name, index), type: { name: type, parameters }, size, isTrue, guid };
}

/** Undefined at the end of the properties. */
export function readTag(file: Package, reader: ByteReader): PropertyTag | undefined {
  const name = file.readName(reader);
  if (name === 'None') return undefined;
  if (file.version < VERSION.typeTrees) return readOlderTag(file, reader, name);
  const [type, size, flags] = [readTypeTree(file, reader), reader.int32(), reader.uint8()];
  const index = flags & FLAG.arrayIndex ? reader.int32() : 0;
  const guid = flags & FLAG.guid ? readGuid(reader) : undefined;
  if (flags & FLAG.extensions) skipExtensions(reader);
  return { name: indexed(name, index), type, size, isTrue: (flags & FLAG.isTrue) !== 0, guid };
}

/** An object's tags follow a byte of flags, which a struct's do not. */
export function skipObjectFlags(file: Package, reader: ByteReader): void {
  if (file.version >= VERSION.tagExtensions && reader.uint8() & OVERRIDES) reader.skip(1);
}
