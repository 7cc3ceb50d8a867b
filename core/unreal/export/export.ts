import { formatPath } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { type AssetDocument, isSet, kindOf } from '../../document/document';
import { type Entry, projectOf } from '../../document/project';
import type { Diagnostic } from '../../document/read/diagnostics';
import { isFullPath } from '../../document/read/read-asset';
import { type ExportFormat, isTableFormat, type Settings, settingsOf } from '../../document/settings';
import type { FileId, Workspace } from '../../document/workspace';
import { type Field, NONE } from '../../fields/field';
import { isError, warning } from '../../fields/finding';
import { listSome } from '../../fields/format';
import { toEngineName } from '../../fields/types/names';
import { faultInSettings } from '../names';
import { planTableExport, tableFileNames } from './data-table';
import { DATA, planScriptExport, SCRIPT } from './editor-script';
import { objectFileNames, planObjectExport } from './object-json';
import { jsonFileNames, planJsonExport } from './plain-json';
import { type ExportPlan, isExported, type ProjectExport, type SoundAssets, soundAssets } from './plan';

interface Exporter {
  readonly label: string;
  readonly help: string;
  /** `all` are the project's assets, whether they are chosen or not. */
  plan(sound: SoundAssets, settings: Settings, all: ExportPlan['assets']): ExportPlan;
  /** The names of the files that `plan` gives, without the work of printing them. */
  fileNames(assets: ExportPlan['assets'], settings: Settings): string[];
}

const TABLES =
  'Each of your tables, with its own columns and rows. A built-in kind gets a table and a C++ row struct of Arcbench’s.';

export const EXPORTERS: Readonly<Record<ExportFormat, Exporter>> = {
  json: {
    label: 'Plain JSON',
    help: 'One JSON file for each asset, with only the fields that it sets, under the names in the inspector. It is for a game that reads those with its own code.',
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
    plan: (sound, settings, all) => planTableExport(sound, settings, 'json', all),
    fileNames: (assets, settings) => tableFileNames(assets, settings, 'json'),
  },
  'datatable-csv': {
    label: 'DataTable CSV',
    help: TABLES,
    plan: (sound, settings, all) => planTableExport(sound, settings, 'csv', all),
    fileNames: (assets, settings) => tableFileNames(assets, settings, 'csv'),
  },
  'unreal-python': {
    label: 'Editor script',
    help: 'A Python script that writes the set fields into data assets, Blueprints and tables, or pulls the game’s values out.',
    plan: planScriptExport,
    fileNames: () => [DATA, SCRIPT],
  },
};

/** What to do about a value that the engine's own readers would not load as it is. The editor script has no such limits. */
function remedyFor(field: Field, value: string, format: ExportFormat): string | undefined {
  if (field.type === 'reference' && value !== NONE && !isFullPath(value))
    return 'Paste in its full object path, from Copy Reference, or use the editor script.';
  if (field.type !== 'text' || format === 'json') return undefined;
  return field.engineEnum && !String(toEngineName(field, value)).startsWith(field.engineEnum)
    ? `Enter the engine’s own name for it, such as ${field.engineEnum}3.`
    : undefined;
}

function unloadable(entry: Entry<AssetDocument>, format: ExportFormat): Diagnostic[] {
  const { fields, values, root, kind } = entry.document;
  // A class's paths are the game's own, and go back as they came.
  return Object.entries(kind.class ? {} : fields).flatMap(([key, field]) => {
    const value = values[key];
    const remedy =
      typeof value === 'string' && !field.previewOnly && isSet(entry.document, key) && remedyFor(field, value, format);
    const message = `The game cannot load ${field.label} “${value}” from this format. ${remedy}`;
    return remedy ? { ...warning([...root, key], message), entry } : [];
  });
}

/** Unreal empties a table before it imports one, so with `only` a table still has every row of its kind. */
export function planExport(
  workspace: Workspace,
  format: ExportFormat,
  only?: readonly FileId[],
): Result<ProjectExport> {
  const settings = settingsOf(workspace);
  if (!settings.ok) return settings;
  const fault = faultInSettings(workspace);
  if (fault) return fail(fault);
  const project = projectOf(workspace);
  const exporter = EXPORTERS[format];
  const ids = new Set(only);
  const kinds = new Set(project.entries.flatMap(({ id, document }) => (ids.has(id) ? kindOf(document) : [])));
  const isChosen = ({ id, document }: Entry): boolean =>
    isTableFormat(format) ? document.role === 'broken' || kinds.has(kindOf(document)) : ids.has(id);
  const all = project.entries.filter(isExported);
  const plan = exporter.plan(soundAssets(project, only && isChosen), settings.value, all);

  const named = format === 'unreal-python' ? [] : plan.assets.flatMap((entry) => unloadable(entry, format));
  const placeOf = ({ entry, path }: Diagnostic): string => `${entry.id} ${formatPath(path)}`;
  const told = new Set(named.map(placeOf));
  const wanted = new Set(exporter.fileNames(all, settings.value));
  const isAnyBroken = project.entries.some(({ document }) => document.role === 'broken');
  return succeed({
    ...plan,
    problems: [...plan.problems.filter((problem) => !told.has(placeOf(problem))), ...named],
    isStillWanted: (name) => isAnyBroken || wanted.has(name),
  });
}

/** What an export had to leave out, in a sentence. Undefined if it is whole. */
export function describeOmissions({ problems, withheld = [] }: ExportPlan): string | undefined {
  const names = [...new Set(problems.filter(isError).map(({ entry }) => entry.document.name))];
  if (names.length === 0) return undefined;
  const faulty = listSome(names);
  return withheld.length > 0
    ? `Unreal empties a table before it imports one, so ${listSome(withheld)} ${withheld.length > 1 ? 'are' : 'is'} not written until ${faulty} can be exported.`
    : `The export leaves out ${faulty}, which ${names.length > 1 ? 'have errors' : 'has an error'}.`;
}
