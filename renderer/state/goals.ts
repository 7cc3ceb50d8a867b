import { sameData } from '#core/base/json';
import type { Target } from '#core/document/document';
import type { Change } from '#core/document/edit/fields';
import { moveTarget } from '#core/document/edit/targets';
import type { Stage } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { projectStore } from '../ui/project-scope';
import { applyEdit } from './edits';
import type { FieldChoice } from './field-choice';
import { metricNamesOn } from './lists';

/** What is asked of the solver in one scenario. It is in no file, and its metrics go by their lasting names. */
export interface SolverRequest {
  /** Each takes the place of the scenario's own target for that metric. */
  readonly goals: readonly Target[];
  /** The targets that were ticked or unticked, by their scenario's id and their metric. */
  readonly ticked: Readonly<Record<string, boolean>>;
  readonly varied: readonly FieldChoice[];
  /** The last solution that was kept, and the copies that hold it. */
  readonly kept?: {
    readonly changes: readonly Change[];
    readonly files: readonly (readonly [FileId, string | undefined])[];
  };
}

/** The key in `ticked` of a target of the run on stage, or of another scenario. */
export const tickKey = (owner: 'staged' | FileId, lastingMetric: string): string => `${owner} ${lastingMetric}`;

export function readTickKey(key: string): [owner: 'staged' | FileId, lastingMetric: string] {
  const [owner = '', ...metric] = key.split(' ');
  return [owner === 'staged' ? owner : Number(owner), metric.join(' ')];
}

const NO_REQUEST: SolverRequest = { goals: [], ticked: {}, varied: [] };

export const useRequests = projectStore<Readonly<Record<FileId, SolverRequest>>>(() => ({}));

type StagedScenario = Pick<Stage, 'scenario'>;

export const requestFor = ({ scenario }: StagedScenario): SolverRequest =>
  useRequests.getState()[scenario.id] ?? NO_REQUEST;

export const useSolverRequest = ({ scenario }: StagedScenario): SolverRequest =>
  useRequests((all) => all[scenario.id] ?? NO_REQUEST);

export function changeRequest(stage: StagedScenario, change: (request: SolverRequest) => Partial<SolverRequest>): void {
  const request = requestFor(stage);
  useRequests.setState({ [stage.scenario.id]: { ...request, ...change(request) } });
}

/** The goals by the names that their metrics have now. That of a removed dummy waits for an undo. */
export function goalsOn(stage: StagedScenario, { goals }: SolverRequest): Target[] {
  const { current } = metricNamesOn(stage);
  return goals.flatMap((goal) => {
    const metric = current(goal.metric);
    return metric === undefined ? [] : { ...goal, metric };
  });
}

/** A new goal brings the fields that usually serve it. */
export function setGoal(stage: StagedScenario, wanted: Target, serving: readonly FieldChoice[] = []): void {
  const goal = { ...wanted, metric: metricNamesOn(stage).lasting(wanted.metric) };
  changeRequest(stage, ({ goals, varied }) => {
    const index = goals.findIndex(({ metric }) => metric === goal.metric);
    if (index >= 0) return { goals: goals.with(index, goal) };
    return {
      goals: [...goals, goal],
      varied: [...varied, ...serving.filter((choice) => !varied.some((other) => sameData(other, choice)))],
    };
  });
}

export function dropGoal(stage: StagedScenario, name: string): void {
  const lasting = metricNamesOn(stage).lasting(name);
  changeRequest(stage, ({ goals }) => ({ goals: goals.filter(({ metric }) => metric !== lasting) }));
}

/** The scenario's own target takes the goal's bounds, and so the goal is no longer needed. */
export function moveTargetTo(stage: StagedScenario, goal: Target): void {
  applyEdit('Move Target', (workspace) => moveTarget(workspace, stage.scenario.id, goal));
  dropGoal(stage, goal.metric);
}
