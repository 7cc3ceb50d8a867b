import { type ByteReader, PackageError } from './bytes';
import type { Package } from './package';
import { type Property, shortestDouble, shortestFloat } from './property';

// The values that have no parts.

export type ValueReader = (file: Package, reader: ByteReader) => Property;

/** Throws. The tag around it then holds the reason, and the next tag is read as usual. */
export function unsupported(what: string): never {
  throw new PackageError(`Arcbench cannot read ${what}.`);
}

const finite = (value: number): number => (Number.isFinite(value) ? value : unsupported('a number that is not finite'));

export const float: ValueReader = (_, reader) => ({ type: 'float', value: shortestFloat(finite(reader.float32())) });
export const double: ValueReader = (_, reader) => ({
  type: 'double',
  value: shortestDouble(finite(reader.float64())),
});
export const name: ValueReader = (file, reader) => ({ type: 'name', value: file.readName(reader) });
export const softPath: ValueReader = (file, reader) => ({ type: 'reference', value: file.readSoftPath(reader) });

export const integer =
  (size: number, isSigned: boolean): ValueReader =>
  (_, reader) => {
    const value = Number(reader.integer(size, isSigned));
    return { type: 'integer', value: Number.isSafeInteger(value) ? value : unsupported('an integer of over 53 bits') };
  };

export const int32: ValueReader = (_, reader) => ({ type: 'integer', value: reader.int32() });

export const reference: ValueReader = (file, reader) => {
  const object = file.readObject(reader);
  return { type: 'reference', value: object?.path ?? 'None', object };
};

const TEXT_HISTORY = { none: 255, base: 0, stringTable: 11 };

const text: ValueReader = (file, reader) => {
  reader.skip(4); // Flags
  const history = reader.uint8();
  if (history === TEXT_HISTORY.none)
    return { type: 'text', value: file.has('invariantText') && reader.int32() ? reader.string() : '' };
  // As Unreal spells it in a table's cell, so that it still names its entry when it goes back.
  if (history === TEXT_HISTORY.stringTable)
    return {
      type: 'text',
      value: `LOCTABLE(${JSON.stringify(file.readName(reader))}, ${JSON.stringify(reader.string())})`,
    };
  if (history !== TEXT_HISTORY.base) unsupported('text that is formatted');
  const [, , value] = [reader.string(), reader.string(), reader.string()]; // After its namespace and its key
  return { type: 'text', value };
};

const string: ValueReader = (_, reader) => ({ type: 'string', value: reader.string() });

export const SCALARS: ReadonlyMap<string, ValueReader> = new Map(
  Object.entries({
    BoolProperty: (_, reader) => ({ type: 'boolean', value: reader.uint8() !== 0 }),
    Int8Property: integer(1, true),
    Int16Property: integer(2, true),
    IntProperty: int32,
    Int64Property: integer(8, true),
    UInt16Property: integer(2, false),
    UInt32Property: integer(4, false),
    UInt64Property: integer(8, false),
    FloatProperty: float,
    DoubleProperty: double,
    NameProperty: name,
    StrProperty: string,
    Utf8StrProperty: string,
    AnsiStrProperty: string,
    TextProperty: text,
    ObjectProperty: reference,
    ClassProperty: reference,
    WeakObjectProperty: reference,
    InterfaceProperty: reference,
    SoftObjectProperty: softPath,
    SoftClassProperty: softPath,
  } satisfies Record<string, ValueReader>),
);
