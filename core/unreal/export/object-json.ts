import { groupBy } from '../../base/group-by';
import { isList, isObject, type Json, type JsonPath, own } from '../../base/json';
import { OBJECT_LINK } from '../../document/classes/read-class';
import { type AssetDocument, isSet } from '../../document/document';
import { printFile } from '../../document/edit/print-json';
import type { Settings } from '../../document/settings';
import { toEngineName } from '../../fields/types/names';
import { toGame } from '../../fields/values';
import { columnsOf } from '../names';
import { homeOf } from '../routes';
import { gameValuesOf } from '../table/class-tables';
import { type ExportPlan, guessedKeys, type SoundAssets } from './plan';

// One file for each object in the game, with the engine's own names, as FJsonObjectConverter reads them.

/** Only the game knows what such a variable is called, so the asset's link overrides this. */
const USUAL_VARIABLES: Readonly<Record<string, string>> = { PatternVariable: 'VolleyPattern' };

/** `AbilityTriggers[0].TriggerTag`. An object that is picked from an array by its class stands under its own name, as a component does. */
function pathOf(way: string): JsonPath {
  const picked = /\[([a-z]\w*)\]\.(.*)/i.exec(way);
  if (picked) return [`${picked[1]}Task`, ...pathOf(picked[2] ?? '')];
  return way.split('.').flatMap((step) => {
    const [, name = step, index] = /^(.*)\[(\d{1,3})\]$/.exec(step) ?? [];
    return index === undefined ? [name] : [name, Number(index)];
  });
}

function withValue(within: Json | undefined, [step, ...rest]: JsonPath, value: Json): Json {
  if (step === undefined) return value;
  if (typeof step === 'string') {
    const object = isObject(within) ? within : {};
    return { ...object, [step]: withValue(own(object, step), rest, value) };
  }
  const items = isList(within) ? within : [];
  return Array.from({ length: Math.max(items.length, step + 1) }, (_, at) =>
    at === step ? withValue(items[at], rest, value) : (items[at] ?? {}),
  );
}

const homesOf = (asset: AssetDocument, settings: Settings) =>
  columnsOf(asset.kind, settings)
    .filter(({ key }) => isSet(asset, key))
    .map((column) => ({ column, home: homeOf(asset, column) }));

const fileNameOf = (asset: AssetDocument, link: string): string => `${asset.name}.${link}.json`;

export const objectFileNames = (assets: ExportPlan['assets'], settings: Settings): string[] =>
  assets.flatMap(({ document }) => {
    if (document.kind.class) return fileNameOf(document, OBJECT_LINK);
    const links = homesOf(document, settings).flatMap(({ home }) => ('manual' in home ? [] : home.object));
    return [...new Set(links)].map((link) => fileNameOf(document, link));
  });

function objectsOf(asset: AssetDocument, settings: Settings) {
  if (asset.kind.class)
    return { files: [{ name: fileNameOf(asset, OBJECT_LINK), text: printFile(gameValuesOf(asset)) }], byHand: [] };
  const homes = homesOf(asset, settings);
  const members = homes.flatMap(({ column: { key, field }, home }) => {
    if ('manual' in home) return [];
    const { object, componentName, within, withinLink, property, enabledBy, whenDisabled } = home;
    const holder = withinLink ? asset.links[withinLink] || USUAL_VARIABLES[withinLink] : within;
    const path = pathOf([componentName, holder, property].filter(Boolean).join('.'));
    return [
      { object, path, value: toGame(field, toEngineName(field, asset.values[key] ?? null)) },
      ...(enabledBy ? [{ object, path: path.with(-1, enabledBy), value: asset.values[key] !== whenDisabled }] : []),
    ];
  });
  return {
    files: [...groupBy(members, ({ object }) => object)].map(([link, held]) => ({
      name: fileNameOf(asset, link),
      text: printFile(held.reduce<Json>((json, { path, value }) => withValue(json, path, value), {})),
    })),
    byHand: homes.flatMap(({ column, home }) => ('manual' in home ? column.key : [])),
  };
}

export function planObjectExport({ assets, problems }: SoundAssets, settings: Settings): ExportPlan {
  const split = assets.map((entry) => ({ entry, ...objectsOf(entry.document, settings) }));
  return {
    assets,
    problems,
    files: split.flatMap(({ entry, files }) => files.map((file) => ({ ...file, assets: [entry] }))),
    byHand: Object.fromEntries(
      split.flatMap(({ entry, byHand }) => (byHand.length > 0 ? [[entry.document.name, byHand]] : [])),
    ),
    guesses: split.flatMap(({ entry, files }) =>
      files.slice(0, 1).map(({ name }) => ({ entry, file: name, keys: guessedKeys(entry.document), sent: false })),
    ),
  };
}
