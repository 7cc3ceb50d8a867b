import { findMergeMarkers } from '../../base/parse-json';
import { fail, type Result, succeed } from '../../base/result';
import type { Settings } from '../../document/settings';
import { firstLinesOf, NO_TABLE, readSpreadsheet } from '../../sheets/read-spreadsheet';
import { isHiddenTab, type LayoutChoices, type Tab, type TextTab } from '../../sheets/sheet';
import { holdsShares } from './doubts';
import type { GameSheet } from './game-sheet';
import { withKnownHeadings } from './known-headings';
import { likelyKinds } from './mapping';
import { readJson } from './read-json';

export interface ReadOptions extends LayoutChoices {
  /** The columns that the user has matched with fields. */
  readonly mapped?: readonly string[];
}

export const isJson = (tab: Tab): tab is TextTab =>
  'text' in tab && (/\.jsonc?$/i.test(tab.name) || /^\s*(\{\s*["/]|\[\s*[{/])/.test(tab.text));

/** A file's name without its extension, or a sheet's. */
export const tableNameOf = (tab: Tab): string => ('text' in tab ? tab.name.replace(/\.[^.]*$/, '') : tab.name);

const isEmpty = (tab: Tab): boolean => ('text' in tab ? tab.text.trim() === '' : tab.rows.length === 0);

const markersIn = (tab: Tab) => 'text' in tab && findMergeMarkers(tab.text);

const joined = (a: GameSheet, b: GameSheet): GameSheet => ({
  ...a,
  rows: [...a.rows, ...b.rows],
  columns: [...new Set([...a.columns, ...b.columns])],
  sharedUnits: new Map([...(a.sharedUnits ?? []), ...(b.sharedUnits ?? [])]),
  skipped: [...a.skipped, ...b.skipped],
  summaries: [...(a.summaries ?? []), ...(b.summaries ?? [])],
  hidden: [...(a.hidden ?? []), ...(b.hidden ?? [])],
});

/** A group's unit belongs to its own table, so another table with that column keeps apart. */
function shareUnits(a: GameSheet, b: GameSheet): boolean {
  const columns = new Set(a.columns);
  return b.columns.every((one) => !columns.has(one) || a.sharedUnits?.get(one)?.unit === b.sharedUnits?.get(one)?.unit);
}

/** Tables of one kind become one sheet, each row under its own table's headings. */
function byKind(tables: readonly GameSheet[], settings: Settings): GameSheet[] {
  const sheets: GameSheet[] = [];
  for (const table of tables) {
    const kinds = likelyKinds(table, settings);
    const place = sheets.findIndex((sheet) => {
      if (!shareUnits(sheet, table)) return false;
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
const withShares = (sheet: GameSheet): GameSheet => ({
  ...sheet,
  units: new Map(sheet.columns.filter((column) => holdsShares(sheet, column)).map((column) => [column, ''])),
});

/** The rows in a file or a tab, by what it holds and not by its extension. There is a sheet for each kind. */
export function readSheets(
  tab: Tab,
  settings: Settings,
  { mapped, ...choices }: ReadOptions = {},
): Result<GameSheet[]> {
  if (isEmpty(tab)) return fail('text' in tab ? 'The file is empty.' : 'The sheet is empty.');
  const markers = markersIn(tab);
  if (markers) return fail(markers);

  const ownName = tableNameOf(tab);
  const vocabulary = withKnownHeadings(settings, mapped);
  const read = isJson(tab)
    ? readJson(tab.text, ownName, vocabulary, choices.nameColumn)
    : readSpreadsheet(tab, ownName, vocabulary, choices);
  if (!read.ok) return read;
  if (read.value.every(({ rows }) => rows.length === 0))
    return fail(
      read.value.some(({ hidden }) => hidden?.length)
        ? 'All of its rows are hidden.'
        : 'The file has no rows to import.',
    );
  const sheets = isJson(tab) ? read.value : byKind(read.value, settings);
  if ('rows' in tab) return succeed(sheets.map(withShares));
  return succeed(sheets.map((sheet) => ({ ...sheet, mayBeGarbled: tab.readings !== undefined })));
}

/** The lines that the user may choose the headings from. Null where there is no layout to correct. */
export const headingChoices = (tab: Tab, settings: Settings): ReturnType<typeof firstLinesOf> =>
  isJson(tab) || markersIn(tab) ? null : firstLinesOf(tab, withKnownHeadings(settings).isKnown);

/** The tabs that have a table of fields, or where none has, those that have any table. A hidden one is never among them. */
export function tabsWithTables(tabs: readonly Tab[], settings: Settings, options?: ReadOptions): Tab[] {
  const tables = tabs.flatMap((tab) => {
    if (isHiddenTab(tab)) return [];
    const read = readSheets(tab, settings, options);
    return read.ok ? { tab, sheets: read.value } : [];
  });
  const { isKnown } = withKnownHeadings(settings);
  const hasFields = ({ columns }: GameSheet): boolean => columns.some(isKnown);
  const ofFields = tables.filter(({ sheets }) => sheets.some(hasFields));
  return (ofFields.length > 0 ? ofFields : tables).map(({ tab }) => tab);
}

/** For a workbook in which `tabsWithTables` finds none. */
export function whyNoTables(tabs: readonly Tab[], settings: Settings, options?: ReadOptions): string {
  const causes = tabs.flatMap((tab) => {
    const read = readSheets(tab, settings, options);
    return read.ok || read.error === NO_TABLE || isEmpty(tab) ? [] : ` In “${tab.name}”: ${read.error}`;
  });
  return `None of its ${tabs.some(isHiddenTab) ? 'visible ' : ''}sheets has a table that can be read. It has ${namesOfTabs(tabs)}.${causes.join('')}`;
}

export const namesOfTabs = (some: readonly Tab[]): string =>
  some.map((tab) => `“${tab.name}”${isHiddenTab(tab) ? ' (hidden)' : ''}`).join(', ');
