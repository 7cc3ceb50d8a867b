import { naturalOrder } from '#core/base/natural-order';
import './table.css';
import { Columns3, Plus, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { own } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { simulatedKind } from '#core/document/classes/simulated';
import { type AssetEntry, entriesOfKind, entryOf, hasRole } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import type { AssetKind } from '#core/kinds/kind';
import { useEditor } from '../../state/editor';
import { settledProjectIn } from '../../state/reach';
import { inspectedId } from '../../state/selection';
import { announce, caution, complain } from '../../state/view';
import { verbatim } from '../../ui/choices';
import type { MenuItem } from '../../ui/Menu';
import { copyCells } from './cell-edits';
import {
  type Column,
  exactText,
  fieldColumns,
  figureIn,
  linkColumns,
  NOTES_COLUMN,
  ownColumn,
  type RosterTable,
  resultColumns,
  usualChoices,
} from './columns';
import { Grid } from './Grid';
import type { Sort } from './Headings';
import { askForColumn, ownColumnsIn } from './own-columns';
import { enemiesIn, resultOf, rosterRunIn, useRosterResults } from './roster';
import { asTheyAreNow, EVERY_ENEMY, matching, settledRows, switchColumns, useRoster } from './roster-view';
import { TableTools } from './TableTools';
import { useKeptInDrag } from './use-rows';

/** It follows the inspected asset's kind until another is chosen. Only those that the project uses are offered. */
function useKind(): [kind: AssetKind, kinds: readonly AssetKind[], choose: (id: string) => void] {
  const inspected = useEditor((state) => {
    const entry = entryOf(state.history.present, inspectedId(state));
    return hasRole('class')(entry)
      ? entry.document.declares
      : hasRole('asset')(entry)
        ? entry.document.kind
        : undefined;
  });
  const project = useEditor(settledProjectIn);
  const used = project.catalog.kinds.filter(({ id }) => id === inspected?.id || entriesOfKind(project, id).length > 0);
  const kinds = used.length > 0 ? used : project.catalog.kinds.slice(0, 1);
  const choice = useRoster((view) => view.choice);
  const chosen = choice?.over === inspected?.id ? kinds.find(({ id }) => id === choice?.kind) : undefined;
  const choose = (kind: string): void => useRoster.setState({ choice: { over: inspected?.id, kind } });
  return [chosen ?? inspected ?? (kinds[0] as AssetKind), kinds, choose];
}

/** Blank cells go last either way. */
function ranksOf(
  assets: readonly AssetEntry[],
  column: Column | undefined,
  descending: boolean,
): ReadonlyMap<FileId, number> {
  const keyed = assets.map((asset) => ({
    id: asset.id,
    text: column ? exactText(column, asset) : asset.document.name,
  }));
  keyed.sort(
    (a, b) =>
      Number(a.text === '') - Number(b.text === '') ||
      (Number(a.text) - Number(b.text) || naturalOrder.compare(a.text, b.text)) * (descending ? -1 : 1),
  );
  return new Map(keyed.map(({ id }, index) => [id, index]));
}

/** Rows are put in order when the user sorts, or once the figures to sort by are in. An edit would move them from under the selection. */
function useSorted(
  assets: readonly AssetEntry[],
  columns: readonly Column[],
  kind: string,
  sort: Sort | undefined,
): readonly AssetEntry[] {
  const [ranked, setRanked] = useState<{ readonly by: unknown; readonly ranks: ReadonlyMap<FileId, number> }>();
  const column = columns.find(({ key }) => key === sort?.key);
  const by = JSON.stringify([kind, sort, column?.type === 'result' && column.run.scenario.id]);
  const isSorted = sort !== undefined && (sort.key === undefined || column !== undefined);
  if (
    isSorted &&
    ranked?.by !== by &&
    (column?.type !== 'result' || assets.every((asset) => !figureIn(column, asset).isStale))
  )
    setRanked({ by, ranks: ranksOf(assets, column, sort.descending) });
  const rank = ({ id }: AssetEntry): number => ranked?.ranks.get(id) ?? Number.MAX_SAFE_INTEGER;
  return useKeptInDrag(() => (isSorted ? assets.toSorted((a, b) => rank(a) - rank(b)) : assets));
}

/** A class can gain, lose, move and map its properties. */
const keysOf = memoize(({ fields }: AssetKind) =>
  Object.entries(fields)
    .map(([key, { simulated }]) => [key, simulated])
    .join(),
);

const HINTS: Readonly<Record<Column['type'], string>> = {
  result: 'result',
  field: 'input',
  own: 'yours',
  notes: 'yours',
  link: 'in Unreal',
};

/** Every asset of one kind, with its results in the scenario on stage. */
export function AssetTable(): ReactNode {
  const [kind, kinds, chooseKind] = useKind();
  const [large, setLarge] = useState(false);
  const state = useEditor();
  const { query, sorts, switched, against, isShaded } = useRoster();
  useRosterResults();
  const all = settledRows(state, kind.id);
  const enemies = enemiesIn(state);
  // The choice is remembered by name, and follows a rename.
  const chosenId = useRef<FileId>(null);
  useEffect(() => {
    const named = enemies.find(({ document }) => document.name === against);
    const renamed =
      named || against === '' || against === EVERY_ENEMY
        ? undefined
        : enemies.find(({ id }) => id === chosenId.current);
    chosenId.current = (named ?? renamed)?.id ?? null;
    if (renamed) useRoster.setState({ against: renamed.document.name });
  });
  const run = rosterRunIn(
    state,
    all,
    enemies.filter(({ document }) => against === EVERY_ENEMY || against === document.name),
  );

  // The order stays while values are edited, so that no column moves from under the cursor.
  const situation = `${kind.id} ${run?.scenario.document.type.id} ${all.length > 1} ${keysOf(kind)}`;
  const [usual, setUsual] = useState(() => ({ situation, choices: usualChoices(kind, all, run) }));
  if (usual.situation !== situation) setUsual({ situation, choices: usualChoices(kind, all, run) });
  const mine = [...ownColumnsIn(state.history.committed)(kind).map(ownColumn), NOTES_COLUMN];
  const inputs = useMemo(
    () => fieldColumns(kind).sort((a, b) => usual.choices.indexOf(a.choice) - usual.choices.indexOf(b.choice)),
    [kind, usual],
  );
  const isTuned = (column: Column): boolean => column.type === 'field' && column.field.tuned === true;
  const offered = [
    ...(run ? resultColumns(run) : []),
    ...inputs.filter(isTuned),
    ...mine,
    ...inputs.filter((column) => !isTuned(column)),
    ...linkColumns(kind),
  ];
  const isOn = ({ choice, type }: Column): boolean =>
    own(own(switched, kind.id) ?? {}, choice) ?? (type !== 'result' || usual.choices.includes(choice));

  const columns = offered.filter(isOn);
  const sort = own(sorts, kind.id);
  const sorted = useSorted(
    useKeptInDrag(() => matching(all, query)),
    columns,
    `${kind.id} ${query}`,
    sort,
  );
  const table: RosterTable = { columns, assets: asTheyAreNow(state, sorted) };
  const waiting = useKeptInDrag(() => (run ? table.assets.filter((asset) => resultOf(run, asset).isStale).length : 0));

  function columnItems(): MenuItem[] {
    const asset = all.find(({ id }) => id === state.selectedId) ?? all[0];
    return [
      // A class gains a column by gaining a property.
      ...(kind.class
        ? []
        : [{ label: 'New Column…', icon: Plus, disabled: !asset, run: () => asset && askForColumn(asset) }]),
      {
        label: 'Usual Columns',
        icon: RotateCcw,
        run: () => useRoster.setState({ switched: { ...switched, [kind.id]: {} } }),
      },
      {
        label: 'Results and My Own Only',
        icon: Columns3,
        run: () => switchColumns(kind.id, Object.fromEntries(inputs.map(({ choice }) => [choice, false]))),
      },
      ...[...new Map(offered.map((column) => [column.choice, column])).values()].map((column) => ({
        label: column.choiceLabel ?? column.label,
        hint: HINTS[column.type],
        isOn: isOn(column),
        run: () => switchColumns(kind.id, { [column.choice]: !isOn(column) }),
      })),
    ];
  }

  async function copyAll(): Promise<void> {
    if (waiting > 0) return caution(`Not copied yet: ${countOf(waiting, 'row is', 'rows are')} still being run.`);
    const whole = { anchor: { row: 0, column: 0 }, end: { row: table.assets.length - 1, column: columns.length } };
    await navigator.clipboard.writeText(copyCells(table, whole, true)).then(
      () => announce(`Copied ${countOf(table.assets.length, 'row')}. Paste them into a spreadsheet.`),
      () => complain('The browser did not allow the clipboard. Press Ctrl+A and Ctrl+C in the table.'),
    );
  }

  const sortBy = (key: string | undefined): void =>
    useRoster.setState({
      sorts: { ...sorts, [kind.id]: { key, descending: sort !== undefined && sort.key === key && !sort.descending } },
    });
  const { combat } = run?.scenario.document.type ?? {};
  const ownEnemy = run && all[0] && combat?.ranges?.length ? combat.enemyName(run.stageOf(all[0]).input) : undefined;
  const situated = run
    ? `Results in ${run.scenario.document.name}`
    : simulatedKind(kind).class
      ? ''
      : 'Select a row for its results';

  return (
    <div className="pane asset-table" data-large={large}>
      <TableTools
        kind={kind.id}
        kinds={kinds.map(({ id, plural }) => [id, plural])}
        against={run?.enemies.length ? against : ''}
        enemies={
          combat && enemies.length > 0 && !simulatedKind(kind).previewOnly
            ? [
                ['', ownEnemy ? `${ownEnemy} (its own)` : 'Its own enemy'],
                [EVERY_ENEMY, 'Every enemy'],
                ...verbatim(enemies.map(({ document }) => document.name)),
              ]
            : undefined
        }
        situated={situated}
        status={all.length === 0 ? '' : waiting > 1 ? `Running ${waiting} rows…` : situated}
        hasResults={run !== undefined}
        isLarge={large}
        columnItems={columnItems}
        onKind={chooseKind}
        onCopy={table.assets.length > 0 ? copyAll : undefined}
        onLarge={setLarge}
      />
      {table.assets.length > 0 ? (
        <div className="grid-frame">
          <Grid
            key={kind.id}
            label={kind.plural}
            table={table}
            run={run}
            sort={sort}
            isShaded={isShaded}
            onSort={sortBy}
          />
        </div>
      ) : (
        <p className="empty">
          {all.length > 0
            ? `Nothing matches “${query.trim()}”.`
            : `There are no ${kind.class ? `assets of ${kind.id}` : kind.plural.toLowerCase()} yet. Use New or Import.`}
        </p>
      )}
    </div>
  );
}
