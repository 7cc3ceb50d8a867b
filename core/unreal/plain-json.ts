import type { AssetDocument } from '../document/document';
import { printFile } from '../document/print-json';
import { errorsFirst, type Problem, problemsOf } from '../document/problems';
import { hasRole, type Project } from '../document/project';
import { toStored } from '../fields/field';
import { type JsonObject, valueAt } from '../json';

export interface ExportedFile {
  readonly name: string;
  readonly text: string;
}

/**
 * One flat object for FJsonObjectConverter, holding only what the asset sets. The converter keeps the game's value
 * for a missing key, so a default of ours never replaces it.
 */
export function toPlainJson({ fields, json, root, values }: AssetDocument): JsonObject {
  const set = Object.entries(fields).filter(([key]) => valueAt(json, [...root, key]) !== undefined);
  return Object.fromEntries(set.map(([key, field]) => [key, toStored(field, values[key] ?? field.default)]));
}

export interface ExportPlan {
  readonly files: readonly ExportedFile[];
  /** Of the assets, and of broken files, which may be assets. Any error among them must stop the export. */
  readonly problems: readonly Problem[];
}

export function planJsonExport(project: Project): ExportPlan {
  const concerned = project.entries.filter(({ document }) => document.role === 'asset' || document.role === 'broken');
  return {
    files: concerned
      .filter(hasRole('asset'))
      .map(({ document }) => ({ name: `${document.name}.json`, text: printFile(toPlainJson(document)) })),
    problems: errorsFirst(concerned.flatMap((entry) => problemsOf(project, entry))),
  };
}
