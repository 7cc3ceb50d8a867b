import type { Diagnostic } from '../document/diagnostics';
import { type AssetDocument, isSet, kindOf } from '../document/document';
import { type Entry, projectOf } from '../document/project';
import { isFullPath } from '../document/read-asset';
import { type ExportFormat, isTableFormat, type Settings, settingsOf } from '../document/settings';
import type { FileId, Workspace } from '../document/workspace';
import { NONE } from '../fields/field';
import { isError, warning } from '../fields/finding';
import { listSome } from '../fields/format';
import { fail, type Result, succeed } from '../result';
import { planTableExport, tableFileNames } from './data-table';
import { DATA, planScriptExport, SCRIPT } from './editor-script';
import { type ExportPlan, type SoundAssets, soundAssets } from './export-plan';
import { faultInSettings } from './names';
import { objectFileNames, planObjectExport } from './object-json';
import { jsonFileNames, planJsonExport } from './plain-json';

interface Exporter {
  readonly label: string;
  readonly help: string;
  plan(sound: SoundAssets, settings: Settings): ExportPlan;
  /** The names of the files that `plan` gives, without the work of printing them. */
  fileNames(assets: ExportPlan['assets'], settings: Settings): string[];
}

const TABLES =
  'A table and a C++ row struct for each kind. A table needs every column, so defaults fill what is not set.';

export const EXPORTERS: Readonly<Record<ExportFormat, Exporter>> = {
  json: {
    label: 'Plain JSON',
    help: 'One JSON file for each asset, under Arcbench’s names, with only the fields that it sets. The game keeps its own value for the rest.',
    plan: planJsonExport,
    fileNames: jsonFileNames,
  },
  'json-objects': {
    label: 'JSON by object',
    help: 'One JSON file for each data asset and Blueprint, under the engine’s names, for FJsonObjectConverter.',
    plan: planObjectExport,
    fileNames: objectFileNames,
  },
  'datatable-json': {
    label: 'DataTable JSON',
    help: TABLES,
    plan: (sound, settings) => planTableExport(sound, settings, 'json'),
    fileNames: (assets) => tableFileNames(assets, 'json'),
  },
  'datatable-csv': {
    label: 'DataTable CSV',
    help: TABLES,
    plan: (sound, settings) => planTableExport(sound, settings, 'csv'),
    fileNames: (assets) => tableFileNames(assets, 'csv'),
  },
  'unreal-python': {
    label: 'Editor script',
    help: 'A Python script that writes the set fields into data assets and Blueprints, or pulls the game’s values out.',
    plan: planScriptExport,
    fileNames: () => [DATA, SCRIPT],
  },
};

/** The editor script can look a bare name up. The engine's own readers cannot. */
function bareNames(entry: Entry<AssetDocument>): Diagnostic[] {
  const { fields, values, root } = entry.document;
  const bare = Object.entries(fields).filter(
    ([key, field]) =>
      field.type === 'reference' &&
      field.byName &&
      isSet(entry.document, key) &&
      values[key] !== NONE &&
      !isFullPath(String(values[key])),
  );
  const message = `The game can load ${listSome(bare.map(([, { label }]) => label))} from this format only by a full object path. Paste that in, or use the editor script.`;
  return bare.slice(0, 1).map(([key]) => ({ ...warning([...root, key], message), entry }));
}

/** Unreal empties a table before it imports one, so with `only` a table still has every row of its kind. */
export function planExport(workspace: Workspace, format: ExportFormat, only?: readonly FileId[]): Result<ExportPlan> {
  const settings = settingsOf(workspace);
  if (!settings.ok) return settings;
  const fault = faultInSettings(workspace);
  if (fault) return fail(fault);
  const project = projectOf(workspace);
  const [exporter, all] = [EXPORTERS[format], soundAssets(project)];
  const ids = new Set(only);
  const kinds = new Set(project.entries.flatMap(({ id, document }) => (ids.has(id) ? kindOf(document) : [])));
  const isChosen = ({ id, document }: Entry<AssetDocument>): boolean =>
    isTableFormat(format) ? kinds.has(document.kind.id) : ids.has(id);
  const plan = only
    ? {
        ...exporter.plan(soundAssets(project, isChosen), settings.value),
        spared: exporter.fileNames(all.assets, settings.value),
      }
    : exporter.plan(all, settings.value);
  return succeed(
    format === 'unreal-python' ? plan : { ...plan, problems: [...plan.problems, ...plan.assets.flatMap(bareNames)] },
  );
}

/** Nobody looks at an export that runs on a save, and the game may reimport it at once. So it never drops a table's row. */
export function planUnattendedExport(workspace: Workspace, format: ExportFormat): Result<ExportPlan> {
  const plan = planExport(workspace, format);
  const faulty = plan.ok && isTableFormat(format) ? faultyNames(plan.value) : [];
  return faulty.length > 0 ? fail(`The tables stay as they were until ${listSome(faulty)} can be exported.`) : plan;
}

export const faultyNames = ({ problems }: ExportPlan): string[] => [
  ...new Set(problems.filter(isError).map(({ entry }) => entry.document.name)),
];
