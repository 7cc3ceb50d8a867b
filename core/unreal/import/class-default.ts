import { memoize } from '../../base/memoize';
import { whyReserved } from '../../document/classes/read-class';
import { KEY_COLUMN, tablesOf } from '../../document/classes/tables';
import { freeName, legalName } from '../../document/edit/documents';
import { findEntry, projectOf } from '../../document/project';
import { settingsOrNone } from '../../document/settings';
import { idsAfter, type Workspace } from '../../document/workspace';
import { jsonOf } from '../../fields/property-text';
import { plainName } from '../../fields/suggest';
import type { AssetKind } from '../../kinds/kind';
import { KEY_MARK } from '../../sheets/headings';
import type { Tab } from '../../sheets/sheet';
import { readSource } from '../table/read-source';
import type { SourceTable } from '../table/source';
import type { GameSheet } from './game-sheet';
import { rememberedOf } from './mapping';
import { planClass } from './plan-class';
import { classOfFile, planTable } from './plan-import';
import { readSheets, tableNameOf } from './read-sheets';
import { suggestPreview } from './suggest-preview';

// What the import dialog offers first. The designer sees each of these, and can change it.

/** So many rows tell what a table is like. */
const SAMPLE = 50;

/** Its encoding is asked for later: the headings are ASCII either way. */
const sourceOf = memoize((tab: Tab) =>
  readSource('text' in tab && tab.readings ? { name: tab.name, text: tab.text } : tab),
);

const sheetOf = ({ columns, rows }: SourceTable): GameSheet => ({
  columns: columns.filter((column) => column !== KEY_COLUMN),
  rows: rows.slice(0, SAMPLE).map(({ name, where, cells }) => ({
    name,
    where,
    cells: new Map([...cells].map(([column, cell]) => [column, jsonOf(cell)])),
  })),
  decimal: 'point',
  skipped: [],
});

/** A program wrote it for Unreal to read: it has the engine's own mark, or it starts at the top and is headed by variables' names. */
function isOfGame({ layout, columns, skipped, isObject, path }: SourceTable): boolean {
  if (isObject) return path !== undefined;
  if (layout.format === 'json' || (layout.headings?.[KEY_COLUMN] ?? KEY_MARK) === KEY_MARK) return true;
  return (
    skipped.length === 0 && columns.every((column) => column === KEY_COLUMN || /^[\p{L}_][\p{L}\p{N}_]*$/u.test(column))
  );
}

/** A newer copy of a class's file, or a DataTable or a dump with properties that a built-in kind would drop. */
export function isForClass(workspace: Workspace, tab: Tab): boolean {
  if (classOfFile(workspace, tableNameOf(tab))) return true;
  // Rows with tabs between their cells were copied from a spreadsheet, or from the roster.
  const source = 'text' in tab && !/^[^\n\t]+\t/.test(tab.text) ? sourceOf(tab) : undefined;
  if (!source?.ok || !isOfGame(source.value)) return false;
  if (classOfFile(workspace, source.value.name) ?? classWithColumns(workspace, source.value)) return true;
  const settings = settingsOrNone(workspace);
  const dumped = source.value.isObject ? readSheets(tab, settings) : undefined;
  const [original = sheetOf(source.value)] = dumped?.ok ? dumped.value : [];
  const { kind, leftOut } = planTable(workspace, { tab, original, choices: {} });
  const answered = rememberedOf(kind, settings);
  // A file that has been matched with a kind's fields before, and has filled its assets, does so again.
  const isMatched =
    original.columns.some((column) => answered.has(plainName(column))) &&
    original.rows.some(({ name }) => findEntry(projectOf(workspace), name, kind.id).ok);
  return leftOut.length > 0 && !isMatched;
}

/** The one class that has a table whose every column the file has too. */
function classWithColumns({ catalog }: Workspace, { columns }: SourceTable): AssetKind | undefined {
  const given = new Set(columns);
  const [found, ...others] = catalog.kinds.filter((kind) =>
    [...tablesOf(kind.class?.json ?? {}).values()].some((table) =>
      Object.keys(table.columns).every((column) => given.has(column)),
    ),
  );
  return others.length === 0 ? found : undefined;
}

/** The class that has the file or its columns already, or a free name after its row struct or the file: `Weapons` for `DT_Weapons`. */
export function classNameFor(workspace: Workspace, source: SourceTable): string {
  const { name, className } = source;
  const known =
    classOfFile(workspace, name) ??
    workspace.catalog.kinds.find((kind) => kind.class && kind.id === className) ??
    classWithColumns(workspace, source);
  if (known) return known.id;
  const wanted = legalName(className ?? name.replace(/^(DT|DA|BP)_(?=.)/i, ''));
  const stem = wanted.ok ? wanted.value : 'Class';
  return freeName(
    workspace,
    whyReserved(workspace.catalog.builtIn ?? workspace.catalog, stem) ? `${stem} class` : stem,
  );
}

/** Of these kinds, the one of which the most fields may be among its properties. One alone may be chance. */
export function likeliestPreview(
  workspace: Workspace,
  source: SourceTable,
  kinds: readonly AssetKind[],
): AssetKind | undefined {
  const sample = { ...source, rows: source.rows.slice(0, SAMPLE) };
  const scored = kinds.map((kind) => {
    const choices = { className: freeName(workspace, 'Class'), previewAs: kind.id };
    const plan = planClass(workspace, sample, choices, { newId: idsAfter(workspace) });
    if (!plan.ok) return { kind, score: 0 };
    const mapped = Object.keys(plan.value.kind.class?.preview?.mapping.sources ?? {});
    const isNamed = [kind.label, kind.plural].some((word) => plainName(source.name).includes(plainName(word)));
    return {
      kind,
      score: mapped.length + suggestPreview(plan.value.kind, settingsOrNone(workspace)).length + 2 * Number(isNamed),
    };
  });
  const [first, second] = scored.sort((a, b) => b.score - a.score);
  return first && first.score > Math.max(1, second?.score ?? 0) ? first.kind : undefined;
}
