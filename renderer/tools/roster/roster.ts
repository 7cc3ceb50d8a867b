import { matchups, rowKeys } from '#core/analysis/roster';
import type { Task } from '#core/analysis/studies';
import { taskOf } from '#core/analysis/studies';
import { sameData } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { fail, type Result } from '#core/base/result';
import { lethalDamage } from '#core/damage/taken';
import { simulatedValues } from '#core/document/classes/simulated';
import { type ScenarioDocument, slotKindOf } from '#core/document/document';
import { meshPathsOf } from '#core/document/meshes';
import type { AssetEntry, Entry, Project } from '#core/document/project';
import { entriesOn, type Stage, slotFor, stageOf, type Tried } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { formatNumber } from '#core/fields/format';
import type { Matchup } from '#core/kinds/capabilities';
import { type Enemy, enemyKind } from '#core/kinds/enemy';
import { inBatches } from '../../state/background';
import { assetsForSlot } from '../../state/classes';
import { previewOf, projectIn } from '../../state/derived';
import { type EditorState, useEditor } from '../../state/editor';
import { jobOf } from '../../state/measurements';
import { wantMeshes } from '../../state/meshes';
import { select, selectionIn } from '../../state/selection';
import { perProject, projectStore } from '../../ui/project-scope';
import { rowsIn } from './roster-view';

// The results of many assets in the scenario on stage. A row is kept under a key that changes only when its figures can,
// so an edit runs that asset and its variants again, and an undo runs nothing.

/** What the assets of one kind are run in. */
export interface RosterRun {
  readonly scenario: Entry<ScenarioDocument>;
  readonly project: Project;
  /** With none, it is against the scenario's own. */
  readonly enemies: readonly AssetEntry[];
  readonly meshPaths: readonly string[];
  stageOf(asset: AssetEntry): Stage;
  keyOf(asset: AssetEntry): string;
}

/** `100 hp`, or with a shield `120+100 hp` */
export function describeVitals({ document }: AssetEntry): string {
  const { Health, Shield } = simulatedValues(document) as Enemy;
  return `${formatNumber(Health)}${Shield > 0 ? `+${formatNumber(Shield)}` : ''} hp`;
}

const toughnessOf = ({ document }: AssetEntry): number => lethalDamage(simulatedValues(document) as Enemy, 1);

/** The weakest first. One with an error has values that are not its own, and is left out. */
export const enemiesIn = (state: EditorState): AssetEntry[] =>
  rowsIn(state, enemyKind.id, assetsForSlot)
    .filter(({ document }) => !document.findings.some(isError))
    .sort((a, b) => toughnessOf(a) - toughnessOf(b));

const meshesOfRows = memoize((rows: readonly AssetEntry[]) => meshPathsOf(rows.map(({ document }) => document)));

/** Undefined where the scenario on stage has no place for these assets. */
export function rosterRunIn(
  state: EditorState,
  assets: readonly AssetEntry[],
  enemies: readonly AssetEntry[],
): RosterRun | undefined {
  const [preview, project, [first]] = [previewOf(state), projectIn(state), assets];
  const slot = preview && first && slotFor(preview.scenario.document, first.document);
  if (!preview || !slot) return undefined;
  const { scenario } = preview;
  const others: Tried = Object.fromEntries(Object.entries(preview.trying).filter(([name]) => name !== slot));
  const shared = stageOf(project, scenario, others);
  const meshPaths = [
    ...new Set([...meshPathsOf(entriesOn(shared).map(({ document }) => document)), ...meshesOfRows(assets)]),
  ];
  const against = scenario.document.type.combat && slotKindOf(first.document) !== enemyKind.id ? enemies : [];
  return {
    scenario,
    project,
    enemies: against,
    meshPaths,
    stageOf: (asset) => stageOf(project, scenario, { ...others, [slot]: asset }),
    keyOf: rowKeys(shared, slot, against, meshPaths.length > 0 ? state.meshes : undefined),
  };
}

export interface RowResult {
  /** For each enemy, or why the row cannot be run. Undefined until it has been run once. */
  readonly outcome: Result<readonly Matchup[]> | undefined;
  /** It is of the asset as it was, and a new one is on its way. */
  readonly isStale: boolean;
}

/** The workers get this many rows at a time, so that what is scrolled to can go first. */
const BATCH = 12;
/** The rows out of view go in this many batches at most, since each one that comes in costs a walk over all rows. */
const MOST_BATCHES = 20;
/** Results that no row wants just now are kept up to this many. */
const SPARES = 500;

interface RowTask extends Task {
  readonly key: string;
  readonly row: string;
}

const cache = perProject(() => ({
  byKey: new Map<string, Result<readonly Matchup[]>>(),
  /** The latest of each row, to show as stale. */
  byRow: new Map<string, Result<readonly Matchup[]>>(),
  wanted: null as { readonly run: RosterRun; readonly assets: readonly AssetEntry[] } | null,
}));

/** It counts the batches that have come in. */
export const useRosterResults = projectStore(() => ({ batches: 0 }));

const rowOf = ({ scenario, enemies }: RosterRun, { id }: AssetEntry): string =>
  [id, scenario.id, ...enemies.map((enemy) => enemy.id)].join();

export function resultOf(run: RosterRun, asset: AssetEntry): RowResult {
  const { byKey, byRow } = cache();
  const current = byKey.get(run.keyOf(asset));
  if (current) byRow.set(rowOf(run, asset), current);
  return { outcome: current ?? byRow.get(rowOf(run, asset)), isStale: !current };
}

function keep(results: readonly (readonly [Pick<RowTask, 'key' | 'row'>, Result<readonly Matchup[]>])[]): void {
  const { byKey, byRow, wanted } = cache();
  for (const [{ key, row }, outcome] of results) {
    byKey.set(key, outcome);
    byRow.set(row, outcome);
  }
  if (wanted && byKey.size > wanted.assets.length + 2 * SPARES) {
    const needed = new Set(wanted.assets.map(wanted.run.keyOf));
    for (const key of [...byKey.keys()].slice(0, -SPARES)) if (!needed.has(key)) byKey.delete(key);
  }
  useRosterResults.setState(({ batches }) => ({ batches: batches + 1 }));
}

/** A row that cannot be run needs no worker, and is kept at once. */
function nextBatch(): RowTask[] {
  const { wanted, byKey } = cache();
  const tasks: RowTask[] = [];
  const faults: Parameters<typeof keep>[0][number][] = [];
  if (wanted?.run.meshPaths.every((path) => wanted.run.project.meshes?.has(path))) {
    const { run, assets } = wanted;
    const part = run.enemies.length > 0 ? run.enemies.map(({ document }) => simulatedValues(document)) : [null];
    const isInView = assets.slice(0, 2 * BATCH).some((asset) => !byKey.has(run.keyOf(asset)));
    const size = isInView ? BATCH : Math.max(BATCH, assets.length / MOST_BATCHES);
    for (const asset of assets) {
      if (tasks.length >= size) break;
      const key = run.keyOf(asset);
      if (byKey.has(key)) continue;
      const { stage, fault } = jobOf(run.project, run.stageOf(asset));
      const row = { key, row: rowOf(run, asset) };
      if (fault === undefined) tasks.push({ ...row, ...taskOf(matchups, stage, part) });
      else faults.push([row, fail(fault)]);
    }
  }
  if (faults.length > 0) keep(faults);
  return tasks;
}

const runNext = inBatches<RowTask, readonly Matchup[]>(nextBatch, keep);

/** Has the workers run these rows, in this order, and gives up on whatever was wanted before. */
export function wantRows(run: RosterRun | undefined, assets: readonly AssetEntry[]): void {
  cache().wanted = run ? { run, assets } : null;
  runNext();
  wantMeshes('roster', run?.meshPaths ?? []);
}

/** Selects rows, the first of them on stage. The scenario stays, since every row's figures are about it. */
export function selectRows([lead, ...others]: readonly FileId[]): void {
  if (lead === undefined) return;
  const state = useEditor.getState();
  if (lead !== state.selectedId) select(lead, previewOf(state)?.scenario.id ?? null);
  if (!sameData(others, useEditor.getState().alsoSelected)) useEditor.setState({ alsoSelected: others });
}

/** Adds a row to the selection, or takes it out. */
export function toggleRow(id: FileId): void {
  const selection = selectionIn(useEditor.getState());
  selectRows(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id]);
}
