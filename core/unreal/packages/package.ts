import { ByteReader, type ByteSource, damaged } from './bytes';
import { partAt, readSummary, type Summary, type TablePlace, VERSION } from './summary';

// A package's tables: its names, the objects that it holds (exports) and those that it refers to (imports).

export interface PackageObject {
  readonly name: string;
  /** Without its package, such as `StaticMeshComponent`. */
  readonly className: string;
  /** What it is inside. An export at the top of its package has none, and an import at the top is a package. */
  readonly outer: PackageObject | undefined;
  /** Such as `/Game/Grenades/BP_Frag.BP_Frag_C:Sphere_GEN_VARIABLE`. */
  readonly path: string;
}

export interface PackageExport extends PackageObject {
  readonly class: PackageObject | undefined;
  /** A class's or a struct's parent. */
  readonly parent: PackageObject | undefined;
  /** It holds a class's default values. */
  readonly isDefaultObject: boolean;
  /** Its properties, and then whatever its class writes after them. */
  open(): ByteReader;
}

export interface Package extends Pick<Summary, 'version' | 'engine' | 'hasInvariantText'> {
  /** Such as `/Game/Grenades/BP_Frag`. */
  readonly path: string;
  readonly exports: readonly PackageExport[];
  readName(reader: ByteReader): string;
  /** Undefined for a null reference. */
  readObject(reader: ByteReader): PackageObject | undefined;
  /** An object's path, or `None`. */
  readSoftPath(reader: ByteReader): string;
}

const DEFAULT_OBJECT = 0x10;
/** Real objects are at most about ten deep. More is a loop. */
const DEEPEST_OUTER = 64;

function pathOf(object: PackageObject, packagePath: string | undefined): string {
  const names: string[] = [];
  for (let at: PackageObject | undefined = object; at; at = at.outer)
    if (names.unshift(at.name) > DEEPEST_OUTER) damaged('an object is inside itself');
  const steps = names[0]?.startsWith('/') || packagePath === undefined ? names : [packagePath, ...names];
  return steps.map((name, depth) => (depth === 0 ? '' : depth === 2 ? ':' : '.') + name).join('');
}

/** Reads the tables, and no export. It throws a `PackageError` where the file cannot be read. */
export function openPackage(source: ByteSource, path: string): Package {
  const summary = readSummary(source);
  const { version } = summary;

  function table<Item>({ count, offset }: TablePlace, read: (reader: ByteReader) => Item): Item[] {
    if (count === 0) return [];
    const reader = partAt(source, summary, offset);
    return reader.list(() => read(reader), count);
  }

  const names = table(summary.names, (reader) => {
    const name = reader.string();
    reader.skip(4); // Its hashes
    return name;
  });

  /** `Wall_3` is stored as `Wall` and 4. */
  function readName(reader: ByteReader): string {
    const [name = damaged('it refers to a name that it lacks'), number] = [names[reader.int32()], reader.uint32()];
    return number === 0 ? name : `${name}_${number - 1}`;
  }

  /** Exports count up from 1, and imports down from -1. */
  const objectAt = (index: number): PackageObject | undefined =>
    index === 0
      ? undefined
      : ((index > 0 ? exports[index - 1] : imports[-index - 1]) ?? damaged('it refers to an object that it lacks'));

  const imports: PackageObject[] = table(summary.imports, (reader) => {
    reader.skip(8); // Its class's package
    const [className, outer, name] = [readName(reader), reader.int32(), readName(reader)];
    reader.skip((version >= VERSION.importPackageName ? 8 : 0) + (version >= VERSION.optionalResources ? 4 : 0));
    return {
      name,
      className,
      get outer() {
        return objectAt(outer);
      },
      get path(): string {
        return pathOf(this, undefined);
      },
    };
  });

  /** Bytes of an export's entry after its offset: flags, and what only a cooked game uses. */
  const unused =
    44 +
    (version < VERSION.noExportGuid ? 16 : 0) +
    (version >= VERSION.inheritedExports ? 4 : 0) +
    (version >= VERSION.optionalResources ? 4 : 0) +
    (version >= VERSION.scriptOffsets ? 16 : 0);

  const exports: PackageExport[] = table(summary.exports, (reader) => {
    const [type, parent, , outer] = [reader.int32(), reader.int32(), reader.int32(), reader.int32()];
    const [name, flags, size, offset] = [readName(reader), reader.uint32(), reader.int64(), reader.int64()];
    reader.skip(unused);
    if (offset + size > source.size) damaged('it ends too early');
    return {
      name,
      isDefaultObject: (flags & DEFAULT_OBJECT) !== 0,
      get class() {
        return objectAt(type);
      },
      get className() {
        return objectAt(type)?.name ?? 'Class';
      },
      get parent() {
        return objectAt(parent);
      },
      get outer() {
        return objectAt(outer);
      },
      get path(): string {
        return pathOf(this, path);
      },
      open: () => ByteReader.over(source, offset, size),
    };
  });

  function spelledSoftPath(reader: ByteReader): string {
    const parts = version >= VERSION.twoNameSoftPaths ? [readName(reader), readName(reader)] : [readName(reader)];
    const [asset, inside] = [parts.filter((part) => part !== 'None').join('.'), reader.string()];
    return (inside ? `${asset}:${inside}` : asset) || 'None';
  }
  const softPaths = table(summary.softPaths, spelledSoftPath);

  return {
    version,
    engine: summary.engine,
    hasInvariantText: summary.hasInvariantText,
    path,
    exports,
    readName,
    readObject: (reader) => objectAt(reader.int32()),
    readSoftPath: (reader) =>
      softPaths.length === 0
        ? spelledSoftPath(reader)
        : (softPaths[reader.int32()] ?? damaged('it refers to a path that it lacks')),
  };
}
