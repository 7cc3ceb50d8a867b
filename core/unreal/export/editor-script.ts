import { OBJECT_LINK } from '../../document/classes/read-class';
import { type AssetDocument, isSet, LINKS_KEY } from '../../document/document';
import { printFile } from '../../document/edit/print-json';
import type { Settings } from '../../document/settings';
import { warning } from '../../fields/finding';
import { listSome } from '../../fields/format';
import { toGame } from '../../fields/values';
import { columnsOf } from '../names';
import { placeInGame, routeTo, routeWithin, unlinked } from '../routes';
import { type ExportPlan, guessedKeys, isLinked, type SoundAssets } from './plan';
import { SINGLE_SCRIPT } from './script-source';

// The script is fixed text. All that differs between projects is in the data file that it reads.

export const SCRIPT = 'arcbench_sync.py';
export const DATA = 'arcbench_sync.json';

export function describeAsset(asset: AssetDocument, settings: Settings) {
  const columns = columnsOf(asset.kind, settings).filter(
    ({ key, field, override }) => !field.optIn || override || isSet(asset, key),
  );
  const set = columns.filter(({ key }) => isSet(asset, key));
  return {
    name: asset.name,
    kind: asset.kind.id,
    values: Object.fromEntries(set.map(({ key, field }) => [key, toGame(field, asset.values[key] ?? null)])),
    // Every field has one, so that a pull can read what the asset does not set yet. A class's assets share theirs.
    ...(asset.kind.class
      ? { place: placeInGame(asset) ?? unlinked(OBJECT_LINK) }
      : { routes: Object.fromEntries(columns.map((column) => [column.key, routeTo(asset, column)])) }),
  };
}

export function planScriptExport(sound: SoundAssets, settings: Settings): ExportPlan {
  const { assets, problems } = sound;
  const partlyLinked = assets.filter(isLinked).flatMap((entry) => {
    const { kind, links } = entry.document;
    const needed = columnsOf(kind, settings)
      .filter(({ key, field, override }) => isSet(entry.document, key) && (override || !field.unreal?.inGraph))
      .flatMap(({ field }) => [field.unreal?.object, field.unreal?.withinLink]);
    const missing = Object.entries(kind.links ?? {}).filter(([key]) => needed.includes(key) && !links[key]);
    const [first] = missing;
    if (!first) return [];
    const message = `The script needs its ${listSome(missing.map(([, { label }]) => label))}, under In Unreal.`;
    return { ...warning([LINKS_KEY, first[0]], message), entry };
  });

  const classes = [...new Set(assets.map(({ document }) => document.kind))].flatMap((kind) =>
    kind.class
      ? [[kind.id, Object.fromEntries(columnsOf(kind).map((column) => [column.key, routeWithin(column)]))]]
      : [],
  );

  return {
    assets,
    files: [
      {
        name: DATA,
        text: printFile({
          format: 1,
          ...(classes.length > 0 && { classes: Object.fromEntries(classes) }),
          assets: assets.map(({ document }) => describeAsset(document, settings)),
        }),
        assets,
      },
      { name: SCRIPT, text: SINGLE_SCRIPT, assets: [] },
    ],
    problems: [...problems, ...partlyLinked],
    unlinked: assets.filter((entry) => !isLinked(entry) && !placeInGame(entry.document)),
    guesses: assets.map((entry) => ({ entry, file: DATA, keys: guessedKeys(entry.document), sent: false })),
  };
}
