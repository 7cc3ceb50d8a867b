import { formatPath, isList, isObject, type Json, type JsonObject, quote } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import { fail, type Result, succeed } from '../../base/result';
import { KEY_COLUMN } from '../../document/classes/tables';
import { barePath } from '../../fields/object-path';
import { jsonOf, type Written } from '../../fields/property-text';
import { nameKeyAmong, WRAPPER } from '../../sheets/json-rows';
import { isDumped, objectsOfDump } from '../import/read-dump';
import { partsOf, writtenInJson } from './cells';
import { mergedOrder, type SourceChoices, type SourceRow, type SourceTable } from './source';

const STRING = String.raw`("[^"\\]*(?:\\.[^"\\]*)*")`;

/** Unreal reads neither comments nor trailing commas, so no cell may keep them. */
const strictly = (text: string): string =>
  [String.raw`//.*|/\*[^]*?\*/`, String.raw`,(?=\s*[\]}])`].reduce(
    (kept, loose) => kept.replace(new RegExp(`${STRING}|${loose}`, 'g'), '$1'),
    text,
  );

const membersOf = (written: Written | undefined): Map<string, Written> =>
  new Map(written?.form === 'struct' ? written.parts.map((part) => [part.key, part.written]) : []);

const nameIn = (cell: Written | undefined): string =>
  cell?.form !== 'leaf' || cell.value === null ? '' : typeof cell.value === 'string' ? cell.value : cell.text;

function layoutOf(text: string, rows: Written): SourceTable['layout'] {
  const cells = partsOf(partsOf(rows)[0]?.written);
  const [, indent] = /\n([ \t]+)\1$/.exec(cells[0]?.gap ?? '') ?? [];
  const [, beforeBrace] =
    /:(\s*\n\s*)$/.exec(cells.find(({ written }) => written.form === 'struct')?.label ?? '') ?? [];
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const end = text.slice(text.trimEnd().length);
  return {
    format: 'json',
    newline,
    ...(end !== newline && { end }),
    ...(indent && { indent }),
    ...(beforeBrace && { beforeBrace }),
  };
}

type Rows = Pick<SourceTable, 'rows' | 'columns'> & { readonly key: string };

/** Rows in a list, each named by a member, or keyed by name. With no `Name`, the first member names a row, as in a CSV. */
function rowsIn(table: Written, { nameColumn }: SourceChoices): Rows {
  const members = [...new Set(partsOf(table).flatMap(({ written }) => partsOf(written).map(({ key }) => key)))];
  const key = table.form === 'struct' ? 'Name' : (nameKeyAmong(members) ?? nameColumn ?? members[0] ?? 'Name');
  if (nameColumn !== undefined && !members.includes(nameColumn))
    throw new Error(`It has no column “${nameColumn}” to take the names from.`);
  const rows = partsOf(table).map(({ key: name, written }, index): SourceRow => {
    const where = `Row ${index + 1}`;
    if (written.form !== 'struct') throw new Error(`${where} must be an object in { }, not ${quote(jsonOf(written))}.`);
    const cells = new Map(
      table.form === 'struct'
        ? [[KEY_COLUMN, writtenInJson(JSON.stringify(name))], ...membersOf(written)]
        : written.parts.map((part) => [part.key === key ? KEY_COLUMN : part.key, part.written]),
    );
    const title = nameColumn === undefined ? undefined : nameIn(membersOf(written).get(nameColumn));
    return { where, name: nameIn(cells.get(KEY_COLUMN)), title, cells };
  });
  return { key, rows, columns: mergedOrder(rows.map(({ cells }) => cells.keys())) };
}

const isRows = (json: Json | undefined): boolean =>
  typeof json === 'object' && json !== null && Object.values(json).length > 0 && Object.values(json).every(isObject);

/** One object's members could all be structs too, but they would not be of one type. */
function isKeyedRows(json: JsonObject): boolean {
  const members = isRows(json) ? Object.values(json).flatMap((row) => Object.keys(row ?? {})) : [];
  return 2 * new Set(members).size <= members.length + 1 && members.length > 1;
}

/** A table may have columns named Type and Properties too, but its rows do not belong to one another. */
const isDump = (objects: readonly JsonObject[]): boolean =>
  objects.some(isDumped) &&
  (objects.length === 1 ||
    objects.some(({ Outer, Name }) => Outer !== undefined || String(Name).startsWith('Default__')));

const classNameIn = (reference: Json | undefined): string | undefined => {
  const name = isObject(reference) ? reference.ObjectName : reference;
  return typeof name === 'string' ? barePath(name).replace(/^.*[./ ]/, '') : undefined;
};

/** A table in any of JSON's forms, an asset viewer's dump, or one plain object. */
export function readJsonSource(source: string, name: string, choices: SourceChoices): Result<SourceTable> {
  const parsed = parseJson(source);
  if (!parsed.ok) return parsed;
  const { value: json, repeatedKeys } = parsed.value;
  const [repeated] = repeatedKeys;
  if (repeated) return fail(`${formatPath(repeated)} is in the file more than once. Keep only the one that is right.`);
  if (isObject(json) && (isList(json.pulled) || (json.kind !== undefined && isObject(json.values))))
    return fail('It holds assets of Arcbench’s own, which say what they are, so it cannot make a class.');
  if (typeof json !== 'object' || json === null)
    return fail(`Expected an object or a list of rows, not ${quote(json)}.`);

  const text = strictly(source);
  const root = writtenInJson(text);
  const table = (rows: Written, more?: Partial<SourceTable>): Result<SourceTable> => {
    const { key, ...read } = rowsIn(rows, choices);
    const layout = { ...layoutOf(text, rows), headings: { [KEY_COLUMN]: key } };
    return succeed({ name, layout, ...read, skipped: [], ...more });
  };
  const object = (cells: Map<string, Written>, more?: Partial<SourceTable>): Result<SourceTable> => {
    const rows = [{ where: 'The file', name, cells }];
    return succeed({
      name,
      layout: { format: 'json' },
      columns: [...cells.keys()],
      rows,
      skipped: [],
      isObject: true,
      ...more,
    });
  };

  const objects = (isList(json) ? json : [json]).map((one) => (isObject(one) ? one : {}));
  const memberAt = (one: JsonObject, key: string): Written | undefined =>
    membersOf(isList(json) ? partsOf(root)[objects.indexOf(one)]?.written : root).get(key);
  const tables = objects.filter(({ Rows, Type }) => isObject(Rows) && (Type !== undefined || objects.length === 1));
  if (tables.length > 1) return fail('It holds several tables. Dump each to a file of its own.');
  const [dumped] = tables;
  const dumpedRows = dumped && memberAt(dumped, 'Rows');
  if (dumped && dumpedRows) {
    const className = classNameIn(isObject(dumped.Properties) ? dumped.Properties.RowStruct : undefined);
    return table(dumpedRows, { className, ...(typeof dumped.Name === 'string' && { name: dumped.Name }) });
  }
  if (isDump(objects)) {
    const parts = objectsOfDump(objects.filter(isDumped));
    const asset = parts.find(({ role }) => role === 'asset');
    const cells = new Map(
      parts.flatMap(({ object, label, role }): [string, Written][] => {
        const properties = memberAt(object, 'Properties');
        if (role === 'asset')
          return [...membersOf(properties)].filter(([key]) => !parts.some((one) => one.label === key));
        return properties && (role || object.Outer === asset?.object.Name) ? [[label, properties]] : [];
      }),
    );
    const path = String(asset?.object.Package ?? asset?.label.replace(/^Default__(.*?)(_C)?$/, '$1') ?? name);
    return object(cells, { path, className: classNameIn(asset?.object.Type) });
  }

  if (!isObject(json) || isKeyedRows(json)) return table(root);
  const wrapped = partsOf(root).filter(
    ({ key }, _, { length }) => isRows(json[key]) && (WRAPPER.test(key) || (length === 1 && isList(json[key]))),
  );
  return wrapped[0] && wrapped.length === 1 ? table(wrapped[0].written) : object(membersOf(root));
}
