import { changedSince } from '../../document/baseline';
import type { Document } from '../../document/document';
import { NO_MESHES } from '../../document/meshes';
import { entryOf, hasRole, type Project, projectWith } from '../../document/project';
import { type Stage, stageOf } from '../../document/stage';
import { runDiagnostics } from '../../document/stage-diagnostics';
import type { Workspace } from '../../document/workspace';
import { isError } from '../../fields/finding';
import { sameData } from '../../json';
import { LimitError, withinLimits } from '../../kinds/budget';
import { ASSET_KINDS } from '../../kinds/catalog';
import { type Metrics, metricsOf, type SimulationInput, type Study } from '../../kinds/kind';
import type { Vector } from '../../math/vector';
import { fail, type Result, succeed } from '../../result';
import { documentRows, figureRows, type ReviewRow, urgencyOf } from '../review';
import { describeTarget, describeVerdict, judge } from '../targets';

// What a report says, apart from how it looks. The runs are the caller's to make, so that the editor can use its workers.

/** One side of a comparison. The two sides give a document the same id. */
export interface Version {
  readonly workspace: Workspace;
  readonly meshes?: Project['meshes'];
}

/** A run, small enough to print. */
export interface Outline {
  readonly metrics: Metrics;
  readonly paths: readonly (readonly Vector[])[];
}

const MOST_PATHS = 16;
const MOST_POINTS = 150;

const thinned = <Item>(items: readonly Item[], most: number): Item[] =>
  items.filter((_, index) => index % Math.ceil(items.length / most) === 0 || index === items.length - 1);

export const outlining: Study<SimulationInput, null, Result<Outline>> = {
  id: 'outline',
  run(input, _part, type) {
    const run = withinLimits(() => type.simulate(input));
    if (run instanceof LimitError) return fail(run.message);
    const paths = thinned(type.paths?.(run.trace) ?? [], MOST_PATHS);
    return succeed({
      metrics: run.metrics,
      paths: paths.map((path) => thinned(path, MOST_POINTS).map(({ position }) => position)),
    });
  },
};

/** A scenario that is new, or whose run or targets differ. */
export interface StagePair {
  readonly before: Result<Stage> | undefined;
  readonly after: Result<Stage>;
  readonly name: string;
}

function soundStage(project: Project, stage: Stage): Result<Stage> {
  const fault = runDiagnostics(project, stage).find(isError);
  return fault ? fail(`${fault.entry.document.name}: ${fault.message}`) : succeed(stage);
}

export function stagesToCompare(before: Version, after: Version): StagePair[] {
  const [earlier, later] = [before, after].map(({ workspace, meshes = NO_MESHES }) =>
    projectWith(workspace)(meshes),
  ) as [Project, Project];
  return later.entries.filter(hasRole('scenario')).flatMap((scenario) => {
    const former = entryOf(before.workspace, scenario.id);
    const isAlike = hasRole('scenario')(former) && former.document.type === scenario.document.type;
    const [was, now] = [isAlike ? stageOf(earlier, former) : undefined, stageOf(later, scenario)];
    const pair = {
      name: scenario.document.name,
      before: was && soundStage(earlier, was),
      after: soundStage(later, now),
    };
    const isSame =
      was &&
      pair.before?.ok === pair.after.ok &&
      sameData(was.input, now.input) &&
      sameData(was.scenario.document.targets, scenario.document.targets);
    return isSame ? [] : pair;
  });
}

export interface DocumentChange {
  readonly name: string;
  readonly before: Document | undefined;
  readonly after: Document | undefined;
  readonly remark?: string;
  readonly rows: readonly ReviewRow[];
}

export interface ScenarioChange {
  readonly name: string;
  /** Why it has no figures to compare. */
  readonly remark?: string;
  readonly rows: readonly ReviewRow[];
  readonly paths?: readonly [before: Outline['paths'], after: Outline['paths']];
}

/** A target whose verdict is not what it was. One that is new is listed only if it fails. */
export interface Turn {
  readonly scenario: string;
  readonly met: boolean;
  readonly target: string;
  readonly before: string;
  readonly after: string;
}

export interface ReportContents {
  readonly documents: readonly DocumentChange[];
  readonly scenarios: readonly ScenarioChange[];
  readonly turns: readonly Turn[];
}

function turnsIn({ name, before, after }: StagePair, was: Metrics | undefined, now: Metrics): Turn[] {
  if (!after.ok) return [];
  const { type, values, targets } = after.value.scenario.document;
  const former = before?.ok ? before.value.scenario.document.targets : [];
  return targets.flatMap(({ index: _index, ...target }) => {
    const metric = metricsOf(type, values)[target.metric];
    // The metric of a dummy or a zone that is new had no verdict.
    const then = was && target.metric in was ? judge(target, metric, was) : undefined;
    const verdict = judge(target, metric, now);
    const isNew = !former.some(({ index: _at, ...other }) => sameData(other, target));
    const hasTurned = then !== undefined && then.met !== verdict.met;
    if (!metric || !(hasTurned || (isNew && !verdict.met))) return [];
    return {
      scenario: name,
      met: verdict.met,
      target: describeTarget(target, metric),
      before: then ? describeVerdict(then, metric) : 'Not run',
      after: describeVerdict(verdict, metric),
    };
  });
}

/** Assets go by kind, and scenarios and levels after them. */
function kindRank({ before, after }: DocumentChange): number {
  const document = after ?? before;
  return document?.role === 'asset' ? ASSET_KINDS.indexOf(document.kind) : ASSET_KINDS.length;
}

export function contentsOf(
  before: Version,
  after: Version,
  pairs: readonly StagePair[],
  outlineOf: (stage: Stage) => Result<Outline>,
): ReportContents {
  const documents = changedSince(before.workspace, after.workspace).flatMap((id) => {
    const [was, now] = [before, after].map(({ workspace }) => entryOf(workspace, id)?.document);
    const change = documentRows(was, now);
    return change.remark || change.rows.length > 0
      ? { ...change, name: (now ?? was)?.name ?? '', before: was, after: now }
      : [];
  });

  const turns: Turn[] = [];
  const scenarios = pairs.flatMap((pair): ScenarioChange | [] => {
    const { name } = pair;
    const [was, now] = [
      pair.before?.ok ? outlineOf(pair.before.value) : pair.before,
      pair.after.ok ? outlineOf(pair.after.value) : pair.after,
    ];
    if (!now.ok) return { name, remark: `It cannot be run. ${now.error}`, rows: [] };
    turns.push(...turnsIn(pair, was?.ok ? was.value.metrics : undefined, now.value.metrics));
    if (!was?.ok || !pair.after.ok) return was ? { name, remark: 'It could not be run before.', rows: [] } : [];
    const rows = figureRows(pair.after.value.scenario.document, was.value.metrics, now.value.metrics);
    // Only what flies is worth drawing. A held object goes where it is dragged.
    const hasMoved = pair.after.value.scenario.document.type.aim && !sameData(was.value.paths, now.value.paths);
    return rows.length > 0 ? { name, rows, ...(hasMoved && { paths: [was.value.paths, now.value.paths] }) } : [];
  });
  return {
    documents: documents.sort((a, b) => kindRank(a) - kindRank(b)),
    scenarios: scenarios.sort((a, b) => urgencyOf(b.rows[0]) - urgencyOf(a.rows[0])),
    turns: turns.sort((a, b) => Number(a.met) - Number(b.met)),
  };
}
