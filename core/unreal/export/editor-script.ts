import type { Json, JsonObject } from '../../base/json';
import { nearestPull, pullOf } from '../../document/classes/pulled';
import { OBJECT_LINK } from '../../document/classes/read-class';
import { type AssetDocument, isSet, LINKS_KEY } from '../../document/document';
import { printFile } from '../../document/edit/print-json';
import { ancestorsOf } from '../../document/read/inherit';
import type { Settings } from '../../document/settings';
import { warning } from '../../fields/finding';
import { listSome } from '../../fields/format';
import { toGame } from '../../fields/values';
import { columnsOf, type GameColumn } from '../names';
import { isTuned, pulledValue, whyNotSent } from '../pull/pulled-assets';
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

/** Of a pulled asset, only what has been tuned since, each with the value that the game must still hold. */
function describeToScript(asset: AssetDocument, settings: Settings) {
  const described = describeAsset(asset, settings);
  if (!nearestPull(asset)) return described;
  const tuned = columnsOf(asset.kind).filter(({ key }) => isTuned(asset, key));
  const byKey = (partOf: (column: GameColumn) => Json | undefined): JsonObject =>
    Object.fromEntries(tuned.map((column) => [column.key, partOf(column)]).filter(([, part]) => part !== undefined));
  return {
    ...described,
    values: byKey(({ key, field }) => toGame(field, asset.values[key] ?? null)),
    pulled: byKey(({ key }) => pulledValue(asset, key)),
    manual: byKey(({ key }) => whyNotSent(asset, key)),
  };
}

/** A change to a Blueprint reaches its children, so theirs must come after it. */
const parentsFirst = (assets: ExportPlan['assets']): AssetDocument[] => {
  const depthOf = (asset: AssetDocument): number => (pullOf(asset) ? ancestorsOf(asset).length : 0);
  return assets.map(({ document }) => document).sort((a, b) => depthOf(a) - depthOf(b));
};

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
          // First, so that the export's preview opens on the values that are sent.
          assets: parentsFirst(assets).map((asset) => describeToScript(asset, settings)),
          ...(classes.length > 0 && { classes: Object.fromEntries(classes) }),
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
