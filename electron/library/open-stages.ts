import { findVariable, locationsOf, type Variable } from '#core/analysis/variables';
import type { ScenarioDocument } from '#core/document/document';
import { type Entry, findEntry, hasRole, type Project, projectOf } from '#core/document/project';
import { type Diagnostic as DocumentDiagnostic, diagnosticsOf } from '#core/document/read/diagnostics';
import { entriesBehind, entriesOn, type Stage, stageOf } from '#core/document/stage/stage';
import { distinct, runDiagnostics } from '#core/document/stage/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { listSome } from '#core/fields/format';
import { ArcbenchError } from './error';
import { diagnose, refusal, UsageError } from './failure';
import { type Snapshot, withMeshes } from './open-project';
import { withTriedValues } from './tried-values';
import type { Diagnostic, TriedValues } from './types';

export interface Prepared {
  readonly stage: Stage;
  /** Of the documents that it uses. With an error among them, it must not be run. */
  readonly problems: readonly DocumentDiagnostic[];
}

/** Loads all that these scenarios need in order to run. */
export async function prepareStages(
  snapshot: Snapshot,
  documents: Project,
  scenarios: readonly Entry<ScenarioDocument>[],
): Promise<Prepared[]> {
  const project = await withMeshes(
    snapshot,
    documents,
    scenarios.flatMap((scenario) => entriesOn(stageOf(documents, scenario))),
  );
  for (const { document } of scenarios) await document.type.prepare?.();
  return scenarios.map((scenario) => {
    const stage = stageOf(project, scenario);
    return { stage, problems: runDiagnostics(project, stage) };
  });
}

/** Scenarios that are ready to run. */
export interface Staged {
  readonly project: Project;
  readonly stages: readonly Stage[];
  /** The first of them. */
  readonly stage: Stage;
  readonly warnings: readonly Diagnostic[];
}

/** It rejects if a name is not a scenario's, or if the documents, with the tried values in them, hold an error. */
export async function openStages(
  snapshot: Snapshot,
  names: readonly string[],
  tried: TriedValues = {},
): Promise<Staged> {
  const { workspace, trials } = withTriedValues(snapshot.workspace, tried);
  const project = projectOf(workspace);
  const failure = (faults: readonly Diagnostic[]) => new ArcbenchError([...faults, ...snapshot.notices]);
  const scenarios = [...new Set(names)].map((name) => {
    const found = findEntry(project, name, 'scenario');
    if (!found.ok) throw failure([refusal(found.error, { document: name })]);
    if (!hasRole('scenario')(found.value)) throw failure(diagnose(diagnosticsOf(project, found.value)));
    return found.value;
  });

  const prepared = await prepareStages(snapshot, project, scenarios);
  const stages = prepared.map(({ stage }) => stage);
  const used = new Set(stages.flatMap(entriesBehind).map(({ id }) => id));
  const diagnostics = [
    ...trials
      .filter(({ id }) => !used.has(id))
      .map(({ where }) =>
        refusal(`${listSome(names)} does not use ${where.document}, so this value would change nothing.`, where),
      ),
    ...diagnose(distinct(prepared.flatMap(({ problems }) => problems))),
  ];
  if (diagnostics.some(isError)) throw failure(diagnostics);
  return { project, stages, stage: stages[0] as Stage, warnings: [...diagnostics, ...snapshot.notices] };
}

/** The fields that `vary` names. */
export const variablesNamed = ({ project, stages }: Staged, names: readonly string[]): Variable[] =>
  [...new Set(names)].map((name) => {
    const found = findVariable(project, name);
    if (!found.ok) throw new UsageError(found.error);
    if (stages.every((stage) => locationsOf(stage, found.value).length === 0))
      throw new UsageError(`${name} cannot be varied, as no scenario given takes that value from that document.`);
    return found.value;
  });
