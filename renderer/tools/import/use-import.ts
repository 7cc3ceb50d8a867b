import { useMemo, useState } from 'react';
import type { Result } from '#core/base/result';
import { entryOf, hasRole } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import { areOfOneAsset, inEncoding, isHiddenTab, type LayoutChoices, type Tab } from '#core/sheets/sheet';
import type { Choices } from '#core/unreal/import/mapping';
import { planImport, planTable, type TablePlan } from '#core/unreal/import/plan-import';
import { readSheets } from '#core/unreal/import/read-sheets';
import { useEditor } from '../../state/editor';
import { inspectedId } from '../../state/selection';

/** A tab as it is read now, and what the user has said of it. */
interface TabState {
  readonly tab: Tab;
  readonly layout: LayoutChoices;
  readonly read: Result<unknown>;
  readonly tables: readonly TablePlan[];
  /** Undefined until the user has ticked it, unticked it or changed anything in it. Till then, only the first is ticked. */
  readonly isTicked?: boolean;
}

/** The state of the import dialog. Showing a tab changes no tick. */
export function useImport(tabs: readonly Tab[]) {
  const workspace = useEditor(({ history }) => history.committed);
  const settings = settingsOrNone(workspace);
  const inspected = entryOf(workspace, inspectedId(useEditor.getState()));
  const inspectedKind = hasRole('asset')(inspected) ? inspected.document.kind : undefined;

  function readTab(tab: Tab, layout: LayoutChoices, before: readonly TablePlan[] = []): TabState {
    const read = readSheets(inEncoding(tab, layout.encoding), settings, layout);
    const tables = (read.ok ? read.value : []).map((original, index, { length }) => {
      // A match holds while its column is there.
      const earlier = new Set(before.length === length ? before[index]?.original.columns : []);
      const kept = original.columns.some((column) => earlier.has(column)) ? before[index]?.choices : {};
      const choices = { ...kept, name: areOfOneAsset(original.rows) ? kept?.name : undefined };
      return planTable(workspace, { tab, original, choices }, inspectedKind);
    });
    return { tab, layout, read, tables };
  }

  const [states, setStates] = useState(() => tabs.map((tab) => readTab(tab, {})));
  const [shown, show] = useState(0);
  const state = states[shown] as TabState;
  const change = (changed: Partial<TabState>): void =>
    setStates(states.with(shown, { ...state, ...changed, isTicked: state.isTicked ?? true }));

  const outcome = useMemo(() => {
    const ticks = states.map(({ tab, isTicked }, index) => isTicked ?? (index === 0 && !isHiddenTab(tab)));
    const ticked = states.flatMap(({ tables }, index) => (ticks[index] ? tables : []));
    // The project may have changed on disk since they were matched.
    const tables = ticked.map((table) => planTable(workspace, table, table.kind));
    return { ticks, plan: planImport(workspace, tables) };
  }, [states, workspace]);

  return {
    ...state,
    ...outcome,
    workspace,
    settings,
    shown,
    show,
    tick: (index: number, isTicked: boolean): void =>
      setStates(states.with(index, { ...(states[index] as TabState), isTicked })),
    setLayout: (layout: LayoutChoices): void =>
      change(readTab(state.tab, { ...state.layout, ...layout }, state.tables)),
    choose(table: TablePlan, more: Partial<Choices>): void {
      const chosen = planTable(workspace, { ...table, choices: { ...table.choices, kind: table.kind, ...more } });
      change({ tables: state.tables.with(state.tables.indexOf(table), chosen) });
    },
  };
}
