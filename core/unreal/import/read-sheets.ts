import { findMergeMarkers } from '../../document/parse-json';
import type { Settings } from '../../document/settings';
import { plainName } from '../../fields/suggest';
import { ASSET_KINDS } from '../../kinds/catalog';
import { fail, type Result, succeed } from '../../result';
import { holdsShares } from './doubts';
import type { IsKnown } from './grid';
import { certainMapping, likelyKinds, matcherOf } from './mapping';
import { firstLinesOf, NO_TABLE, readCsv } from './read-csv';
import { readJson } from './read-json';
import type { LayoutChoices, Row, Sheet, Tab } from './sheet';
import { amended } from './sheet';

export interface ReadOptions extends LayoutChoices {
  /** The columns that the user has matched with fields. */
  readonly mapped?: readonly string[];
}

function knowing(settings: Settings, mapped: readonly string[] = []): IsKnown {
  const matchers = ASSET_KINDS.map((kind) => matcherOf(kind, settings));
  const given = mapped.map((column) => column.toLowerCase());
  const known = new Map<string, boolean>();
  return (heading) => {
    if (!/\p{L}/u.test(heading)) return given.includes(heading);
    const isKnown =
      known.get(heading) ?? (given.includes(heading.toLowerCase()) || matchers.some((match) => match(heading)));
    known.set(heading, isKnown);
    return isKnown;
  };
}

const isJson = ({ name, text, isOfWorkbook }: Tab): boolean =>
  !isOfWorkbook && (/\.jsonc?$/i.test(name) || /^\s*(\{\s*["/]|\[\s*[{/])/.test(text));

/** An asset that two tables give different columns of becomes one row. Where they give the same column, both rows stay. */
function joined(a: Sheet, b: Sheet): Sheet {
  const rows = [...a.rows];
  const places = new Map(rows.map(({ name }, place) => [name.toLowerCase(), place]));
  for (const row of b.rows) {
    const place = places.get(row.name.toLowerCase()) ?? -1;
    const earlier: Row | undefined = rows[place];
    const agrees = earlier && [...row.cells].every(([column, cell]) => (earlier.cells.get(column) ?? cell) === cell);
    if (agrees)
      rows[place] = { ...earlier, cells: new Map([...earlier.cells, ...row.cells]), fault: earlier.fault ?? row.fault };
    else rows.push(row);
  }
  return { ...a, rows, columns: [...new Set([...a.columns, ...b.columns])], skipped: [...a.skipped, ...b.skipped] };
}

/** Tables of one kind become one sheet, each row under its own table's headings. */
function byKind(tables: readonly Sheet[], settings: Settings): Sheet[] {
  const sheets: Sheet[] = [];
  for (const table of tables) {
    const kinds = likelyKinds(table, settings);
    const place = sheets.findIndex((sheet) => {
      const others = likelyKinds(sheet, settings);
      return (
        table.rows.length === 0 ||
        sheet.rows.length === 0 ||
        String(sheet.columns) === String(table.columns) ||
        others.some((kind) => kinds.includes(kind))
      );
    });
    const earlier = sheets[place];
    if (earlier) sheets[place] = joined(earlier, table);
    else sheets.push(table);
  }
  return sheets;
}

/** A workbook keeps 35% as 0.35, whatever its heading says. */
const withShares = (sheet: Sheet): Sheet => ({
  ...sheet,
  units: new Map(sheet.columns.filter((column) => holdsShares(sheet, column)).map((column) => [column, ''])),
});

function withRememberedUnits(sheet: Sheet, { units = {} }: Settings): Sheet {
  const remembered = new Map(Object.entries(units).map(([heading, unit]) => [plainName(heading), unit]));
  const known = sheet.columns.flatMap((column) => {
    const unit = remembered.get(plainName(column));
    return unit ? [[column, unit] as const] : [];
  });
  return known.length > 0 ? amended(sheet, { units: new Map(known) }) : sheet;
}

/** The rows in a file or a tab, by what it holds and not by its extension. There is a sheet for each kind. */
export function readSheets(tab: Tab, settings: Settings, { mapped, ...choices }: ReadOptions = {}): Result<Sheet[]> {
  const { text, name, isOfWorkbook } = tab;
  if (text.trim() === '') return fail('The file is empty.');
  const markers = findMergeMarkers(text);
  if (markers) return fail(markers);

  const [ownName, isKnown] = [isOfWorkbook ? name : name.replace(/\.[^.]*$/, ''), knowing(settings, mapped)];
  const read = isJson(tab)
    ? readJson(text, ownName, isKnown, choices.nameColumn)
    : readCsv(text, ownName, isKnown, choices);
  if (!read.ok) return read;
  if (read.value.every(({ rows }) => rows.length === 0)) return fail('The file has no rows to import.');
  const sheets = isJson(tab) ? read.value : byKind(read.value, settings);
  return succeed((isOfWorkbook ? sheets.map(withShares) : sheets).map((sheet) => withRememberedUnits(sheet, settings)));
}

/** The lines that the user may choose the headings from. Null where there is no layout to correct. */
export const headingChoices = (tab: Tab, settings: Settings): ReturnType<typeof firstLinesOf> =>
  isJson(tab) || findMergeMarkers(tab.text) ? null : firstLinesOf(tab.text, knowing(settings));

/** The tabs that have a table of fields, or where none has, those that have any table. */
export function tabsWithTables(tabs: readonly Tab[], settings: Settings, options?: ReadOptions): Tab[] {
  const tables = tabs.flatMap((tab) => {
    const read = readSheets(tab, settings, options);
    return read.ok ? { tab, sheets: read.value } : [];
  });
  const hasFields = (sheet: Sheet): boolean =>
    ASSET_KINDS.some((kind) => [...certainMapping(sheet, kind, settings).values()].some(Boolean));
  const ofFields = tables.filter(({ sheets }) => sheets.some(hasFields));
  return (ofFields.length > 0 ? ofFields : tables).map(({ tab }) => tab);
}

/** For a workbook in which `tabsWithTables` finds none. */
export function whyNoTables(tabs: readonly Tab[], settings: Settings, options?: ReadOptions): string {
  const causes = tabs.flatMap((tab) => {
    const read = readSheets(tab, settings, options);
    return read.ok || read.error === NO_TABLE || tab.text.trim() === '' ? [] : ` In “${tab.name}”: ${read.error}`;
  });
  return `None of its sheets has a table that can be read. It has ${namesOfTabs(tabs)}.${causes.join('')}`;
}

export const namesOfTabs = (some: readonly Tab[]): string => some.map(({ name }) => `“${name}”`).join(', ');
