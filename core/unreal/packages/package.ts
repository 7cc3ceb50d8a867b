import { groupBy } from '../../base/group-by';
import { ByteReader, type ByteSource, damaged } from './bytes';
import { type PackageSummary, partAt, readSummary, type TablePlace, VERSION } from './summary';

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
  /** It is what the Content Browser shows of its package. */
  readonly isAsset: boolean;
  /** Its properties, and then whatever its class writes after them. */
  open(): ByteReader;
}

export interface Package extends Pick<PackageSummary, 'version' | 'engine' | 'has'> {
  /** Such as `/Game/Grenades/BP_Frag`. */
  readonly path: string;
  readonly exports: readonly PackageExport[];
  /** The exports that are directly inside this one, or at the top of the package. */
  exportsIn(outer: PackageObject | undefined): readonly PackageExport[];
  readName(reader: ByteReader): string;
  /** Undefined for a null reference. */
  readObject(reader: ByteReader): PackageObject | undefined;
  /** An object's path, or `None`. */
  readSoftPath(reader: ByteReader): string;
}

const OBJECT_FLAG = { standalone: 2, defaultObject: 0x10 };
/** Real objects are at most about ten deep. More is a loop. */
const DEEPEST_OUTER = 64;
/** Characters, as in Unreal. */
const LONGEST_NAME = 1024;

/** What an import or an export looks its parts up in. */
interface PackageTables {
  readonly source: ByteSource;
  readonly path: string;
  nameAt(index: number, number: number): string;
  objectAt(index: number): PackageObject | undefined;
}

/** A scan asks for few of a package's hundreds of objects, so an entry holds only numbers until then. */
abstract class TableEntry implements PackageObject {
  abstract readonly className: string;
  protected outerIndex = 0;
  protected nameIndex = 0;
  protected nameNumber = 0;

  constructor(protected readonly tables: PackageTables) {}

  protected readPlace(reader: ByteReader): void {
    this.outerIndex = reader.int32();
    this.nameIndex = reader.int32();
    this.nameNumber = reader.uint32();
  }

  get name(): string {
    return this.tables.nameAt(this.nameIndex, this.nameNumber);
  }

  get outer(): PackageObject | undefined {
    return this.tables.objectAt(this.outerIndex);
  }

  get path(): string {
    const names: string[] = [];
    for (let at: PackageObject | undefined = this; at; at = at.outer)
      if (names.unshift(at.name) > DEEPEST_OUTER) damaged('an object is inside itself');
    const steps = names[0]?.startsWith('/') ? names : [this.tables.path, ...names];
    return steps.map((name, depth) => (depth === 0 ? '' : depth === 2 ? ':' : '.') + name).join('');
  }
}

class ImportEntry extends TableEntry {
  private readonly classIndex: number;
  private readonly classNumber: number;

  constructor(tables: PackageTables, reader: ByteReader, version: number) {
    super(tables);
    reader.skip(8); // Its class's package
    this.classIndex = reader.int32();
    this.classNumber = reader.uint32();
    this.readPlace(reader);
    reader.skip((version >= VERSION.importPackageName ? 8 : 0) + (version >= VERSION.optionalResources ? 4 : 0));
  }

  get className(): string {
    return this.tables.nameAt(this.classIndex, this.classNumber);
  }
}

/** Bytes of an export's entry after its offset: flags, and what only a cooked game uses. */
export const unusedInExport = (version: number): number =>
  44 +
  (version < VERSION.noExportGuid ? 16 : 0) +
  (version >= VERSION.inheritedExports ? 4 : 0) +
  (version >= VERSION.optionalResources ? 4 : 0) +
  (version >= VERSION.scriptOffsets ? 16 : 0);

class ExportEntry extends TableEntry implements PackageExport {
  readonly isDefaultObject: boolean;
  readonly isAsset: boolean;
  private readonly classIndex: number;
  private readonly parentIndex: number;
  readonly size: number;
  private readonly offset: number;

  constructor(tables: PackageTables, reader: ByteReader, version: number) {
    super(tables);
    this.classIndex = reader.int32();
    this.parentIndex = reader.int32();
    reader.skip(4); // Its template, which only a cooked package names
    this.readPlace(reader);
    const flags = reader.uint32();
    this.isDefaultObject = (flags & OBJECT_FLAG.defaultObject) !== 0;
    this.isAsset = (flags & OBJECT_FLAG.standalone) !== 0;
    this.size = reader.int64();
    this.offset = reader.int64();
    reader.skip(unusedInExport(version));
    if (this.offset + this.size > tables.source.size) damaged('it ends too early');
  }

  get class(): PackageObject | undefined {
    return this.tables.objectAt(this.classIndex);
  }

  get className(): string {
    return this.class?.name ?? 'Class';
  }

  get parent(): PackageObject | undefined {
    return this.tables.objectAt(this.parentIndex);
  }

  open(): ByteReader {
    return ByteReader.over(this.tables.source, this.offset, this.size);
  }
}

export const isExport = (object: PackageObject | undefined): object is PackageExport => object instanceof ExportEntry;

/** Reads the tables, and no export. It throws a `PackageError` where the file cannot be read. */
export function openPackage(source: ByteSource, path: string, summary = readSummary(source)): Package {
  const { version } = summary;

  function table<Item>({ count, offset }: TablePlace, read: (reader: ByteReader) => Item): Item[] {
    if (count === 0) return [];
    const reader = partAt(source, summary, offset);
    return reader.list(() => read(reader), count);
  }

  const nameBytes = partAt(source, summary, summary.names.offset);
  /** Each name, or where it starts until it is first used. */
  const names = nameBytes.list<string | number>(() => {
    const start = nameBytes.skipString();
    nameBytes.skip(4); // Its hashes
    return start;
  }, summary.names.count);

  /** `Wall_3` is stored as `Wall` and 4. */
  function nameAt(index: number, number: number): string {
    const known = names[index] ?? damaged('it refers to a name that it lacks');
    const name = typeof known === 'string' ? known : nameBytes.from(known).string();
    names[index] = name.length <= LONGEST_NAME ? name : damaged('a name is too long');
    return number === 0 ? name : `${name}_${number - 1}`;
  }
  const readName = (reader: ByteReader): string => nameAt(reader.int32(), reader.uint32());

  /** Exports count up from 1, and imports down from -1. */
  const objectAt = (index: number): PackageObject | undefined =>
    index === 0
      ? undefined
      : ((index > 0 ? exports[index - 1] : imports[-index - 1]) ?? damaged('it refers to an object that it lacks'));

  const tables = { source, path, nameAt, objectAt };
  const imports: PackageObject[] = table(summary.imports, (reader) => new ImportEntry(tables, reader, version));
  const exports: ExportEntry[] = table(summary.exports, (reader) => new ExportEntry(tables, reader, version));
  if (exports.reduce((sum, { size }) => sum + Math.abs(size), 0) > source.size) damaged('its objects overlap');
  const byOuter = groupBy(exports, ({ outer }) => outer);

  function spelledSoftPath(reader: ByteReader): string {
    const parts = version >= VERSION.twoNameSoftPaths ? [readName(reader), readName(reader)] : [readName(reader)];
    const [asset, inside] = [parts.filter((part) => part !== 'None').join('.'), reader.string()];
    return (inside ? `${asset}:${inside}` : asset) || 'None';
  }
  let softPaths: readonly string[] | undefined;

  return {
    version,
    engine: summary.engine,
    has: summary.has,
    path,
    exports,
    exportsIn: (outer) => byOuter.get(outer) ?? [],
    readName,
    readObject: (reader) => objectAt(reader.int32()),
    readSoftPath(reader) {
      softPaths ??= table(summary.softPaths, spelledSoftPath);
      if (softPaths.length === 0) return spelledSoftPath(reader);
      return softPaths[reader.int32()] ?? damaged('it refers to a path that it lacks');
    },
  };
}
