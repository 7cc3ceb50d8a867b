import { groupBy } from '../../base/group-by';
import { unknownsOf } from '../../document/classes/pulled';
import { KEY_COLUMN, rowOf } from '../../document/classes/tables';
import type { AssetEntry } from '../../document/project';
import type { Diagnostic } from '../../document/read/diagnostics';
import { error, warning } from '../../fields/finding';
import { runsAsFormula } from '../../fields/formula-guard';
import type { AssetKind } from '../../kinds/kind';
import { isNoRowName } from '../names';
import type { TableFormat } from '../table/cells';
import { assumedKeys, type ClassTable, classTablesOf, rowNameFor } from '../table/class-tables';
import {
  csvCellsOf,
  csvColumnsOf,
  headingOf,
  isNamedByMember,
  printCsvTable,
  printJsonTable,
  SPARE_KEY,
} from '../table/print-table';
import { formulaError, type TableExport } from './plan';

/** The first is named after its class, unless a disk that ignores case would take that for a built-in kind's table. */
const fileStemOf = ({ kind, name }: ClassTable, place: number, others: readonly AssetKind[]): string =>
  place === 0 && !others.some(({ id }) => id !== kind.id && id.toLowerCase() === kind.id.toLowerCase())
    ? kind.id
    : `${kind.id}.${name.replace(/[<>:"/\\|?*\p{Cc}]/gu, '-')}`;

/** A row that came from the game keeps whatever name it had there. */
function refusedNames({ rows }: ClassTable): Diagnostic[] {
  const namesakes = groupBy(rows, ({ document }) => rowNameFor(document).toLowerCase());
  return rows.flatMap((entry) => {
    const [name, isImported] = [rowNameFor(entry.document), rowOf(entry.document.json) !== undefined];
    const rival = namesakes
      .get(name.toLowerCase())
      ?.find((other) => other !== entry && (!isImported || (rowOf(other.document.json)?.name ?? '\0') === name));
    if (rival)
      return { ...error([], `${rival.document.name} has the row name “${name}” too. Rename or delete one.`), entry };
    return !isImported && isNoRowName(name)
      ? { ...error([], `A table cannot have a row named “${name}”. Rename it.`), entry }
      : [];
  });
}

/** Unreal empties a table before it imports one, so the game would lose a value that the file left out. */
const refusedUnknowns = ({ record, rows }: ClassTable): Diagnostic[] =>
  (record ? rows : []).flatMap((entry) =>
    [...unknownsOf(entry.document)].map(([key, reason]) => ({
      ...error(
        [...entry.document.root, key],
        `Its value is unknown, and a table without it would erase the game’s. ${reason} Use the editor script, which leaves it alone.`,
      ),
      entry,
    })),
  );

function refusedFormulas(table: ClassTable, cells: readonly (readonly string[])[]): Diagnostic[] {
  const columns = csvColumnsOf(table);
  return cells.flatMap((texts, line) => {
    const entry = table.rows[Math.max(0, line - 1)] as AssetEntry;
    const { name, root } = entry.document;
    return texts.flatMap((text, at) => {
      const column = columns[at] ?? '';
      if (!runsAsFormula(text)) return [];
      if (line === 0) return formulaError(entry, [], 'the heading', text);
      return column === KEY_COLUMN
        ? formulaError(entry, [], 'the row name', text)
        : formulaError(entry, [...root, column], `${name}’s ${column}`, text);
    });
  });
}

function printed(table: ClassTable, format: TableFormat): ReturnType<TableExport['write']> {
  const [entry] = table.rows;
  if (format === 'csv') {
    const cells = csvCellsOf(table);
    const problems = refusedFormulas(table, cells);
    return { text: printCsvTable(table, cells), problems, hasFormula: problems.length > 0 };
  }
  const isSpare =
    headingOf(table, KEY_COLUMN, format) === SPARE_KEY && table.columns.includes('Name') && !isNamedByMember(table);
  const advice = `${table.kind.id} has a property called Name, so ${SPARE_KEY} names its rows. Enter that as the table’s Import Key Field in Unreal.`;
  return { text: printJsonTable(table), problems: isSpare && entry ? [{ ...warning([], advice), entry }] : [] };
}

/** Each table of a class that has rows. The row struct is the game's own, so there is no header. */
export const classTableExports = (
  kind: AssetKind,
  assets: readonly AssetEntry[],
  kinds: readonly AssetKind[],
  format: TableFormat,
): TableExport[] =>
  classTablesOf(kind, assets).flatMap((table, place) => {
    if (table.rows.length === 0) return [];
    const name = `${fileStemOf(table, place, kinds)}.${format}`;
    return {
      kind,
      name,
      rows: table.rows,
      others: [],
      write() {
        const { problems, ...rest } = printed(table, format);
        return { ...rest, problems: [...refusedNames(table), ...refusedUnknowns(table), ...problems] };
      },
      assumedIn: (asset) => assumedKeys(table, asset),
    };
  });
