import { ByteReader, type ByteSource, damaged, PackageError } from './bytes';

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
/** The first word of the GUID of the editor's custom version, and its number from which an invariant text holds a string. */
const EDITOR_VERSION = { id: 0xe4b068ed, invariantText: 32 };
/** Bytes. It has room for 700 custom versions, where a package has about 30. */
const LONGEST_SUMMARY = 16_384;

export interface TablePlace {
  readonly count: number;
  readonly offset: number;
}

export interface Summary {
  readonly version: number;
  /** The release that saved it, such as `5.6`. */
  readonly engine: string;
  readonly hasInvariantText: boolean;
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

function readVersion(reader: ByteReader): number {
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
  const release = `${reader.integer(2, false)}.${reader.integer(2, false)}`;
  reader.skip(6); // The patch and the changelist
  reader.string(); // The branch
  return release;
}

export function readSummary(source: ByteSource): Summary {
  const head = source.read(0, Math.min(source.size, LONGEST_SUMMARY));
  const reader = new ByteReader(head);
  if (head.length < 4 || reader.uint32() !== MAGIC)
    refuse(
      String.fromCharCode(...head.subarray(0, 64)).includes('git-lfs')
        ? 'It is a Git LFS pointer, and not the package itself. Run git lfs pull in the game’s folder.'
        : 'It is not an Unreal package.',
    );

  const version = readVersion(reader);
  const boundaries: number[] = [];
  function offset(): number {
    const at = reader.int32();
    boundaries.push(at);
    return at;
  }
  const table = (): TablePlace => ({ count: reader.int32(), offset: offset() });

  if (version >= VERSION.savedHash) {
    reader.skip(20);
    offset();
  }
  const customVersions = new Map(
    reader.list(() => {
      const id = reader.uint32();
      reader.skip(12);
      return [id, reader.int32()] as const;
    }),
  );
  if (version < VERSION.savedHash) offset();
  reader.string(); // The package's name, which a copied file does not update
  if (reader.uint32() & EDITOR_DATA_REMOVED) refuse(COOKED);

  const names = table();
  const softPaths = version >= VERSION.softPathList ? table() : { count: 0, offset: 0 };
  reader.string(); // The localisation id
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
  reader.list(() => reader.skip(8)); // Generations
  const [engine] = [readEngine(reader), readEngine(reader)];
  reader.skip(12); // Compression, and the package's source
  reader.list(() => reader.string()); // Packages to cook with it
  const registryOffset = offset();
  if (reader.int64() > source.size) damaged('it ends too early'); // Where its bulk data starts

  const hasInvariantText = (customVersions.get(EDITOR_VERSION.id) ?? 0) >= EDITOR_VERSION.invariantText;
  return { version, engine, hasInvariantText, names, softPaths, imports, exports, registryOffset, boundaries };
}

/** The part of the header that starts at this offset. */
export function partAt(source: ByteSource, { boundaries }: Summary, offset: number): ByteReader {
  const end = Math.min(...boundaries.filter((boundary) => boundary > offset));
  return ByteReader.over(source, offset, end - offset);
}
