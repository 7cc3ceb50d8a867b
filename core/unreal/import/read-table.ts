import { rearm } from '../../fields/formula-guard';
import { parsePropertyText } from '../../fields/property-text';
import { plainName } from '../../fields/suggest';
import { isObject, type Json, type JsonObject } from '../../json';
import { fail, type Result, succeed } from '../../result';
import { filled, type IsKnown, isAmount, type Line } from './grid';
import { NAME_HEADING, unitIn, unitOf } from './headings';
import { cellsOf, isGroup } from './read-json';
import { type Row, uniqueHeading } from './sheet';
import type { Table } from './tables';

// Tells the assets of one table from all else that people put in it.

const BLANK = /^([-–—]+|n\/?a|n\.a\.)$/i;
const TOTAL = /^((grand |sub)?totals?|sum|average):?$/i;
const STATISTIC =
  /^(overall )?(min(imum)?|max(imum)?|avg|averages?|mean|median|count|range|std?\.? ?dev|(grand |sub)?totals?|sum|old|delta|diff)\.?( (values?|damage|overall))?( ?\(.*\))?:?$/i;
const UNITS_LABEL = /^[([]?(units?( of measure(ment)?)?|uom|measured in)[)\]]?:?$/i;
const REMARKS_LABEL =
  /^((data ?)?types?|desc(riptions?)?|comments?|notes?|remarks?|help|tooltips?|meaning|category|group|section)\.?:?$/i;
const TYPE =
  /^(u?int(eger|\d+)?|float|double|number|real|bool(ean)?|f?(string|text|name|vector|rotator|transform)|enum|tag|class|asset|struct)$/i;
const NUMBERING = /^(#|id|no\.?|nr\.?|index|row)$/i;
const CATEGORY = /^(category|type|class|group|tier|family|section|role|slot|kind|rarity)$/i;

/** What a column of keys is headed, as in `Key`, `Weapon ID` or `Grenade`. It may have no heading. */
const KEY_HEADING =
  /^$|(^|[ _])(id|key|row|code|slug|asset|item|weapon|gun|grenade|projectile|volley|equipment|prop|grabbable|enemy)s?( ?id| ?key)?$/i;
const QUALIFIED_NAME = /\w[ _]name$/i;
const REMARKS = /\b(notes?|comments?|remarks?|descriptions?)\b/i;

/** The column headed Name names the assets, unless the first holds their keys. With no such column, the first does. */
function keyColumn({ head: { cells: headings }, body }: Table, first: number, isKnown: IsKnown): number {
  const heading = headings[first] ?? '';
  if (headings.includes('---')) return headings.indexOf('---');
  if (NAME_HEADING.test(heading)) return first;
  const rows = body.filter(
    (line) => line.cells.some(isAmount) && filled(line) > 1 && !line.cells.some((cell) => STATISTIC.test(cell)),
  );
  const valuesIn = (column: number): string[] => rows.map(({ cells }) => cells[column] ?? '');
  const isDistinct = (values: readonly string[]): boolean => new Set(['', ...values]).size > values.length;
  const isNumbering = valuesIn(first).every((cell) => /^#?\d*\.?$/.test(cell));
  const named = headings.findIndex((cell) => NAME_HEADING.test(cell));
  if (named >= 0)
    return KEY_HEADING.test(heading) && !isKnown(heading) && !isNumbering && isDistinct(valuesIn(first))
      ? first
      : named;
  const namedOtherwise = headings.findIndex((cell) => QUALIFIED_NAME.test(cell) && !isKnown(cell));
  if (isKnown(heading)) return namedOtherwise;
  const isFigures = rows.length > 0 && valuesIn(first).every(isAmount);
  if (namedOtherwise >= 0 && (REMARKS.test(heading) || isFigures)) return namedOtherwise;
  const next = valuesIn(first + 1);
  const hasNamesNext = !isKnown(headings[first + 1] ?? '') && isDistinct(next) && !next.some(isAmount);
  return hasNamesNext && ((isNumbering && NUMBERING.test(heading)) || CATEGORY.test(heading)) ? first + 1 : first;
}

/** Every leaf of property text is text. A number in it has a decimal point, whatever the sheet's own mark is. */
const withNumbers = (value: Json): Json =>
  typeof value === 'string' && /^-?\d+\.\d+$/.test(value) ? Number(value) : value;

/** The members of a cell such as `(ThrowForce=1800,FuseTime=2.5)`. A vector or a tag is one value, and no such struct. */
function structIn(cell: string): JsonObject | undefined {
  const parsed = /^\(\s*\w+\s*=/.test(cell) ? parsePropertyText(cell) : undefined;
  return parsed?.ok && isObject(parsed.value) && isGroup(parsed.value) ? parsed.value : undefined;
}

export interface ReadTable {
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly skipped: readonly Line[];
  readonly unitRows: readonly Line[];
  readonly nameColumn: string;
  readonly headings: readonly string[];
}

/** `nameColumn` is the user's own choice, where this table has such a heading. */
export function readTable(table: Table, isKnown: IsKnown, delimiter: string, nameColumn?: string): Result<ReadTable> {
  const { head, over } = table;
  const body = table.body.filter(filled);
  const isUsed = (column: number): boolean => Boolean(head.cells[column]) || body.some(({ cells }) => cells[column]);
  const headings = head.cells.map((cell, column) => cell.replace(/\s+/g, ' ') || `Column ${column + 1}`);
  const first = head.cells.findIndex((_, column) => isUsed(column));
  const chosen = headings.findIndex(
    (heading) => nameColumn !== undefined && plainName(heading) === plainName(nameColumn),
  );
  const key = chosen >= 0 ? chosen : keyColumn(table, first, isKnown);
  if (key < 0)
    return fail(
      `No column names the assets: the first is “${head.cells[first]}”, and none is headed Name. Add one, or choose the name column.`,
    );

  const isDataTable = head.cells.includes('---');
  /** A note before a row's name says nothing of what kind of row it is. */
  const leadOf = ({ cells }: Line): string =>
    (REMARKS.test(head.cells[first] ?? '') && cells[key] ? cells[key] : cells[first]) ?? '';
  const labelsOf = (line: Line): string[] => [line.cells[key] ?? '', leadOf(line)];
  const valuesOf = ({ cells }: Line): string[] =>
    cells.filter((cell, column) => column !== key && column !== first && cell !== '' && !BLANK.test(cell));
  const isRemark = (line: Line): boolean => !isDataTable && !line.fault && !valuesOf(line).some(isAmount);
  const isUnits = (line: Line): boolean => {
    const units = valuesOf(line).filter((cell) => unitIn(cell) !== undefined);
    const isLabelled = labelsOf(line).some((label) => UNITS_LABEL.test(label));
    const isUnnamed = labelsOf(line).every(
      (label) => label === '' || BLANK.test(label) || TYPE.test(label.replace(/^[([]|[)\]]$/g, '')),
    );
    return isLabelled
      ? !isDataTable || (units.length > 0 && !line.cells.some(isAmount))
      : isRemark(line) &&
          units.length > 0 &&
          (isUnnamed || units.length === valuesOf(line).length) &&
          (isUnnamed || line === body[0] || (line !== over && describes(line)));
  };

  /** A row of types or of descriptions. */
  const describes = (line: Line): boolean =>
    isRemark(line) &&
    valuesOf(line).length > 0 &&
    (labelsOf(line).some((label) => REMARKS_LABEL.test(label)) ||
      valuesOf(line).every((cell) => TYPE.test(cell)) ||
      (body.slice(0, 4).includes(line) &&
        (line.cells[key] === '' ||
          (valuesOf(line).every((cell) => cell.split(' ').length > 2) &&
            line.cells.every((cell) => !/[=/]/.test(cell)) &&
            (line.cells[key] ?? '').includes(' ')))));
  // A row of groups may stand over the headings too, and its unit is for several columns.
  const isBare = (line: Line): boolean => valuesOf(line).every((cell) => unitOf(cell) !== undefined);
  const unitRows = [...(over && isBare(over) ? [over] : []), ...body].filter(isUnits);
  const isSummary = (line: Line): boolean =>
    labelsOf(line).some((label) => (isDataTable ? TOTAL : STATISTIC).test(label));
  const hasAssets = body.some((line) => !isSummary(line));
  const isComment = (line: Line): boolean => /^(#(?!\d+$)|\/\/)/.test(leadOf(line));
  const isLabel = (line: Line): boolean =>
    filled(line) === 1 &&
    Boolean(line.cells[key] || line.cells[first]) &&
    !(isDataTable && line.cells.length >= head.cells.length);
  const isNoAsset = (line: Line): boolean =>
    !line.fault &&
    (isComment(line) ||
      isLabel(line) ||
      line.cells.every((cell) => cell === '' || BLANK.test(cell)) ||
      describes(line) ||
      (hasAssets && isSummary(line)));

  const columns = new Map<number, string>();
  const taken = new Set<string>();
  headings.forEach((heading, column) => {
    if (column === key || !isUsed(column)) return;
    const units = unitRows.flatMap(({ cells }) => unitIn(cells[column] ?? '') ?? []);
    const unique = uniqueHeading([heading, ...units.map((unit) => `(${unit})`)].join(' '), (candidate) =>
      taken.has(candidate),
    );
    taken.add(unique);
    columns.set(column, unique);
  });

  const skipped = new Set(body.filter((line) => !unitRows.includes(line) && isNoAsset(line)));
  const opened = new Set<string>();
  const rows = body.flatMap((line): Row | [] => {
    if (skipped.has(line) || unitRows.includes(line)) return [];
    const { where, cells } = line;
    const values = [...columns].flatMap(([column, heading]): [string, Json][] => {
      const cell = cells[column] ?? '';
      const struct = cell.startsWith('(') && !isKnown(heading) ? structIn(cell) : undefined;
      if (struct) opened.add(heading);
      if (struct) return cellsOf(struct, `${heading}.`).map(([member, value]) => [member, withNumbers(value)]);
      return cell === '' || BLANK.test(cell) ? [] : [[heading, rearm(cell)]];
    });
    const isTooLong = cells.slice(head.cells.length).some((cell) => cell !== '');
    const tooLong = `It has ${cells.length} cells under ${head.cells.length} headings. A value with “${delimiter}” in it needs quotes.`;
    return {
      name: rearm(cells[key] ?? ''),
      where,
      cells: new Map(values),
      fault: line.fault ?? (isTooLong ? tooLong : undefined),
    };
  });

  const inRows = opened.size > 0 ? rows.flatMap(({ cells }) => [...cells.keys()]) : [];
  return succeed({
    columns: [...new Set([...[...columns.values()].filter((heading) => !opened.has(heading)), ...inRows])],
    rows,
    skipped: [...skipped],
    unitRows,
    nameColumn: headings[key] ?? '',
    headings: headings.filter((_, column) => isUsed(column)),
  });
}
