import { z } from 'zod';
import { formatPath, type Json, type JsonPath } from '../json';
import { memoize } from '../memoize';
import { fail, type Result, succeed } from '../result';
import { newFile, SETTINGS_NAME } from './edit-documents';
import { removeFromText, setInText } from './edit-text';
import { parseJson } from './parse-json';
import { type NewId, type SourceFile, type Workspace, withFile } from './workspace';

/** What a team shares beside its documents. It has no `kind`, and a project works without it. */
export const SETTINGS_PATH = `${SETTINGS_NAME}.json`;
const SETTINGS_FORMAT = 1;

export const EXPORT_FORMATS = ['json', 'json-objects', 'datatable-json', 'datatable-csv', 'unreal-python'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const isTableFormat = (format: ExportFormat): boolean => format.startsWith('datatable');

const byKind = z.record(z.string(), z.record(z.string(), z.string())).default({});

const schema = z.object({
  format: z.number().max(SETTINGS_FORMAT, 'A newer Arcbench wrote it. Update Arcbench').optional(),
  /** `folder` starts at the project's own. */
  export: z
    .object({ as: z.enum(EXPORT_FORMATS), folder: z.string().min(1), onSave: z.boolean().default(false) })
    .optional(),
  /** From a field to the game's name for it. */
  names: byKind,
  /** From a table's column to a field. Empty leaves the column out. */
  columns: byKind,
  /** From such a column to the unit of its numbers. */
  units: z.record(z.string(), z.string()).optional(),
});

export type Settings = z.output<typeof schema>;
export type ExportSettings = NonNullable<Settings['export']>;

export const NO_SETTINGS: Settings = { names: {}, columns: {} };

const readSettings = memoize((file: SourceFile): Result<Settings> => {
  const parsed = file.unreadable ? fail(file.unreadable) : parseJson(file.text);
  if (!parsed.ok) return fail(`${SETTINGS_PATH}: ${parsed.error}`);
  const checked = schema.safeParse(parsed.value.value);
  if (checked.success) return succeed(checked.data);
  const causes = checked.error.issues.map(({ path, message }) => `${formatPath(path as JsonPath)}: ${message}.`);
  return fail(`${SETTINGS_PATH}: ${causes.join(' ')}`);
});

const findSettings = memoize((workspace: Workspace) => [...workspace].find(([, { path }]) => path === SETTINGS_PATH));

export function settingsOf(workspace: Workspace): Result<Settings> {
  const [, file] = findSettings(workspace) ?? [];
  return file ? readSettings(file) : succeed(NO_SETTINGS);
}

/** For work that goes on without the settings where their file cannot be read. */
export function settingsOrNone(workspace: Workspace): Settings {
  const settings = settingsOf(workspace);
  return settings.ok ? settings.value : NO_SETTINGS;
}

/** Sets one setting, or with undefined removes it. A file that cannot be read is left alone. */
export function withSetting(workspace: Workspace, path: JsonPath, value: Json | undefined, newId: NewId): Workspace {
  const found = findSettings(workspace);
  if (!settingsOf(workspace).ok || (!found && value === undefined)) return workspace;
  const [id, file] = found ?? [newId(), newFile(SETTINGS_PATH, { format: SETTINGS_FORMAT })];
  const text = value === undefined ? removeFromText(file.text, path) : setInText(file.text, path, value);
  return withFile(workspace, id, { ...file, text });
}
