import { findVariable, locationsOf, type Variable } from '#core/analysis/variables';
import { kindOf, type ScenarioDocument } from '#core/document/document';

import { type Entry, findEntry, hasRole, type Project, projectOf } from '#core/document/project';
import { type Diagnostic as DocumentDiagnostic, diagnosticsOf } from '#core/document/read/diagnostics';
import { entriesBehind, entriesOn, type Stage, stageOf } from '#core/document/stage/stage';
import { distinct, runDiagnostics } from '#core/document/stage/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { listSome, withArticle } from '#core/fields/format';
import { ArcbenchError } from './error';
import { diagnose, orUsageError, refusal, UsageError } from './failure';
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

/** It throws unless the name is that of one document, which can be read. */
export function entryNamed<Role extends 'asset' | 'scenario'>(
  { notices }: Snapshot,
  project: Project,
  name: string,
  role: Role,
  kind?: string,
) {
  const found = findEntry(project, name, kind);
  if (!found.ok) throw new ArcbenchError([refusal(found.error, { document: name }), ...notices]);
  const entry = found.value;
  if (hasRole(role)(entry)) return entry;
  if (entry.document.role === 'broken')
    throw new ArcbenchError([...diagnose(diagnosticsOf(project, entry)), ...notices]);
  throw new UsageError(`“${name}” is ${withArticle(kindOf(entry.document))}, and a scenario runs only assets.`);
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
  const scenarios = [...new Set(names)].map((name) => entryNamed(snapshot, project, name, 'scenario', 'scenario'));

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
  if (diagnostics.some(isError)) throw new ArcbenchError([...diagnostics, ...snapshot.notices]);
  return { project, stages, stage: stages[0] as Stage, warnings: [...diagnostics, ...snapshot.notices] };
}

/** The fields that `vary` names. */
export const variablesNamed = ({ project, stages }: Staged, names: readonly string[]): Variable[] =>
  [...new Set(names)].map((name) => {
    const variable = orUsageError(findVariable(project, name));
    if (stages.every((stage) => locationsOf(stage, variable).length === 0))
      throw new UsageError(
        variable.field.path && variable.field.simulated === false
          ? `${name} cannot be varied, as its class maps nothing in the preview from it.`
          : `${name} cannot be varied, as no scenario given takes that value from that document.`,
      );
    return variable;
  });
