import { ByteReader, type ByteSource, damaged, PackageError, tryReading } from './bytes';

// The first part of a package: its versions, and where its tables are.

/** The object versions at which the layout changes. Unreal 5's begin at 1000, so one number orders both. */
export const VERSION = {
  /** Unreal 4.20 */
  oldest: 516,
  packageOwner: 518,
  importPackageName: 520,
  registryDependencies: 521,
  optionalResources: 1003,
  doubleVectors: 1004,
  noExportGuid: 1005,
  inheritedExports: 1006,
  twoNameSoftPaths: 1007,
  softPathList: 1008,
  scriptOffsets: 1010,
  tagExtensions: 1011,
  typeTrees: 1012,
  metaDataOffset: 1014,
  verseCells: 1015,
  savedHash: 1016,
  importHierarchies: 1018,
  /** Unreal 5.7 */
  newest: 1018,
} as const;

const MAGIC = 0x9e2a83c1;
/** The summary's own layout counts down from -7, which is Unreal 4.20's. */
const LAYOUT = { oldest: -7, hasUnreal5Version: -8, newest: -9 };
const EDITOR_DATA_REMOVED = 0x80000000;
/** Unreal 5.8 saves text in another way, under 5.7's object version. An engine that was built from source may say 0.0. */
const NEWEST_RELEASE = { major: 5, minor: 7 };
/** Changes that the object version does not mark: the first word of a custom version's GUID, and its number from then on. */
export const FEATURES = {
  invariantText: [0xe4b068ed, 32],
  fieldsInStructs: [0x375ec13c, 4],
  bareInstancedStructs: [0xe21e1caa, 0],
} as const;
/** Bytes. The first has room for 80 custom versions, where a package has about 20, and the second for 700. */
const [USUAL_SUMMARY, LONGEST_SUMMARY] = [2048, 16_384];

export interface TablePlace {
  readonly count: number;
  readonly offset: number;
}

export interface PackageSummary {
  readonly version: number;
  /** The release that saved it, such as `5.6`. */
  readonly engine: string;
  has(feature: keyof typeof FEATURES): boolean;
  readonly names: TablePlace;
  readonly softPaths: TablePlace;
  readonly imports: TablePlace;
  readonly exports: TablePlace;
  readonly registryOffset: number;
  /** Where each known part of the header starts, and where the header ends. A part ends where the next starts. */
  readonly boundaries: readonly number[];
}

function refuse(reason: string): never {
  throw new PackageError(reason);
}

const TOO_OLD = 'It was last saved before Unreal 4.20. Save it again in Unreal.';
const TOO_NEW = 'It was saved by an Unreal newer than 5.7, whose packages this Arcbench cannot read.';
const COOKED = 'It is cooked. Choose the project that the editor opens, and not a packaged game.';

function readVersion(head: Uint8Array, reader = new ByteReader(head)): number {
  if (head.length < 4 || reader.uint32() !== MAGIC)
    refuse(
      String.fromCharCode(...head.subarray(0, 64)).includes('git-lfs')
        ? 'It is a Git LFS pointer, and not the package itself. Run git lfs pull in the game’s folder.'
        : 'It is not an Unreal package.',
    );
  const layout = reader.int32();
  if (layout > LAYOUT.oldest) refuse(TOO_OLD);
  if (layout < LAYOUT.newest) refuse(TOO_NEW);
  reader.skip(4); // Unreal 3's version
  const unreal4 = reader.int32();
  const version = (layout <= LAYOUT.hasUnreal5Version && reader.int32()) || unreal4;
  reader.skip(4); // The licensee's version
  if (unreal4 === 0) refuse(COOKED);
  if (version < VERSION.oldest) refuse(TOO_OLD);
  if (version > VERSION.newest) refuse(TOO_NEW);
  return version;
}

function readEngine(reader: ByteReader): string {
  const [major, minor] = [reader.uint16(), reader.uint16()];
  if ((major - NEWEST_RELEASE.major || minor - NEWEST_RELEASE.minor) > 0) refuse(TOO_NEW);
  reader.skip(6); // The patch and the changelist
  reader.skipString(); // The branch
  return `${major}.${minor}`;
}

export function readSummary(source: ByteSource): PackageSummary {
  const headOf = (length: number): Uint8Array => source.read(0, Math.min(source.size, length));
  const head = headOf(USUAL_SUMMARY);
  // What its first bytes refuse, a longer reading would too.
  readVersion(head);
  const usual = tryReading(() => summaryIn(head, source.size));
  return usual.ok ? usual.value : summaryIn(headOf(LONGEST_SUMMARY), source.size);
}

function summaryIn(head: Uint8Array, fileSize: number): PackageSummary {
  const reader = new ByteReader(head);
  const version = readVersion(head, reader);
  const boundaries: number[] = [];
  function offset(): number {
    const at = reader.int32();
    if (at < 0 || at > fileSize) damaged('it ends too early');
    boundaries.push(at);
    return at;
  }
  function table(): TablePlace {
    const place = { count: reader.int32(), offset: offset() };
    return place.count >= 0 && place.count <= fileSize ? place : damaged('a count is larger than the file');
  }

  if (version >= VERSION.savedHash) {
    reader.skip(20);
    offset();
  }
  const customVersionsAt = reader.skip(0);
  reader.skipList(20);
  if (version < VERSION.savedHash) offset();
  reader.skipString(); // The package's name, which a copied file does not update
  if (reader.uint32() & EDITOR_DATA_REMOVED) refuse(COOKED);

  const names = table();
  const softPaths = version >= VERSION.softPathList ? table() : { count: 0, offset: 0 };
  reader.skipString(); // The localisation id
  table(); // Text to localise
  const [exports, imports] = [table(), table()];
  if (version >= VERSION.verseCells) reader.skip(16);
  if (version >= VERSION.metaDataOffset) offset();
  offset(); // Dependencies
  table(); // Soft package references
  reader.skip(4); // Searchable names
  offset(); // Thumbnails
  if (version >= VERSION.importHierarchies) table();
  if (version < VERSION.savedHash) reader.skip(16); // The package's GUID
  if (version >= VERSION.packageOwner) reader.skip(version < VERSION.importPackageName ? 32 : 16);
  reader.skipList(8); // Generations
  const [engine] = [readEngine(reader), readEngine(reader)];
  reader.skip(12); // Compression, and the package's source
  reader.list(() => reader.skipString()); // Packages to cook with it
  const registryOffset = offset();
  if (reader.int64() > fileSize) damaged('it ends too early'); // Where its bulk data starts

  function has(feature: keyof typeof FEATURES): boolean {
    const [[id, first], list] = [FEATURES[feature], reader.from(customVersionsAt)];
    return list
      .list(() => ({ id: list.uint32(), rest: list.skip(12), number: list.int32() }))
      .some((one) => one.id === id && one.number >= first);
  }
  return { version, engine, has, names, softPaths, imports, exports, registryOffset, boundaries };
}

/** The part of the header that starts at this offset. */
export function partAt(source: ByteSource, { boundaries }: PackageSummary, offset: number): ByteReader {
  const end = boundaries.reduce((least, boundary) => (boundary > offset ? Math.min(least, boundary) : least), Infinity);
  return ByteReader.over(source, offset, end - offset);
}
