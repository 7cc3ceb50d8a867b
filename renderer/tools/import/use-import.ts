import { useMemo, useState } from 'react';
import type { Result } from '#core/base/result';
import { entryOf, hasRole, projectOf } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import { type Choices, type Matched, matchSheet } from '#core/unreal/import/mapping';
import { planImport, unmatchedColumns } from '#core/unreal/import/plan-import';
import { onTab, readSheets } from '#core/unreal/import/read-sheets';
import { inEncoding, isHiddenTab, type LayoutChoices, type Sheet, type Tab } from '#core/unreal/import/sheet';
import { useEditor } from '../../state/editor';
import { inspectedId } from '../../state/selection';
import { guessKind } from './guess-kind';

/** One table of a tab. */
export interface Part extends Matched {
  readonly original: Sheet;
  readonly choices: Choices;
}

/** A tab as it is read now, and what the user has said of it. */
interface TabState {
  readonly layout: LayoutChoices & { readonly encoding?: string };
  readonly read: Result<Sheet[]>;
  /** One for each of its tables. */
  readonly choices: readonly Choices[];
  /** Undefined until the user has ticked it, unticked it or changed anything in it. Till then, only the first is ticked. */
  readonly isTicked?: boolean;
}

/** The state of the import dialog. Showing a tab changes no tick. */
export function useImport(tabs: readonly Tab[]) {
  const workspace = useEditor(({ history }) => history.committed);
  const settings = settingsOrNone(workspace);

  function readTab(tab: Tab, layout: TabState['layout'], before?: TabState): TabState {
    const inspected = entryOf(workspace, inspectedId(useEditor.getState()));
    const atHand = hasRole('asset')(inspected) ? inspected.document.kind : undefined;
    const clues = { project: projectOf(workspace), settings, title: tab.name, atHand };
    const read = readSheets(inEncoding(tab, layout.encoding), settings, layout);
    const choices = (read.ok ? read.value : []).map((sheet, index, { length }) => {
      // A match holds while its column is there.
      const kept = before?.choices.length === length ? before.choices[index] : undefined;
      const earlier = new Set(before?.read.ok ? before.read.value[index]?.columns : []);
      const isSameTable = sheet.columns.some((column) => earlier.has(column));
      if (!kept || !isSameTable) return { kind: guessKind(sheet, clues) };
      return sheet.rows.length === 1 ? kept : { ...kept, name: undefined };
    });
    return { layout, read, choices };
  }

  const [states, setStates] = useState(() => tabs.map((tab) => readTab(tab, {})));
  const [shown, show] = useState(0);
  const [keepsExtra, setKeepsExtra] = useState(false);
  const [tab, state] = [tabs[shown] as Tab, states[shown] as TabState];
  const change = (changed: Partial<TabState>): void =>
    setStates(states.with(shown, { ...state, ...changed, isTicked: state.isTicked ?? true }));

  const outcome = useMemo(() => {
    const ticks = tabs.map((one, index) => states[index]?.isTicked ?? (index === 0 && !isHiddenTab(one)));
    const isSeveral = ticks.filter(Boolean).length > 1;
    const partsOf = (one: Tab, index: number): Part[] => {
      const { read, choices } = states[index] as TabState;
      return (read.ok ? read.value : []).map((original, at) => {
        const said = choices[at] as Choices;
        return { ...matchSheet(isSeveral ? onTab(one, original) : original, said, settings), original, choices: said };
      });
    };
    const taken = tabs.flatMap((one, index) => (ticks[index] ? partsOf(one, index) : []));
    const isUseful = (part: Part): boolean =>
      keepsExtra || unmatchedColumns(workspace, part).leftOut.length < part.mapping.size;
    return {
      ticks,
      taken,
      parts: partsOf(tabs[shown] as Tab, shown),
      plans: planImport(workspace, taken.filter(isUseful), keepsExtra),
      leftOut: taken.flatMap((part) => unmatchedColumns(workspace, part).leftOut),
    };
  }, [tabs, states, shown, workspace, settings, keepsExtra]);

  return {
    ...outcome,
    workspace,
    settings,
    tab,
    layout: state.layout,
    read: state.read,
    shown,
    show,
    keepsExtra,
    setKeepsExtra,
    tick: (index: number, isTicked: boolean): void =>
      setStates(states.with(index, { ...(states[index] as TabState), isTicked })),
    setLayout: (layout: TabState['layout']): void => change(readTab(tab, layout, state)),
    setChoices: (index: number, choices: Choices): void => change({ choices: state.choices.with(index, choices) }),
  };
}
