import { groupBy } from '../../base/group-by';
import { type Json, type JsonObject, orderedObject, sameData, valueAt } from '../../base/json';
import { IMPORTED_KEY, ROW_KEY, type RowRecord } from '../../document/classes/tables';
import { type AssetDocument, ownAt, storedAt } from '../../document/document';
import { type Change, setValues } from '../../document/edit/fields';
import { removeFromText, replaceInText, setBlockInText, setMembersInText } from '../../document/edit/text';
import { type AssetEntry, entryOf, hasRole } from '../../document/project';
import { ancestorsOf } from '../../document/read/inherit';
import { type FileId, type SourceFile, type Workspace, withFiles } from '../../document/workspace';
import { pathOfKey } from '../../fields/members';
import { checkValue } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { fieldOfColumn } from '../table/class-tables';
import { printCell } from '../table/print-cell';
import type { ClassRow } from '../table/records';
import type { SourceRow, SourceTable } from '../table/source';
import type { FieldChange } from './plan-rows';

/** A row, and the asset that it updates. */
export interface Update {
  readonly row: ClassRow;
  readonly target: AssetEntry;
  /** Undefined for an object, which is no table's row. */
  readonly record: RowRecord | undefined;
  /** The file's own values, where `row` has those that are kept. */
  readonly imported: JsonObject;
}

/** Whether a row's cell says what these values do, however it spells that. */
export function isCellOf(
  { layout }: SourceTable,
  { cells }: SourceRow,
  column: string,
  kind: AssetKind,
  values: Json | undefined,
): boolean {
  const cell = cells.get(column);
  return printCell(fieldOfColumn(kind, column), valueAt(values, [column]), cell, layout.format) === (cell?.text ?? '');
}

/** A table's blank cell unsets its field. What an object's file leaves out stays as it is. */
function changedKeys(source: SourceTable, row: ClassRow, asset: AssetDocument): string[] {
  const { columns, isObject } = source;
  const held = valueAt(asset.flat, asset.root);
  const differing = new Set(columns.filter((column) => !isCellOf(source, row, column, asset.kind, held)));
  return Object.keys(asset.fields).filter((key) => {
    const [path, place] = [pathOfKey(asset.fields, key), [...asset.root, key]];
    const to = valueAt(row.values, path);
    if (!differing.has(path[0] ?? '')) return false;
    return to === undefined ? !isObject && ownAt(asset, place) !== undefined : !sameData(to, storedAt(asset, place));
  });
}

/** Whole columns, which takes a fixed number of passes over the text however many change. */
function withColumns(asset: AssetDocument, { values }: ClassRow, keys: readonly string[]): SourceFile {
  const columns = [...new Set(keys.map((key) => pathOfKey(asset.fields, key)[0] ?? key))];
  const given = columns.flatMap((column) =>
    Object.hasOwn(values, column) ? [[column, values[column] ?? null] as const] : [],
  );
  const emptied = columns
    .filter((column) => !Object.hasOwn(values, column))
    .reduce((text, column) => removeFromText(text, [...asset.root, column]), asset.file.text);
  return {
    ...asset.file,
    text: given.length > 0 ? setMembersInText(emptied, asset.root, orderedObject(given)) : emptied,
  };
}

function changeOf(asset: AssetDocument, row: ClassRow, key: string): FieldChange | [] {
  const field = asset.fields[key];
  if (!field || field.type === 'list') return [];
  const shown = (stored: Json | undefined): Json | undefined => {
    const checked = stored === undefined ? undefined : checkValue(field, stored);
    return checked?.ok ? checked.value : stored;
  };
  return {
    key,
    field,
    from: shown(storedAt(asset, [...asset.root, key])),
    to: shown(valueAt(row.values, pathOfKey(asset.fields, key))),
  };
}

/** Parents go first, so that a variant overrides only what it would not inherit once their rows are in. */
export function fillAssets(workspace: Workspace, source: SourceTable, updates: readonly Update[]) {
  const changes = new Map<FileId, FieldChange[]>();
  const generations = [...groupBy(updates, ({ target }) => ancestorsOf(target.document).length)].sort(
    ([a], [b]) => a - b,
  );
  const filled = generations.reduce((now, [depth, generation]) => {
    const [files, members]: [[FileId, SourceFile][], Change[]] = [[], []];
    for (const { row, target } of generation) {
      const entry = entryOf(now, target.id);
      const { id, document } = hasRole('asset')(entry) ? entry : target;
      const keys = changedKeys(source, row, document);
      changes.set(
        id,
        keys.flatMap((key) => changeOf(document, row, key)),
      );
      if (keys.length === 0) continue;
      if (depth === 0 && !source.isObject) files.push([id, withColumns(document, row, keys)]);
      else
        for (const key of keys)
          members.push({
            id,
            path: [...document.root, key],
            value: valueAt(row.values, pathOfKey(document.fields, key)),
          });
    }
    return setValues(withFiles(now, files), members);
  }, workspace);
  const recorded = updates.flatMap(({ target: { id, document }, record, imported }): [FileId, SourceFile][] => {
    const file = filled.get(id);
    if (!file) return [];
    const isNew = (key: string, value: unknown): boolean => !sameData(value, document.json[key]);
    const placed = record && isNew(ROW_KEY, record) ? replaceInText(file.text, [ROW_KEY], record as Json) : file.text;
    const text = isNew(IMPORTED_KEY, imported) ? setBlockInText(placed, [IMPORTED_KEY], imported) : placed;
    return text === file.text ? [] : [[id, { ...file, text }]];
  });
  return { workspace: withFiles(filled, recorded), changes };
}
