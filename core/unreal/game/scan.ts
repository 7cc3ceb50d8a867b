import { naturalOrder } from '../../base/natural-order';
import { type ByteSource, tryReading } from '../packages/bytes';
import { openPackage } from '../packages/package';
import { type RegisteredAsset, registeredAssets } from '../packages/registry';
import { readSummary } from '../packages/summary';
import { type AssetSort, assetIn, type GameAsset, isBlueprintClass } from './asset';
import { nameIn } from './config';
import { isEngines } from './engine-classes';
import { SOURCE, type UnrealGame } from './game';
import { appraise, type LikelyKind, PREVIEW_ORDER } from './likely-kind';

export interface ListedAsset extends LikelyKind {
  /** Of its package, such as `/Game/Grenades/BP_Frag`. */
  readonly path: string;
  readonly sort: AssetSort;
  readonly class: string;
}

type AssetListing = Omit<ListedAsset, 'path'>;

export interface SkippedPackage {
  /** From the project's folder. */
  readonly file: string;
  readonly reason: string;
}

export interface GameScan {
  /** The likeliest first. */
  readonly assets: readonly ListedAsset[];
  readonly skipped: readonly SkippedPackage[];
}

/**
 * What one file gave, as plain data to keep for the next scan: its stamp, then its listing, why it was skipped, or null
 * where it has nothing to tune, and then each other file that this took, with its stamp.
 */
export type ScanRecord = readonly [
  stamp: string,
  found: AssetListing | string | null,
  reads?: Readonly<Record<string, string>>,
];

/** A World Partition map keeps each of its actors in a package under these. */
const isAssetFolder = (name: string): boolean => !/^__External(Actors|Objects)__$/.test(name);

function listingOf(game: UnrealGame, asset: GameAsset): AssetListing | null {
  const { name, sort, object, rows } = asset;
  if (sort === 'level') return levelListing(game, asset.path);
  const { hasNumbers, previewAs, likelihood } = appraise(name, rows.values().next().value ?? object);
  // A table, and a data asset of the game's own class, are there to be edited whatever they hold.
  const isListed = hasNumbers || sort === 'table' || (sort === 'dataAsset' && !object.gap);
  return isListed ? { sort, class: asset.class, previewAs, likelihood } : null;
}

/** The map that the game starts in is the likeliest. */
function levelListing(game: UnrealGame, path: string): AssetListing {
  const settings = game.config.get('/Script/EngineSettings.GameMapsSettings');
  const isDefault = ['GameDefaultMap', 'EditorStartupMap'].some(
    (key) => settings?.get(key)?.at(-1)?.split('.')[0] === path,
  );
  return { sort: 'level', class: 'World', previewAs: 'level', likelihood: isDefault ? 1 : 0.9 };
}

const WITH_VALUES = /^(DataTable|Blueprint|World|ObjectRedirector)$/;

function mayBeTunable({ tag }: RegisteredAsset, className: string): boolean {
  if (isBlueprintClass(className)) return !/Interface|Library/.test(tag('BlueprintType') ?? '');
  if (WITH_VALUES.test(className)) return true;
  // Every data asset names its class in this tag, as in `Class'/Script/Shooter.WeaponData'`.
  const dataClass = tag('NativeClass');
  return dataClass !== undefined && !isEngines(dataClass.replace(/^[^']*'"?/, ''));
}

/** Most packages are meshes, textures and the like, which their summary and their registry tell without their tables. */
function examine(game: UnrealGame, path: string, source: ByteSource): AssetListing | null {
  const summary = readSummary(source);
  const registered = registeredAssets(source, summary);
  const assets = registered.filter((one) => !one.class.endsWith('GeneratedClass'));
  // A renamed asset may leave a redirector beside itself.
  const main = assets.find((one) => !one.class.endsWith('ObjectRedirector')) ?? assets[0];
  const className = nameIn(main?.class ?? '');

  if (className === 'World') return levelListing(game, path);
  if (main && !mayBeTunable(main, className)) return null;
  const opened = openPackage(source, path, summary);
  // An editor that is run as a command may save no registry.
  const isWanted = main || opened.exportsIn(undefined).some((one) => WITH_VALUES.test(one.className));
  return isWanted ? listingOf(game, assetIn(game, opened, 1)) : null;
}

/** One asset as a scan lists it, even where it has nothing to tune. */
export const listed = (game: UnrealGame, asset: GameAsset): ListedAsset => ({
  path: asset.path,
  ...(listingOf(game, asset) ?? { sort: asset.sort, class: asset.class, previewAs: null, likelihood: 0 }),
});

const byLikelihood = (a: ListedAsset, b: ListedAsset): number =>
  PREVIEW_ORDER.indexOf(a.previewAs) - PREVIEW_ORDER.indexOf(b.previewAs) ||
  b.likelihood - a.likelihood ||
  naturalOrder.compare(a.path, b.path);

export interface ScanMemory {
  /** By file, what the last scan found. */
  readonly known: ReadonlyMap<string, ScanRecord>;
  /** This scan fills it. */
  readonly found: Map<string, ScanRecord>;
}

/**
 * Lists what can be tuned. It yields the packages done and their total after each one, so that its caller can show progress
 * or stop. A package is read again only if it has changed, or anything that its listing took, such as its parent.
 */
export function* scanGame(
  game: UnrealGame,
  { known, found }: ScanMemory = { known: new Map(), found: new Map() },
): Generator<readonly [done: number, total: number], GameScan> {
  const { files, memo } = game;
  const stamps = new Map<string, string>();
  function stampOf(file: string): string {
    const stamp =
      stamps.get(file) ??
      (file === SOURCE ? digest(game.sourceFiles().map((one) => one + files.stamp(one))) : files.stamp(file));
    stamps.set(file, stamp);
    return stamp;
  }

  function recordOf(path: string, file: string): ScanRecord {
    const before = known.get(file);
    if (
      before &&
      before[0] === files.stamp(file) &&
      Object.entries(before[2] ?? {}).every(([read, then]) => stampOf(read) === then)
    )
      return before;
    const source = tryReading(() => files.open(file));
    // It is taken before the reading, so that a change made meanwhile shows next time.
    const stamp = files.stamp(file);
    const { value, reads } = memo.tracked(() =>
      source.ok ? tryReading(() => examine(game, path, source.value)) : source,
    );
    const result = value.ok ? value.value : value.error;
    return reads.size === 0
      ? [stamp, result]
      : [stamp, result, Object.fromEntries([...reads].map((read) => [read, stampOf(read)]))];
  }

  const packages = [...game.mounts.keys()].flatMap((mount) => [...game.packagesUnder(mount, isAssetFolder)]);
  const [assets, skipped]: [ListedAsset[], SkippedPackage[]] = [[], []];
  for (const [index, { path, file }] of packages.entries()) {
    const record = recordOf(path, file);
    const [, result] = record;
    found.set(file, record);
    if (typeof result === 'string') skipped.push({ file, reason: result });
    else if (result) assets.push({ path, ...result });
    yield [index + 1, packages.length];
  }
  return { assets: assets.sort(byLikelihood), skipped };
}

/** Short, since each Blueprint's record holds it. */
function digest(texts: readonly string[]): string {
  let [low, high] = [0, 0];
  for (const text of texts)
    for (let at = 0; at < text.length; at++) {
      low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
      high = (Math.imul(high, 31) + low) | 0;
    }
  return `${low} ${high}`;
}
