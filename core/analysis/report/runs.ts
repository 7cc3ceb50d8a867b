import { sameData } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import type { ScenarioDocument } from '../../document/document';
import { entryOf, hasRole, type Project, projectWith } from '../../document/project';
import type { Diagnostic } from '../../document/read/diagnostics';
import { hasTargets } from '../../document/read/read-targets';
import { type Stage, stageOf } from '../../document/stage/stage';
import { runDiagnostics } from '../../document/stage/stage-diagnostics';
import type { Workspace } from '../../document/workspace';
import { isError } from '../../fields/finding';
import { LimitError, withinLimits } from '../../kinds/budget';
import type { Matchup } from '../../kinds/capabilities';
import type { Metrics, SimulationInput, Study } from '../../kinds/kind';
import type { Vector } from '../../math/vector';
import { measureOf, traceOf } from '../measure';
import { type PairItems, pairingOf } from '../pairing';
import { planRankings } from './rankings';

// The runs that a report needs. They are the caller's to make, so that the editor can use its workers.

/** One side of a comparison. The two sides give a document the same id. */
export interface ProjectVersion {
  readonly workspace: Workspace;
  readonly meshes: Project['meshes'];
}

/** The meshes of a baseline that kept only its documents. A run that needs one that has changed since has no figures. */
export const withoutChanged = (
  meshes: ProjectVersion['meshes'],
  changed: readonly string[],
): ProjectVersion['meshes'] =>
  new Map([
    ...meshes,
    ...changed.map((path) => [path, fail(`The earlier version of ${path} is not at hand.`)] as const),
  ]);

/** A run, small enough to print. */
export interface RunOutline extends Pick<Matchup, 'byRange'> {
  readonly metrics: Metrics;
  readonly paths: readonly (readonly Vector[])[];
}

const MOST_PATHS = 16;
const MOST_POINTS = 150;

const thinned = <Item>(items: readonly Item[], most: number): Item[] =>
  items.filter((_, index) => index % Math.ceil(items.length / most) === 0 || index === items.length - 1);

/** Its figures are those that `check` judges. Its part says whether it is drawn. */
export const outlining: Study<SimulationInput, boolean, Result<RunOutline>> = {
  id: 'outline',
  run(input, isDrawn, type) {
    const { combat } = type;
    const measured = withinLimits(
      (): Omit<RunOutline, 'paths'> =>
        (combat?.ranges?.length && combat.against(input, [null])[0]) || measureOf(type, input),
    );
    if (measured instanceof LimitError) return fail(measured.message);
    const paths = isDrawn ? withinLimits(() => type.paths?.(traceOf(type, input)) ?? []) : [];
    return succeed({
      metrics: measured.metrics,
      ...(measured.byRange && { byRange: measured.byRange }),
      paths: thinned(paths instanceof LimitError ? [] : paths, MOST_PATHS).map((path) =>
        thinned(path, MOST_POINTS).map(({ position }) => position),
      ),
    });
  },
};

export interface Run {
  readonly stage: Stage;
  readonly isDrawn: boolean;
}

export interface ComparedRun {
  readonly scenario: ScenarioDocument;
  /** Or why it cannot be run. Two sides that would run alike share one. */
  readonly run: Result<Run>;
  readonly errors: readonly Diagnostic[];
}

/** A scenario on either side or both. */
export interface ScenarioPair {
  readonly before: ComparedRun | undefined;
  readonly after: ComparedRun | undefined;
  /** Before, its file could not be read. */
  readonly wasUnreadable: boolean;
}

function sideOf(project: Project, stage: Stage, isDrawn: boolean): ComparedRun {
  const errors = runDiagnostics(project, stage).filter(isError);
  const [fault] = errors;
  const whose = fault?.entry.id === stage.scenario.id ? '' : `${fault?.entry.document.name}: `;
  return {
    scenario: stage.scenario.document,
    run: fault ? fail(whose + fault.message) : succeed({ stage, isDrawn }),
    errors,
  };
}

/** Every scenario that has targets on either side, cannot be run, or runs otherwise than it did. */
function scenariosToCompare(before: ProjectVersion, after: ProjectVersion): ScenarioPair[] {
  const [earlier, later] = [before, after].map(({ workspace, meshes }) => projectWith(workspace)(meshes)) as [
    Project,
    Project,
  ];
  const ids = new Set(
    [later, earlier].flatMap(({ entries }) => entries.filter(hasRole('scenario')).map(({ id }) => id)),
  );
  return [...ids].flatMap((id): ScenarioPair | [] => {
    const [former, present] = [entryOf(before.workspace, id), entryOf(after.workspace, id)];
    // A file that cannot be read is told of as that. Its targets have not been removed.
    if (hasRole('broken')(present)) return [];
    const was = hasRole('scenario')(former) ? stageOf(earlier, former) : undefined;
    const now = hasRole('scenario')(present) ? stageOf(later, present) : undefined;
    const isComparable = was && now && was.scenario.document.type === now.scenario.document.type;
    const isSame = isComparable && sameData(was.input, now.input);
    // Only what flies is worth drawing. A held object goes where it is dragged.
    const isDrawn = Boolean(isComparable && !isSame && now.scenario.document.type.aim);
    const [then, side] = [was && sideOf(earlier, was, isDrawn), now && sideOf(later, now, isDrawn)];
    const isJudged = [then, side].some((one) => one && hasTargets(one.scenario));
    if (!isJudged && (!side || (isSame && side.run.ok && then?.run.ok))) return [];
    return {
      before: isSame && then?.run.ok && side?.run.ok ? { ...then, run: side.run } : then,
      after: side,
      wasUnreadable: hasRole('broken')(former),
    };
  });
}

/** `changedMeshes` are the paths of those whose files hold something else now. */
export function comparisonOf(
  before: ProjectVersion,
  after: ProjectVersion,
  changedMeshes: readonly string[],
  pairItems?: PairItems,
) {
  const pairs = scenariosToCompare(before, after);
  const sides = pairs.flatMap((pair) => [pair.before, pair.after]);
  const sideOfProject = ({ workspace, meshes }: ProjectVersion) => ({
    workspace,
    project: projectWith(workspace)(meshes),
  });
  const rankings = planRankings(sideOfProject(before), sideOfProject(after));
  const ranked = rankings.flatMap(({ assets }) =>
    assets.flatMap((asset) => [asset.before ?? [], asset.after ?? []].flat()),
  );
  const runs = [...new Set([...sides.flatMap((side) => (side?.run.ok ? side.run.value : [])), ...ranked])];
  return {
    before,
    after,
    changedMeshes,
    pairs,
    rankings,
    runs,
    pairing: pairingOf(before.workspace, after.workspace, pairItems),
  };
}

export type Comparison = Readonly<ReturnType<typeof comparisonOf>>;
