import { z } from 'zod';
import { formatPath, type Json, type JsonPath, own } from '../base/json';
import { memoize } from '../base/memoize';
import { parseJson } from '../base/parse-json';
import { fail, type Result, succeed } from '../base/result';
import { plainName } from '../fields/suggest';
import type { Catalog } from '../kinds/catalog';
import { FORMAT } from './document';
import { newFile } from './edit/documents';
import { removeFromText, setInText } from './edit/text';
import { settingsIdIn } from './project';
import { SETTINGS_PATH } from './settings-file';
import { type NewId, type SourceFile, type Workspace, withFile } from './workspace';

export { SETTINGS_PATH };

export const EXPORT_FORMATS = ['json', 'json-objects', 'datatable-json', 'datatable-csv', 'unreal-python'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const isTableFormat = (format: ExportFormat): boolean => format.startsWith('datatable');

const byKind = z.record(z.string(), z.record(z.string(), z.string())).default({});

const schema = z.object({
  format: z.number().max(FORMAT, 'A newer Arcbench wrote it. Update Arcbench').optional(),
  /** `folder` starts at the project's own. */
  export: z
    .object({ as: z.enum(EXPORT_FORMATS), folder: z.string().min(1), onSave: z.boolean().default(false) })
    .optional(),
  /** The game's rules as they were last pulled. */
  pulled: z.object({ gravity: z.number().optional() }).optional(),
  /** From a field to the game's name for it. */
  names: byKind,
  /** From a table's column to a field. Empty leaves the column out. */
  columns: byKind,
  /** From such a column to the unit of its numbers. Format 1 has the columns here, with no kind over them. */
  units: z.record(z.string(), z.union([z.string(), z.record(z.string(), z.string())])).default({}),
});

type Stored = z.output<typeof schema>;

export interface Settings extends Omit<Stored, 'units'> {
  /** The kinds that its names, columns and units are for. */
  readonly catalog: Catalog;
  readonly units: Stored['columns'];
  /** Format 1's units of headings that several kinds have. An import asks about each, since it was meant for only one. */
  readonly unclaimedUnits: Readonly<Record<string, string>>;
}
export type ExportSettings = NonNullable<Settings['export']>;

const noSettings = memoize((catalog: Catalog): Settings => withUnitsByKind(schema.parse({}), catalog));

const hasHeading = (table: Readonly<Record<string, string>> | undefined, heading: string, isEmptyEnough: boolean) =>
  Object.entries(table ?? {}).some(([one, value]) => plainName(one) === plainName(heading) && (value || isEmptyEnough));

/** Gives each of format 1's units to the kind that has its column, where only one does. */
function withUnitsByKind({ units: stored, ...settings }: Stored, catalog: Catalog): Settings {
  const entries = Object.entries(stored);
  const units = new Map(
    entries.flatMap(([kind, table]) => (typeof table === 'string' ? [] : [[kind, table] as const])),
  );
  const unclaimed = entries.flatMap(([heading, unit]) => {
    if (typeof unit !== 'string') return [];
    const kinds = Object.keys(settings.columns).filter((kind) => hasHeading(settings.columns[kind], heading, false));
    const open = kinds.filter((kind) => !hasHeading(units.get(kind), heading, true));
    if (kinds.length !== 1) return kinds.length === 0 || open.length > 0 ? [[heading, unit] as const] : [];
    for (const kind of open) units.set(kind, { ...units.get(kind), [heading]: unit });
    return [];
  });
  return { ...settings, catalog, units: Object.fromEntries(units), unclaimedUnits: Object.fromEntries(unclaimed) };
}

const readSettings = memoize((catalog: Catalog) =>
  memoize((file: SourceFile): Result<Settings> => {
    const parsed = file.unreadable ? fail(file.unreadable) : parseJson(file.text);
    if (!parsed.ok) return fail(`${SETTINGS_PATH}: ${parsed.error}`);
    const checked = schema.safeParse(parsed.value.value);
    if (checked.success) return succeed(withUnitsByKind(checked.data, catalog));
    const causes = checked.error.issues.map(({ path, message }) => `${formatPath(path as JsonPath)}: ${message}.`);
    return fail(`${SETTINGS_PATH}: ${causes.join(' ')}`);
  }),
);

export function settingsOf(workspace: Workspace): Result<Settings> {
  const file = workspace.get(settingsIdIn(workspace) ?? -1);
  return file ? readSettings(workspace.catalog)(file) : succeed(noSettings(workspace.catalog));
}

/** For work that goes on without the settings where their file cannot be read. */
export function settingsOrNone(workspace: Workspace): Settings {
  const settings = settingsOf(workspace);
  return settings.ok ? settings.value : noSettings(workspace.catalog);
}

/** Sets one setting, or with undefined removes it. A file that cannot be read is left alone. */
export function withSetting(workspace: Workspace, path: JsonPath, value: Json | undefined, newId: NewId): Workspace {
  const found = settingsIdIn(workspace);
  if (!settingsOf(workspace).ok || (found === undefined && value === undefined)) return workspace;
  const id = found ?? newId();
  const file = workspace.get(id) ?? newFile(SETTINGS_PATH, { format: FORMAT });
  const text = value === undefined ? removeFromText(file.text, path) : setInText(file.text, path, value);
  return withFile(workspace, id, { ...file, text });
}

/** Keeps units for one kind's columns, and with them writes out those that format 1 had under no kind. */
export function withColumnUnits(
  workspace: Workspace,
  kind: string,
  added: readonly (readonly [column: string, unit: string])[],
  newId: NewId,
): Workspace {
  const { units, unclaimedUnits } = settingsOrNone(workspace);
  if (added.length === 0 && Object.keys(units).length === 0) return workspace;
  const byKind = {
    ...units,
    ...(added.length > 0 && { [kind]: { ...own(units, kind), ...Object.fromEntries(added) } }),
  };
  const withKinds = withSetting(workspace, ['units'], byKind, newId);
  const claimed = Object.values(byKind)
    .flatMap(Object.keys)
    .filter((heading) => !Object.hasOwn(byKind, heading) && !Object.hasOwn(unclaimedUnits, heading));
  return claimed.reduce((kept, heading) => withSetting(kept, ['units', heading], undefined, newId), withKinds);
}
