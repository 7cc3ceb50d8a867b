import type { Diagnostic } from '../document/diagnostics';
import { type AssetDocument, isSet } from '../document/document';
import { type Entry, type Project, projectOf } from '../document/project';
import { isFullPath } from '../document/read-asset';
import { type ExportFormat, type Settings, settingsOf } from '../document/settings';
import type { Workspace } from '../document/workspace';
import { NONE } from '../fields/field';
import { isError, warning } from '../fields/finding';
import { listSome } from '../fields/format';
import { fail, type Result, succeed } from '../result';
import { planTableExport } from './data-table';
import { planScriptExport } from './editor-script';
import type { ExportPlan } from './export-plan';
import { faultInSettings } from './names';
import { planJsonExport } from './plain-json';

interface Exporter {
  readonly label: string;
  readonly help: string;
  plan(project: Project, settings: Settings): ExportPlan;
}

const TABLES =
  'A table and a C++ row struct for each kind. A table needs every column, so defaults fill what is not set.';

export const EXPORTERS: Readonly<Record<ExportFormat, Exporter>> = {
  json: {
    label: 'Plain JSON',
    help: 'One JSON file for each asset, with only the fields that it sets. The game keeps its own value for the rest.',
    plan: planJsonExport,
  },
  'datatable-json': {
    label: 'DataTable JSON',
    help: TABLES,
    plan: (project, settings) => planTableExport(project, settings, 'json'),
  },
  'datatable-csv': {
    label: 'DataTable CSV',
    help: TABLES,
    plan: (project, settings) => planTableExport(project, settings, 'csv'),
  },
  'unreal-python': {
    label: 'Editor script',
    help: 'A Python script that writes the set fields into data assets and Blueprints, or pulls the game’s values out.',
    plan: planScriptExport,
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

export function planExport(workspace: Workspace, format: ExportFormat): Result<ExportPlan> {
  const settings = settingsOf(workspace);
  if (!settings.ok) return settings;
  const fault = faultInSettings(workspace);
  if (fault) return fail(fault);
  const plan = EXPORTERS[format].plan(projectOf(workspace), settings.value);
  return succeed(
    format === 'unreal-python' ? plan : { ...plan, problems: [...plan.problems, ...plan.assets.flatMap(bareNames)] },
  );
}

/** Nobody looks at an export that runs on a save, and the game may reimport it at once. So it never drops a table's row. */
export function planUnattendedExport(workspace: Workspace, format: ExportFormat): Result<ExportPlan> {
  const plan = planExport(workspace, format);
  const faulty = plan.ok && format.startsWith('datatable') ? faultyNames(plan.value) : [];
  return faulty.length > 0 ? fail(`The tables stay as they were until ${listSome(faulty)} can be exported.`) : plan;
}

export const faultyNames = ({ problems }: ExportPlan): string[] => [
  ...new Set(problems.filter(isError).map(({ entry }) => entry.document.name)),
];
