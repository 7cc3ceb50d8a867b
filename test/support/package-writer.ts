import { unusedInExport } from '#core/unreal/packages/package';
import { FEATURES, VERSION } from '#core/unreal/packages/summary';

// Writes Unreal packages for tests, in the layout of any version. `games.ts` builds Blueprints and tables on it.

/** The object versions at which the layout changes, and the one before each. */
export const LAYOUTS = [
  516, 517, 518, 519, 520, 521, 522, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014, 1015,
  1016, 1017, 1018,
];

type TypeTree = readonly [name: string, ...parameters: TypeTree[]];

/** A value to save. A bare number is a float, and a bare string is a name. */
export type Saved = number | boolean | string | Typed;
export type Members = Readonly<Record<string, Saved>>;

export interface Typed {
  readonly type: TypeTree;
  write(out: Out): void;
  readonly isTrue?: boolean;
  /** The first word of a variable's GUID. */
  readonly guid?: number;
}

interface Tables {
  readonly version: number;
  name(name: string): number;
  object(path: string): number;
  softPath(path: string): number;
}

export class Out {
  private readonly chunks: Uint8Array[] = [];
  length = 0;

  constructor(readonly tables: Tables) {}

  get version(): number {
    return this.tables.version;
  }

  bytes(bytes: Uint8Array): this {
    this.chunks.push(bytes);
    this.length += bytes.length;
    return this;
  }

  done = (): Buffer => Buffer.concat(this.chunks);
  zeros = (count: number) => this.bytes(new Uint8Array(count));
  uint8 = (...values: number[]) => this.bytes(Uint8Array.from(values));
  int32 = (...values: number[]) => this.bytes(new Uint8Array(Int32Array.from(values).buffer));
  int64 = (value: number) => this.bytes(new Uint8Array(BigInt64Array.of(BigInt(value)).buffer));
  float = (...values: number[]) => this.bytes(new Uint8Array(Float32Array.from(values).buffer));
  double = (...values: number[]) => this.bytes(new Uint8Array(Float64Array.from(values).buffer));
  /** The parts of a vector. */
  real = (...values: number[]) => (this.version >= VERSION.doubleVectors ? this.double : this.float)(...values);
  /** A path that starts with a slash is an import. Any other is an export's `id`. */
  object = (path: string) => this.int32(this.tables.object(path));

  string(text: string): this {
    const isWide = /[^\0-~]/.test(text);
    return this.int32((isWide ? -1 : 1) * (text.length + 1)).bytes(
      Buffer.from(`${text}\0`, isWide ? 'utf16le' : 'ascii'),
    );
  }

  name(name: string): this {
    const [, stem = name, number = -1] = /^(.*)_(0|[1-9]\d{0,8})$/.exec(name) ?? [];
    return this.int32(this.tables.name(stem), Number(number) + 1);
  }

  spelledPath(path: string): this {
    const parts = this.version >= VERSION.twoNameSoftPaths ? [...path.split('.'), 'None'].slice(0, 2) : [path];
    for (const part of parts) this.name(part);
    return this.int32(0);
  }

  /** What `write` would write here. */
  apart(write: (out: Out) => void): Buffer {
    const out = new Out(this.tables);
    write(out);
    return out.done();
  }

  private typeTree([name, ...parameters]: TypeTree): void {
    this.name(name).int32(parameters.length);
    for (const parameter of parameters) this.typeTree(parameter);
  }

  tag(name: string, { type, isTrue, guid }: Omit<Typed, 'write'>, size: number): this {
    const [kind, ...parameters] = type;
    this.name(name);
    if (this.version >= VERSION.typeTrees) {
      this.typeTree(type);
      this.int32(size).uint8((isTrue ? 0x10 : 0) | (guid ? 2 : 0));
      return guid ? this.int32(guid, 0, 0, 0) : this;
    }
    this.name(kind).int32(size, 0);
    for (const [parameter] of kind === 'ByteProperty' && !parameters[0] ? [['None']] : parameters) this.name(parameter);
    if (kind === 'StructProperty') this.zeros(16);
    if (kind === 'BoolProperty') this.uint8(isTrue ? 1 : 0);
    if (guid) this.uint8(1).int32(guid, 0, 0, 0);
    else this.uint8(0);
    return this.version >= VERSION.tagExtensions ? this.uint8(0) : this;
  }

  /** Tags and values, and the tag that ends them. */
  members(members: Members): this {
    for (const [name, saved] of Object.entries(members)) {
      const value = typed(saved);
      const bytes = value.type[0] === 'BoolProperty' ? Buffer.alloc(0) : this.apart(value.write);
      this.tag(name, value, bytes.length).bytes(bytes);
    }
    return this.name('None');
  }
}

export const raw = (type: TypeTree, write: (out: Out) => unknown): Typed => ({ type, write });

export function typed(saved: Saved): Typed {
  if (typeof saved === 'number') return raw(['FloatProperty'], (out) => out.float(saved));
  if (typeof saved === 'string') return raw(['NameProperty'], (out) => out.name(saved));
  if (typeof saved === 'boolean') return { ...raw(['BoolProperty'], (out) => out.uint8(Number(saved))), isTrue: saved };
  return saved;
}

export const int = (value: number) => raw(['IntProperty'], (out) => out.int32(value));
export const double = (value: number) => raw(['DoubleProperty'], (out) => out.double(value));
export const string = (value: string) => raw(['StrProperty'], (out) => out.string(value));
export const text = (value: string) =>
  raw(['TextProperty'], (out) => out.int32(0).uint8(0).string('').string('Key').string(value));
export const ref = (path: string) => raw(['ObjectProperty'], (out) => out.object(path));
export const softRef = (path: string) =>
  raw(['SoftObjectProperty'], (out) =>
    out.version >= VERSION.softPathList ? out.int32(out.tables.softPath(path)) : out.spelledPath(path),
  );
/** Such as `ECollisionEnabled::NoCollision`. */
export const member = (name: string, type = 'EnumProperty') =>
  raw([type, [name.split('::')[0] ?? '']], (out) => out.name(name));

export const rawStruct = (name: string, write: (out: Out) => unknown) => raw(['StructProperty', [name]], write);
export const struct = (name: string, members: Members) => rawStruct(name, (out) => out.members(members));
export const vector = (...xyz: number[]) => rawStruct('Vector', (out) => out.real(...xyz));
/** Pitch, yaw and roll. */
export const rotator = (...angles: number[]) => rawStruct('Rotator', (out) => out.real(...angles));
export const quat = (...xyzw: number[]) => rawStruct('Quat', (out) => out.real(...xyzw));
export const guid = (first: number) => rawStruct('Guid', (out) => out.int32(first, 0, 0, 0));

const typeOfAll = (items: readonly Saved[]): TypeTree => typed(items[0] ?? 0).type;

function counted(out: Out, items: readonly Saved[], count = items.length): void {
  out.int32(count);
  for (const item of items) typed(item).write(out);
}

export const list = (...items: Saved[]) =>
  raw(['ArrayProperty', typeOfAll(items)], (out) => {
    const [type, bytes] = [typeOfAll(items), out.apart((inner) => counted(inner, items)).subarray(4)];
    out.int32(items.length);
    if (type[0] === 'StructProperty' && out.version < VERSION.typeTrees) out.tag('Item', { type }, bytes.length);
    out.bytes(bytes);
  });

export const set = (added: readonly Saved[], removed: readonly Saved[] = []) =>
  raw(['SetProperty', typeOfAll([...added, ...removed])], (out) => {
    counted(out, removed);
    counted(out, added);
  });

export const map = (entries: readonly (readonly [Saved, Saved])[], removed: readonly Saved[] = []) =>
  raw(
    [
      'MapProperty',
      typeOfAll([...entries.map(([key]) => key), ...removed]),
      typeOfAll(entries.map(([, value]) => value)),
    ],
    (out) => {
      counted(out, removed);
      counted(out, entries.flat(), entries.length);
    },
  );

export interface ExportPlan {
  /** Its name, after those of the exports that it is inside: `Arena.PersistentLevel.Wall`. */
  readonly id: string;
  /** A path, or an export's `id`. A name alone, such as `SphereComponent`, is the engine's where no export has that id. */
  readonly class: string;
  readonly parent?: string;
  /** An import that it is inside, as a World Partition actor is inside its map's level. */
  readonly outer?: string;
  readonly properties?: Members;
  /** What its class writes after its properties. */
  after?(out: Out): unknown;
}

export interface PackagePlan {
  /** Such as `/Game/BP_Frag`. */
  readonly path: string;
  /** The first is its asset. */
  readonly exports: readonly ExportPlan[];
  /** Of that asset, in the registry. */
  readonly tags?: Readonly<Record<string, string>>;
  readonly version?: number;
  /** The release that saved it, such as `[5, 8]`. */
  readonly release?: readonly [major: number, minor: number];
  readonly isCooked?: boolean;
}

function indexIn<Key>(table: Map<Key, number>, key: Key): number {
  if (!table.has(key)) table.set(key, table.size);
  return table.get(key) ?? 0;
}

export function writePackage({
  path,
  exports,
  tags = {},
  version = VERSION.newest,
  release = [version >= 1000 ? 5 : 4, 0],
  isCooked,
}: PackagePlan): Buffer {
  const [names, imports, softPaths] = [new Map<string, number>(), new Map<string, number>(), new Map<string, number>()];
  const ids = new Map(exports.map(({ id }, index) => [id, index + 1]));
  const tables: Tables = {
    version,
    name: (name) => indexIn(names, name),
    softPath: (soft) => indexIn(softPaths, soft),
    object: (id) =>
      id === '' || id === 'None'
        ? 0
        : (ids.get(id) ?? -1 - indexIn(imports, id.startsWith('/') ? id : `/Script/Engine.${id}`)),
  };
  const part = (write: (out: Out) => void): Buffer => new Out(tables).apart(write);
  const from = (first: number, size: number): number => (version >= first ? size : 0);
  const split = (id: string): [outer: string, name: string] => [
    id.replace(/[.:]?[^.:]*$/, ''),
    id.replace(/^.*[.:]/, ''),
  ];
  const isDefault = (id: string): boolean => split(id)[1].startsWith('Default__');

  const bodies = exports.map(({ id, properties = {}, after }) =>
    part((out) => {
      out.zeros(from(VERSION.tagExtensions, 1)).members(properties);
      if (!isDefault(id)) out.int32(0);
      after?.(out);
    }),
  );
  const exportTable = (start: number): Buffer =>
    part((out) => {
      let offset = start;
      for (const [index, plan] of exports.entries()) {
        const [[outer, name], size] = [split(plan.id), bodies[index]?.length ?? 0];
        out
          .object(plan.class)
          .object(plan.parent ?? '')
          .int32(0)
          .object(plan.outer ?? outer)
          .name(name);
        out
          .int32((index === 0 ? 2 : 0) | (isDefault(plan.id) ? 0x10 : 0))
          .int64(size)
          .int64(offset)
          .zeros(unusedInExport(version));
        offset += size;
      }
    });
  const exportBytes = exportTable(0).length;
  const importTable = part((out) => {
    // Each import's outer joins the table as it is met.
    for (const id of imports.keys()) {
      const [outer, name] = split(id);
      out
        .name('/Script/CoreUObject')
        .name(outer ? 'Object' : 'Package')
        .object(outer)
        .name(name);
      out.zeros(from(VERSION.importPackageName, 8) + from(VERSION.optionalResources, 4));
    }
  });
  const softTable = part((out) => [...softPaths.keys()].map((soft) => out.spelledPath(soft)));
  const nameTable = part((out) => [...names.keys()].map((name) => out.string(name).int32(0)));
  const registry = part((out) => {
    out
      .zeros(from(VERSION.registryDependencies, 8))
      .int32(1)
      .string(split(path.replaceAll('/', '.'))[1]);
    out.string(exports[0]?.class ?? '').int32(Object.keys(tags).length);
    for (const word of Object.entries(tags).flat()) out.string(word);
  });
  const bodyBytes = bodies.reduce((sum, body) => sum + body.length, 0);

  function summary(start: number): { bytes: Buffer; headerSize: number } {
    const softAt = start + nameTable.length;
    const importsAt = softAt + softTable.length;
    const exportsAt = importsAt + importTable.length;
    const registryAt = exportsAt + exportBytes;
    const headerSize = registryAt + registry.length;
    const features = Object.entries(FEATURES).filter(
      ([name]) => name !== 'fieldsInStructs' || version >= VERSION.packageOwner,
    );
    const bytes = part((out) => {
      out.int32(0x9e2a83c1, version >= VERSION.savedHash ? -9 : version >= 1000 ? -8 : -7, 864);
      out.int32(...(version >= 1000 ? [522, version] : [version]), 0);
      if (version >= VERSION.savedHash) out.zeros(20).int32(headerSize);
      out.int32(features.length, ...features.flatMap(([, [id, number]]) => [id, 0, 0, 0, number]));
      if (version < VERSION.savedHash) out.int32(headerSize);
      out.string(path).int32(isCooked ? 0x80000000 : 0, names.size, start);
      if (version >= VERSION.softPathList) out.int32(softPaths.size, softAt);
      out.string('').int32(0, 0, exports.length, exportsAt, imports.size, importsAt);
      out.zeros(
        from(VERSION.verseCells, 16) + from(VERSION.metaDataOffset, 4) + 20 + from(VERSION.importHierarchies, 8),
      );
      out.zeros(
        (version < VERSION.savedHash ? 16 : 0) +
          from(VERSION.packageOwner, version < VERSION.importPackageName ? 32 : 16),
      );
      out.int32(0);
      for (const _ of ['saved by', 'compatible with']) out.uint8(release[0], 0, release[1], 0).zeros(6).string('');
      out
        .zeros(16)
        .int32(registryAt)
        .int64(headerSize + bodyBytes);
    });
    return { bytes, headerSize };
  }
  const { bytes, headerSize } = summary(summary(0).bytes.length);
  return Buffer.concat([bytes, nameTable, softTable, importTable, exportTable(headerSize), registry, ...bodies]);
}
