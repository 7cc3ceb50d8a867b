import type { Json } from '../../base/json';
import { rowOf } from '../../document/classes/tables';
import { hasRole, projectOf } from '../../document/project';
import { settingsOrNone } from '../../document/settings';
import { breachesOf } from '../../document/stage/breaches';
import { entriesBehind } from '../../document/stage/stage';
import { idsAfter, type NewId, type Workspace } from '../../document/workspace';
import type { AssetKind } from '../../kinds/kind';
import type { Tab } from '../../sheets/sheet';
import { applyRows } from './apply-rows';
import type { GameSheet } from './game-sheet';
import { guessKind } from './guess-kind';
import { type Choices, type Matched, matchSheet, rememberChoices } from './mapping';
import { tableNamed } from './plan-class';
import { isChanging, planRows, type RowPlan, unmatchedColumns } from './plan-rows';

// The plan of an import into fields that exist. `plan-class.ts` has the one that makes them.
// The editor and the command line only collect the choices, and word the result.

/** One table of a file, and what the user has said of it. */
export interface ImportTable {
  readonly tab: Tab;
  readonly original: GameSheet;
  readonly choices: Partial<Choices>;
}

export interface TablePlan extends ImportTable, Matched {
  /** Several, where its kind is only a guess. */
  readonly possibleKinds: readonly AssetKind[];
  /** Neither its headings nor the user say what it holds. */
  readonly isUnknown: boolean;
  /** The columns that go to no field, and are not yet the designer's own. */
  readonly leftOut: readonly string[];
}

export interface ImportPlan {
  readonly tables: readonly TablePlan[];
  /** The unknown tables that stand beside known ones, such as a legend. They are not imported. */
  readonly strays: readonly TablePlan[];
  /** The tables of which no column comes in. */
  readonly unmatched: readonly TablePlan[];
  readonly rows: readonly RowPlan[];
}

export function planTable(workspace: Workspace, table: ImportTable, inspected?: AssetKind): TablePlan {
  const { tab, original, choices } = table;
  const { likely, possible, best } = guessKind(workspace, original, tab.name, inspected);
  const matched = matchSheet(original, { ...choices, kind: choices.kind ?? best }, settingsOrNone(workspace));
  return {
    ...table,
    ...matched,
    possibleKinds: choices.kind ? [choices.kind] : possible,
    isUnknown: likely.length === 0 && !choices.kind && !choices.chosen?.size,
    leftOut: unmatchedColumns(workspace, matched).leftOut,
  };
}

/** Says which tab each row is on. */
const withTabNamed = ({ tab, sheet, ...matched }: TablePlan): Matched => ({
  ...matched,
  sheet: { ...sheet, rows: sheet.rows.map((row) => ({ ...row, where: `${row.where} of ${tab.name}` })) },
});

/** Refuses each row that changes a document of a scenario which the import would break. */
function withoutBreaches(workspace: Workspace, rows: readonly RowPlan[]): readonly RowPlan[] {
  const causes = new Map<string, string>();
  for (const { stage, fault } of breachesOf(
    workspace,
    applyRows(workspace, inUse(workspace, rows), idsAfter(workspace)),
  ))
    for (const { document } of entriesBehind(stage)) causes.set(document.name, fault.message);
  const judged = rows.map((row) => {
    const cause = isChanging(row) && causes.get(row.name);
    return cause ? { ...row, changes: [], extra: {}, faults: [cause] } : row;
  });
  // A row that stays may have been sound only together with one that has now gone.
  return judged.some((row, index) => row !== rows[index]) ? withoutBreaches(workspace, judged) : rows;
}

/** The rows that a scenario could use. A new asset is one only if something names it, and thousands are slow to try. */
function inUse(workspace: Workspace, rows: readonly RowPlan[]): RowPlan[] {
  const textsIn = (json: Json | undefined): string[] =>
    typeof json === 'string' ? [json] : json && typeof json === 'object' ? Object.values(json).flatMap(textsIn) : [];
  const stored = projectOf(workspace).entries.flatMap(({ document }) =>
    'json' in document ? textsIn(document.json) : [],
  );
  const imported = rows.flatMap(({ changes }) => changes.flatMap(({ to }) => textsIn(to)));
  const named = new Set([...stored, ...imported].map((text) => text.normalize()));
  return rows.filter(({ target, name }) => target || named.has(name.normalize()));
}

/** With `keepsExtra`, the columns that match no field become the designer's own. */
export function planImport(workspace: Workspace, all: readonly TablePlan[], keepsExtra = false): ImportPlan {
  const strays = all.every(({ isUnknown }) => isUnknown) ? [] : all.filter(({ isUnknown }) => isUnknown);
  const tables = all.filter((table) => !strays.includes(table));
  const unmatched = tables.filter(({ leftOut, mapping }) => (keepsExtra ? 0 : leftOut.length) === mapping.size);
  const taken = tables.filter((table) => !unmatched.includes(table));
  const hasSeveralTabs = all.some(({ tab }) => tab !== all[0]?.tab);
  const rows = planRows(workspace, hasSeveralTabs ? taken.map(withTabNamed) : taken, keepsExtra);
  return { tables, strays, unmatched, rows: withoutBreaches(workspace, rows) };
}

interface Applying {
  readonly newId: NewId;
  /** The paths of the project's JSON that is not in the workspace. */
  readonly otherJson?: readonly string[];
  /** Whether the project's settings keep the user's matches. */
  readonly remembers?: boolean;
}

export const applyImport = (
  workspace: Workspace,
  plan: ImportPlan,
  { newId, otherJson, remembers }: Applying,
): Workspace =>
  (remembers ? plan.tables : []).reduce(
    (edited, { kind, choices }) => rememberChoices(edited, { ...choices, kind }, newId),
    applyRows(workspace, plan.rows, newId, otherJson),
  );

/** The class that a file is a newer copy of, by its name: one of its tables, our export of one, or one of its objects. */
export function classOfFile(workspace: Workspace, name: string): AssetKind | undefined {
  const [asset] = projectOf(workspace).byName.get(name.normalize())?.filter(hasRole('asset')) ?? [];
  const classes = workspace.catalog.kinds.filter((kind) => kind.class && tableNamed(kind, name) !== undefined);
  if (classes.length > 0) return classes.length === 1 ? classes[0] : undefined;
  return asset?.document.kind.class && !rowOf(asset.document.json) ? asset.document.kind : undefined;
}
