import type { Case, CaseVerdict, SolveProblem } from '#core/analysis/solve';
import { caseKeyOf, caseOf, withLimitsOf } from '#core/analysis/solve';
import type { Variable } from '#core/analysis/variables';
import type { Target } from '#core/document/document';
import type { Change } from '#core/document/edit-fields';
import { keepCopies } from '#core/document/keep-stage';
import type { Project } from '#core/document/project';
import { hasRole } from '#core/document/project';
import type { Stage } from '#core/document/stage';
import { entriesBehind, entriesOn } from '#core/document/stage';
import type { Workspace } from '#core/document/workspace';
import { nameOf } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import { sameData } from '#core/json';
import { jobsIn } from './checks';
import type { Preview } from './derived';
import { newFileId, useEditor } from './editor';
import { applyEdit } from './edits';
import { variablesFor } from './field-choice';
import type { SolverRequest } from './goals';
import { changeRequest, goalsOn, requestFor, tickKey } from './goals';
import { metricNamesOn, shareItemIds } from './lists';
import { pin } from './pins';
import { announce } from './view';

/** A target of a file, which the solver may be held to. */
export interface Offer {
  readonly key: string;
  readonly stage: Stage;
  readonly target: Target;
  readonly isChosen: boolean;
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
  /** The targets that the solver is not held to. */
  readonly unticked: readonly Case[];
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
  const others = jobsIn(project)
    .filter(({ stage, fault, isLoaded }) => caseKeyOf(stage) !== caseKeyOf(preview) && !fault && isLoaded)
    .map(({ stage }) => stage)
    .filter((stage) => entriesBehind(stage).some(({ id }) => shared.includes(id)));

  const offers = [preview, ...others].flatMap((stage) =>
    stage.scenario.document.targets.map((target): Offer => {
      const key = tickKey(
        stage === preview ? 'staged' : stage.scenario.id,
        metricNamesOn(stage).lasting(target.metric),
      );
      const overruledBy = stage === preview ? goals.find(({ metric }) => metric === target.metric) : undefined;
      return { key, stage, target, overruledBy, isChosen: !overruledBy && (request.ticked[key] ?? stage === preview) };
    }),
  );
  const casesOf = (isChosen: boolean, also: readonly Target[]): Case[] =>
    [preview, ...others]
      .map((stage) => {
        const targets = offers
          .filter((offer) => offer.stage === stage && offer.isChosen === isChosen)
          .map(({ target }) => target);
        return caseOf(stage, stage === preview ? [...also, ...targets] : targets, variables);
      })
      .filter(({ key, targets }) => targets.length > 0 || (isChosen && key === caseKeyOf(preview)));

  const cases = casesOf(true, goals);
  const isPosed = variables.length > 0 && cases.some(({ targets }) => targets.length > 0);
  return {
    goals,
    variables,
    offers,
    problem: isPosed ? withLimitsOf(project, { cases, variables }) : undefined,
    unticked: casesOf(false, []),
  };
}

export const verdictOn = (verdicts: readonly CaseVerdict[], stage: Stage, target: Target): CaseVerdict | undefined =>
  verdicts.find(
    ({ caseKey, metric, min, max }) =>
      caseKey === caseKeyOf(stage) && metric === target.metric && min === target.min && max === target.max,
  );

export const changesFor = (variables: readonly Variable[], values: readonly number[]): Change[] =>
  variables.flatMap(({ place, value: before }, index) => {
    const value = values[index] ?? before;
    return value === before ? [] : { ...place, value };
  });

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
