import type { AssetDocument } from '../document/document';
import { isSet } from '../document/document';
import { printFile } from '../document/print-json';
import type { Entry } from '../document/project';
import { NO_SETTINGS, type Settings } from '../document/settings';
import { isVisible } from '../fields/field';
import { warning } from '../fields/finding';
import { toGame } from '../fields/property-text';
import type { JsonObject } from '../json';
import type { ExportPlan, SoundAssets } from './export-plan';
import { columnsOf } from './names';

/**
 * One flat object for FJsonObjectConverter, holding only what the asset sets. The converter keeps the game's value
 * for a missing key, so a default of ours never replaces it.
 */
function toPlainJson(asset: AssetDocument, settings: Settings): JsonObject {
  const set = columnsOf(asset.kind, settings).filter(({ key }) => isSet(asset, key));
  return Object.fromEntries(set.map(({ key, field, name }) => [name, toGame(field, asset.values[key] ?? null)]));
}

/** The fields whose value is only our guess, and which the preview rests on. */
export const guessedKeys = (asset: AssetDocument): string[] =>
  columnsOf(asset.kind, NO_SETTINGS)
    .filter(({ key, field }) => field.origin === 'assumed' && isVisible(field, asset.values) && !isSet(asset, key))
    .map(({ key }) => key);

export const describeLeftovers = (names: readonly string[]): string =>
  `Still there from an earlier export: ${names.join(', ')}. Delete what the game should no longer read.`;

const fileNameOf = ({ document }: Entry<AssetDocument>): string => `${document.name}.json`;

export const jsonFileNames = (assets: ExportPlan['assets']): string[] => assets.map(fileNameOf);

export function planJsonExport({ assets, problems }: SoundAssets, settings: Settings): ExportPlan {
  const flattened = assets.map((entry) => ({ entry, json: toPlainJson(entry.document, settings) }));
  const empty = flattened.filter(({ json }) => Object.keys(json).length === 0);
  return {
    assets,
    files: flattened.map(({ entry, json }) => ({ name: fileNameOf(entry), text: printFile(json) })),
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
