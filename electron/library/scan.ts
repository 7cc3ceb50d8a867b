import { groupBy } from '#core/base/group-by';
import { countOf, listSome } from '#core/fields/format';
import { packageOf } from '#core/fields/object-path';
import { didYouMean } from '#core/fields/suggest';
import { type GameAsset, readGameAsset } from '#core/unreal/game/asset';
import { nameIn } from '#core/unreal/game/config';
import type { UnrealGame } from '#core/unreal/game/game';
import { dottedValues, propertiesOf } from '#core/unreal/game/properties';
import { type GameScan, type ListedAsset, listed } from '#core/unreal/game/scan';
import { describeSource } from '#core/unreal/game/value';
import { openGameAt } from '../host/game-files';
import { scanOnDisk } from '../host/game-scan';
import { userDataFolder } from '../host/user-folder';
import { refusal } from './failure';
import type { Diagnostic, ScannedAsset, ScanOptions, ScanResult } from './types';

function withValues(game: UnrealGame, asset: GameAsset): ScannedAsset {
  const objects = asset.sort === 'table' ? [...asset.rows] : [[undefined, asset.object] as const];
  const properties = objects.flatMap(([row, object]) =>
    propertiesOf(object).map((property) => ({ ...property, key: [row ?? [], property.path].flat().join('.') })),
  );
  const known = properties.flatMap(({ key, value, source }) =>
    value === undefined ? [] : dottedValues(key, value).map(([path, part]) => ({ path, part, source })),
  );
  const gap = objects.map(([, object]) => object.gap).find(Boolean);
  return {
    ...listed(game, asset),
    values: Object.fromEntries(known.map(({ path, part }) => [path, part])),
    sources: Object.fromEntries(known.map(({ path, source }) => [path, describeSource(source)])),
    unknown: Object.fromEntries(
      properties.flatMap(({ key, source }) => (source.from === 'unknown' ? [[key, source.reason]] : [])),
    ),
    ...(gap && { incomplete: gap }),
  };
}

/** Why a path names no package, with the nearest that does. */
export function noSuchPackage(game: UnrealGame, path: string): string {
  const all = [...game.mounts.keys()].flatMap((mount) => [...game.packagesUnder(mount)].map((one) => one.path));
  const name = nameIn(path.replace(/\.u(asset|map)$/i, '')).toLowerCase();
  const named = all.find((one) => nameIn(one).toLowerCase() === name);
  const hint = named ? ` Did you mean ${named}?` : didYouMean(path, all) || ' A path is such as /Game/Folder/Name.';
  return `${game.name} has no package ${path}.${hint}`;
}

function readOnly(game: UnrealGame, paths: readonly string[]): ScanResult {
  const [assets, skipped, diagnostics]: [ScannedAsset[], GameScan['skipped'][number][], Diagnostic[]] = [[], [], []];
  for (const path of new Set(paths.map(packageOf))) {
    const [file, asset] = [game.fileOf(path), readGameAsset(game, path)];
    if (file === undefined) diagnostics.push(refusal(noSuchPackage(game, path)));
    else if (asset.ok) assets.push(withValues(game, asset.value));
    else {
      skipped.push({ file, reason: asset.error });
      diagnostics.push(refusal(asset.error, { file }));
    }
  }
  return { gravity: game.gravity, assets, skipped, diagnostics };
}

const SORTS: Readonly<Record<ListedAsset['sort'], string>> = {
  blueprint: 'Blueprint',
  dataAsset: 'data asset',
  table: 'table',
  level: 'map',
};

const lineOf = ({ path, sort, previewAs }: ScannedAsset): string =>
  `${(previewAs ?? '').padEnd(12)} ${SORTS[sort].padEnd(11)} ${path}`;

function linesOf(asset: ScannedAsset): string[] {
  const { values = {}, sources = {}, unknown = {}, incomplete } = asset;
  return [
    `${asset.path}: ${SORTS[asset.sort]}, ${asset.class}${asset.previewAs ? `, likely previews as ${asset.previewAs}` : ''}`,
    ...Object.entries(values).map(
      ([key, value]) => `  ${`${key} = ${JSON.stringify(value)}`.padEnd(60)}  ${sources[key]}`,
    ),
    ...Object.entries(unknown).map(([key, reason]) => `  ${`${key} is unknown`.padEnd(60)}  ${reason}`),
    ...(incomplete ? [`  It may have other properties. ${incomplete}`] : []),
  ];
}

export async function runScan(given: string, { only, onProgress }: ScanOptions) {
  const game = await openGameAt(given);
  if (only) {
    const result = readOnly(game, only);
    return { result, describe: () => result.assets.flatMap(linesOf) };
  }
  const { assets, skipped } = await scanOnDisk(game, { stateFolder: userDataFolder(), onProgress });
  const describe = (): string[] => [
    ...assets.map(lineOf),
    ...[...groupBy(skipped, ({ reason }) => reason)].map(
      ([reason, same]) => `skipped ${listSome(same.map(({ file }) => file))}: ${reason}`,
    ),
    `${countOf(assets.length, 'asset')} to tune, ${countOf(skipped.length, 'package')} skipped`,
  ];
  return { result: { gravity: game.gravity, assets, skipped, diagnostics: [] } satisfies ScanResult, describe };
}
