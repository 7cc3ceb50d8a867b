import type { Case, CaseVerdict, SolveProblem } from '#core/analysis/solve';
import { caseKeyOf, caseOf, withLimitsOf } from '#core/analysis/solve';
import { judge } from '#core/analysis/targets';
import type { Variable } from '#core/analysis/variables';
import { sameData } from '#core/base/json';
import type { AssetDocument, Target } from '#core/document/document';
import type { Change } from '#core/document/edit/fields';
import type { Entry, Project } from '#core/document/project';
import { hasRole } from '#core/document/project';
import { keepCopies, keptVariants, sparing } from '#core/document/stage/keep-stage';
import type { Stage } from '#core/document/stage/stage';
import { entriesBehind, entriesOn, metricsOn } from '#core/document/stage/stage';
import type { Workspace } from '#core/document/workspace';
import { nameOf } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import { jobsIn } from '../../state/checks';
import { type Preview, projectIn } from '../../state/derived';
import { newFileId, useEditor } from '../../state/editor';
import { applyChanges, applyEdit } from '../../state/edits';
import { variablesFor } from '../../state/field-choice';
import type { SolverRequest } from '../../state/goals';
import { changeRequest, goalsOn, requestFor, tickKey } from '../../state/goals';
import { metricNamesOn, shareItemIds } from '../../state/lists';
import { outcomeOf, useMeasurements } from '../../state/measurements';
import { pin } from '../../state/pins';
import { announce } from '../../state/view';

/** A target of a file, which the solver may be held to. */
export interface Offer {
  readonly key: string;
  readonly stage: Stage;
  readonly target: Target;
  /** The solver must meet it. */
  readonly isChosen: boolean;
  /** It is another scenario's, and was never ticked or unticked. If it is met now, it must stay so. */
  readonly isHeld: boolean;
  /** The goal that the solver is held to in its place. The target is still judged. */
  readonly overruledBy: Target | undefined;
}

/** All that the Solve tab works from. */
export interface Solving {
  readonly goals: readonly Target[];
  readonly variables: readonly Variable[];
  readonly offers: readonly Offer[];
  /** Undefined until something must hold and something may change. */
  readonly problem: SolveProblem | undefined;
  /** The targets that the solver need not meet. */
  readonly unticked: readonly Case[];
  /** Earlier solutions, which this one leaves as they are. */
  readonly kept: readonly Entry<AssetDocument>[];
  /** The scenarios whose meshes must load before their targets can be held. */
  readonly awaited: readonly string[];
}

export function solvingIn(project: Project, preview: Stage, request: SolverRequest): Solving {
  const goals = goalsOn(preview, request);
  const variables = variablesFor(preview, request.varied);
  const shared = [
    ...entriesOn(preview)
      .filter(hasRole('asset'))
      .map(({ id }) => id),
    ...variables.map(({ place }) => place.id),
  ];
  const kept = keptVariants(project, [preview]);
  const jobs = jobsIn(project)
    .filter(({ stage, fault }) => caseKeyOf(stage) !== caseKeyOf(preview) && !fault)
    .filter(({ stage }) => entriesBehind(stage).some(({ id }) => shared.includes(id)));
  const others = jobs.map(({ stage }) => stage);

  const offers = [preview, ...others].flatMap((stage) =>
    stage.scenario.document.targets.map((target): Offer => {
      const key = tickKey(
        stage === preview ? 'staged' : stage.scenario.id,
        metricNamesOn(stage).lasting(target.metric),
      );
      const overruledBy = stage === preview ? goals.find(({ metric }) => metric === target.metric) : undefined;
      const isChosen = !overruledBy && (request.ticked[key] ?? stage === preview);
      return {
        key,
        stage,
        target,
        overruledBy,
        isChosen,
        isHeld: stage !== preview && request.ticked[key] === undefined,
      };
    }),
  );
  const caseFor = (stage: Stage, wanted: (offer: Offer) => boolean, also: readonly Target[] = []): Case => {
    const targets = offers.filter((offer) => offer.stage === stage && wanted(offer)).map(({ target }) => target);
    return caseOf(stage, [...also, ...targets], variables, kept);
  };
  const cases = [preview, ...others]
    .map((stage) => ({
      ...caseFor(stage, ({ isChosen }) => isChosen, stage === preview ? goals : []),
      held: caseFor(stage, ({ isHeld }) => isHeld).targets,
    }))
    .filter(({ targets, held }, index) => index === 0 || targets.length + held.length > 0);
  const loading = jobs.filter(({ isLoaded }) => !isLoaded).map(({ stage }) => stage);
  const awaited = loading
    .filter((stage) => cases.some(({ key }) => key === caseKeyOf(stage)))
    .map(({ scenario }) => scenario.document.name);
  const isPosed = variables.length > 0 && cases.some(({ targets }) => targets.length > 0);
  return {
    goals,
    variables,
    offers,
    problem: isPosed && awaited.length === 0 ? withLimitsOf(project, { cases, variables }, kept) : undefined,
    unticked: [preview, ...others]
      .filter((stage) => !loading.includes(stage))
      .map((stage) => caseFor(stage, ({ isChosen }) => !isChosen))
      .filter(({ targets }) => targets.length > 0),
    kept,
    awaited: isPosed ? awaited : [],
  };
}

/** Tells whether a target is known to fail with the present values. */
export function useFailsNow(): (offer: Offer) => boolean {
  const jobs = jobsIn(useEditor(projectIn));
  const { known } = useMeasurements();
  return ({ stage, target }) => {
    const job = jobs.find((other) => other.stage === stage);
    const outcome = job && outcomeOf(known, job);
    return outcome !== undefined && !(outcome.ok && judge(target, metricsOn(stage)[target.metric], outcome.value).met);
  };
}

export const applySolution = ({ kept }: Solving, changes: readonly Change[]): void =>
  applyChanges('Apply Solution', sparing(kept, changes));

/** Lets the solver break the targets of every other scenario. */
export const untickOthers = (preview: Stage, { offers }: Solving): void =>
  changeRequest(preview, ({ ticked }) => ({
    ticked: {
      ...ticked,
      ...Object.fromEntries(offers.filter(({ stage }) => stage !== preview).map(({ key }) => [key, false])),
    },
  }));

export const verdictOn = (verdicts: readonly CaseVerdict[], stage: Stage, target: Target): CaseVerdict | undefined =>
  verdicts.find(
    ({ caseKey, metric, min, max }) =>
      caseKey === caseKeyOf(stage) && metric === target.metric && min === target.min && max === target.max,
  );

/** The copies that hold these very changes, if they were kept and are still as they were. */
export function keptAs(workspace: Workspace, { kept }: SolverRequest, changes: readonly Change[]): string[] {
  const isIntact =
    kept && sameData(kept.changes, changes) && kept.files.every(([id, text]) => workspace.get(id)?.text === text);
  return isIntact ? kept.files.map(([id]) => nameOf(workspace.get(id)?.path ?? '')) : [];
}

/** Puts a solution into copies, and pins those. Doing it twice makes no more. */
export function keepSolution(preview: Preview, changes: readonly Change[]): void {
  const before = useEditor.getState().history.committed;
  const request = requestFor(preview);
  if (changes.length === 0 || keptAs(before, request, changes).length > 0) return;

  const { workspace, ids } = keepCopies(before, preview, changes, goalsOn(preview, request), newFileId);
  const otherId = ids.get(preview.scenario.id);
  const copy = workspace.get(otherId ?? -1);
  if (copy) shareItemIds(preview.scenario.document.file, copy);
  applyEdit('Keep as Variant', () => workspace);
  changeRequest(preview, () => ({
    kept: { changes, files: [...ids.values()].map((id) => [id, workspace.get(id)?.text]) },
  }));

  const isPinned = pin(
    preview,
    otherId === undefined ? { type: 'assets', assetIds: [...ids.values()] } : { type: 'scenario', otherId },
  );
  const names = listSome(keptAs(workspace, requestFor(preview), changes));
  announce(isPinned ? `Kept as ${names}, and pinned.` : `Kept as ${names}. There was no room for another pin.`);
}
