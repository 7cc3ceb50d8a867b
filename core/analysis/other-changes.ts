import { isObject, type Json, own, sameData, valueAt } from '../base/json';
import { meshPathsOf } from '../document/meshes';
import { projectOf, rulesOf } from '../document/project';
import { ruleFields } from '../document/read/rules';
import { SETTINGS_PATH, type Settings, settingsOf } from '../document/settings';
import type { Workspace } from '../document/workspace';
import { listSome } from '../fields/format';
import { type Catalog, kindNamed } from '../kinds/catalog';
import { fieldRows, type ReviewRow, textRow } from './field-rows';

/** A change to a file that is no document: the project's settings, or a mesh. */
export interface OtherChange {
  readonly path: string;
  /** Completes a sentence about the file. */
  readonly remark?: string;
  readonly rows: readonly ReviewRow[];
}

/** Each setting, by its path from the top of the file. */
const leavesOf = (value: Json | undefined, at: readonly string[] = []): (readonly string[])[] =>
  isObject(value) ? Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...at, key])) : [at];

const EXPORT_LABELS = { as: 'Export format', folder: 'Export folder', onSave: 'Export on save' };

function labelOf([section, ...rest]: readonly string[], catalog: Catalog): string {
  const [first = '', key = ''] = rest;
  const kind = kindNamed(catalog, first);
  if (section === 'export') return own(EXPORT_LABELS, first) ?? first;
  if (section === 'names')
    return `${kind?.label ?? first}: property name of ${own(kind?.fields ?? {}, key)?.label ?? key}`;
  return `${kind ? `${kind.label}: ` : ''}${section === 'units' ? 'unit of the ' : ''}imported column “${rest.at(-1)}”`;
}

function settingRows(before: Settings, after: Settings): ReviewRow[] {
  const sides = [before, after].map(({ format: _format, catalog: _catalog, ...settings }) => settings as Json);
  const paths = new Map(sides.flatMap((side) => leavesOf(side)).map((path) => [JSON.stringify(path), path]));
  return [...paths.values()].flatMap((path) => {
    const [was = '', now = ''] = sides.map((side) => {
      const value = valueAt(side, path);
      if (typeof value === 'boolean') return value ? 'On' : '';
      return value === '' && path[0] === 'columns' ? 'Left out' : String(value ?? '');
    });
    return textRow(labelOf(path, after.catalog), was, now);
  });
}

function ruleRows(before: Workspace, after: Workspace): ReviewRow[] {
  const [was, now] = [rulesOf(before), rulesOf(after)];
  const [faults = '', faultsNow = ''] = [was, now].map(({ findings }) =>
    listSome(findings.map(({ path }) => String(path[0] ?? 'all'))),
  );
  return [
    ...Object.entries(ruleFields(after.catalog)).flatMap(([key, field]) => {
      const [from = null, to = null] = [was, now].map(({ values }) => own(values, key) ?? field.default);
      return sameData(from, to) ? [] : fieldRows(`Rule: ${field.label}`, field, from, to, new Map());
    }),
    ...textRow('Rules that cannot be used', faults, faultsNow),
  ];
}

function settingsChange(before: Workspace, after: Workspace): OtherChange[] {
  const [was, now, path] = [settingsOf(before), settingsOf(after), SETTINGS_PATH];
  if (was === now) return [];
  if (!now.ok) return [{ path, remark: 'cannot be read', rows: [] }];
  if (!was.ok) return [{ path, remark: 'can be read again', rows: [] }];
  const rows = [...ruleRows(before, after), ...settingRows(was.value, now.value)];
  return rows.length > 0 ? [{ path, rows }] : [];
}

/** `changedMeshes` are the paths of those whose files hold something else now. */
export function otherChanges(before: Workspace, after: Workspace, changedMeshes: readonly string[]): OtherChange[] {
  const meshes = changedMeshes.flatMap((path) => {
    const users = projectOf(after).entries.filter(({ document }) => meshPathsOf([document]).includes(path));
    const names = listSome(users.map(({ document }) => document.name));
    return users.length > 0 ? { path, remark: `has changed, and is used by ${names}`, rows: [] } : [];
  });
  return [...settingsChange(before, after), ...meshes];
}
