import type { JsonObject } from '../../base/json';
import type { AssetDocument } from '../../document/document';
import { isSet } from '../../document/document';
import { printFile } from '../../document/edit/print-json';
import type { Entry } from '../../document/project';
import type { Settings } from '../../document/settings';
import { warning } from '../../fields/finding';
import { toGame } from '../../fields/values';
import { columnsOf } from '../names';
import { gameValuesOf } from '../table/class-tables';
import { type ExportPlan, guessedKeys, type SoundAssets } from './plan';

/** A class's own names and structure, or one flat object of Arcbench's keys. It holds only what the asset sets. */
function toPlainJson(asset: AssetDocument, settings: Settings): JsonObject {
  if (asset.kind.class) return gameValuesOf(asset);
  const set = columnsOf(asset.kind, settings).filter(({ key }) => isSet(asset, key));
  return Object.fromEntries(set.map(({ key, field, name }) => [name, toGame(field, asset.values[key] ?? null)]));
}

const fileNameOf = ({ document }: Entry<AssetDocument>): string => `${document.name}.json`;

export const jsonFileNames = (assets: ExportPlan['assets']): string[] => assets.map(fileNameOf);

export function planJsonExport({ assets, problems }: SoundAssets, settings: Settings): ExportPlan {
  const flattened = assets.map((entry) => ({ entry, json: toPlainJson(entry.document, settings) }));
  const empty = flattened.filter(({ json }) => Object.keys(json).length === 0);
  return {
    assets,
    files: flattened.map(({ entry, json }) => ({ name: fileNameOf(entry), text: printFile(json), assets: [entry] })),
    problems: [
      ...problems,
      ...empty.map(({ entry }) => ({
        ...warning([], 'It sets no field yet, so its export changes nothing in the game.'),
        entry,
      })),
    ],
    guesses: assets.map((entry) => ({
      entry,
      file: fileNameOf(entry),
      keys: guessedKeys(entry.document),
      sent: false,
    })),
  };
}
