import type { AssetDocument } from '../document/document';
import { parseJson } from '../document/parse-json';
import { printFile } from '../document/print-json';
import { type Problem, problemsOf } from '../document/problems';
import { hasRole, type Project } from '../document/project';
import { isVisible, toStored } from '../fields/field';
import { isError, warning } from '../fields/finding';
import { isObject, type JsonObject, valueAt } from '../json';
import { ASSET_KINDS } from '../kinds/catalog';

export interface ExportedFile {
  readonly name: string;
  readonly text: string;
}

/**
 * One flat object for FJsonObjectConverter, holding only what the asset sets. The converter keeps the game's value
 * for a missing key, so a default of ours never replaces it.
 */
function toPlainJson({ fields, json, root, values }: AssetDocument): JsonObject {
  const set = Object.entries(fields).filter(
    ([key, field]) => !field.previewOnly && valueAt(json, [...root, key]) !== undefined,
  );
  return Object.fromEntries(set.map(([key, field]) => [key, toStored(field, values[key] ?? field.default)]));
}

/** The labels of the guesses that the preview rests on, and that an export leaves to the game. */
export const unsentGuesses = ({ fields, json, root, values }: AssetDocument): string[] =>
  Object.entries(fields)
    .filter(
      ([key, field]) =>
        field.origin === 'assumed' &&
        !field.previewOnly &&
        isVisible(field, values) &&
        valueAt(json, [...root, key]) === undefined,
    )
    .map(([, { label }]) => label);

export function isPlainJsonExport(text: string): boolean {
  const parsed = parseJson(text);
  const keys = parsed.ok && isObject(parsed.value.value) ? Object.keys(parsed.value.value) : [];
  return keys.length > 0 && ASSET_KINDS.some(({ fields }) => keys.every((key) => Object.hasOwn(fields, key)));
}

export const describeLeftovers = (names: readonly string[]): string =>
  `Still there from an earlier export: ${names.join(', ')}. Delete what the game should no longer read.`;

export interface ExportPlan {
  /** An asset with an error is left out: a default would stand in its bad value's place. */
  readonly files: readonly ExportedFile[];
  /** Of the assets, and of broken files, which may be assets. */
  readonly problems: readonly Problem[];
}

export function planJsonExport(project: Project): ExportPlan {
  const problems = project.entries
    .filter(({ document }) => document.role === 'asset' || document.role === 'broken')
    .flatMap((entry) => problemsOf(project, entry));
  const faulty = new Set(problems.filter(isError).map(({ entry }) => entry.id));
  const sound = project.entries.filter(hasRole('asset')).filter(({ id }) => !faulty.has(id));
  return {
    files: sound.map(({ document }) => ({ name: `${document.name}.json`, text: printFile(toPlainJson(document)) })),
    problems: [
      ...problems,
      ...sound
        .filter(({ document }) => Object.keys(toPlainJson(document)).length === 0)
        .map((entry) => ({
          ...warning([], 'It sets no field yet, so its export changes nothing in the game.'),
          entry,
        })),
    ],
  };
}
