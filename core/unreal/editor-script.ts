/// <reference path="./raw.d.ts" />
import { type AssetDocument, isSet, LINKS_KEY } from '../document/document';
import { printFile } from '../document/print-json';
import type { Project } from '../document/project';
import type { Settings } from '../document/settings';
import { warning } from '../fields/finding';
import { listSome } from '../fields/format';
import { toGame } from '../fields/property-text';
import type { JsonObject } from '../json';
import script from './arcbench_sync.py?raw';
import { type ExportPlan, soundAssets } from './export-plan';
import { type Column, columnsOf } from './names';
import { guessedKeys } from './plain-json';

// The script is fixed text. All that differs between projects is in the data file that it reads.

export const SCRIPT = 'arcbench_sync.py';
export const DATA = 'arcbench_sync.json';

function typeOf({ field }: Column): string {
  if (field.type === 'vector') return field.axes[0] === 'Pitch' ? 'rotator' : 'vector';
  if (field.type === 'reference' && field.isClass) return 'class';
  return field.type === 'number' && field.integer ? 'integer' : field.type;
}

/** How the script reaches a field of one asset, or why a person must. */
function routeTo({ kind, links }: AssetDocument, column: Column): JsonObject {
  const { key, field, override } = column;
  const home = field.unreal;
  const [firstLink] = Object.keys(kind.links ?? {});
  const object = home?.object ?? (override && firstLink);
  if (!object) return { manual: 'The game has no documented property for it.' };
  if (home?.inGraph && !override)
    return { manual: 'It is typed into the ability’s graph, and no variable is named for it.' };

  const missing = [object, home?.withinLink].find((link) => link !== undefined && !links[link]);
  if (missing) return { unlinked: `The asset does not record its ${kind.links?.[missing]?.label}.` };

  // A name with a dot in it gives the whole way from the object.
  const wholeWay = override?.includes('.');
  const within = wholeWay ? undefined : home?.withinLink ? links[home.withinLink] : home?.within;
  return {
    object: links[object] ?? '',
    ...(home?.component && !wholeWay && { component: home.component }),
    property: [within, override ?? home?.property ?? key].filter(Boolean).join('.'),
    type: typeOf(column),
    ...(field.type === 'choice' && { options: Object.keys(field.options) }),
    ...(home?.enabledBy && { enabledBy: home.enabledBy }),
  };
}

function describeAsset(asset: AssetDocument, settings: Settings) {
  const columns = columnsOf(asset.kind, settings);
  const set = columns.filter(({ key }) => isSet(asset, key));
  return {
    name: asset.name,
    kind: asset.kind.id,
    values: Object.fromEntries(set.map(({ key, field }) => [key, toGame(field, asset.values[key] ?? null)])),
    // Every field has one, so that a pull can read what the asset does not set yet.
    routes: Object.fromEntries(columns.map((column) => [column.key, routeTo(asset, column)])),
  };
}

export function planScriptExport(project: Project, settings: Settings): ExportPlan {
  const { assets, problems } = soundAssets(project);
  const unlinked = assets.flatMap((entry) => {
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

  return {
    assets,
    files: [
      {
        name: DATA,
        text: printFile({ format: 1, assets: assets.map(({ document }) => describeAsset(document, settings)) }),
      },
      { name: SCRIPT, text: script },
    ],
    problems: [...problems, ...unlinked],
    guesses: assets.map((entry) => ({ entry, file: DATA, keys: guessedKeys(entry.document), sent: false })),
  };
}
