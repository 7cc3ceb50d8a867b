import { findVariable, locationsOf, type Variable } from '#core/analysis/variables';
import { type Diagnostic, diagnosticsOf } from '#core/document/diagnostics';
import type { ScenarioDocument } from '#core/document/document';
import { type Entry, findEntry, hasRole, type Project, projectOf } from '#core/document/project';
import { entriesOn, type Stage, stageOf } from '#core/document/stage';
import { distinct, fileUnder, runDiagnostics } from '#core/document/stage-diagnostics';
import type { Workspace } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { LimitError } from '#core/kinds/budget';
import { openWorkspace, withMeshes } from './open-workspace';
import { diagnose, type Report, refusal, UsageError } from './report';

export interface Prepared {
  readonly stage: Stage;
  /** Of the documents that it uses. With an error among them, it must not be run. */
  readonly problems: readonly Diagnostic[];
}

/** Loads all that these scenarios need in order to run. */
export async function prepareStages(
  folder: string,
  documents: Project,
  scenarios: readonly Entry<ScenarioDocument>[],
): Promise<Prepared[]> {
  const project = await withMeshes(
    folder,
    documents,
    scenarios.flatMap((scenario) => entriesOn(stageOf(documents, scenario))),
  );
  for (const { document } of scenarios) await document.type.prepare?.();
  return scenarios.map((scenario) => {
    const stage = stageOf(project, scenario);
    return {
      stage,
      problems: runDiagnostics(project, stage),
    };
  });
}

export interface Opened {
  readonly workspace: Workspace;
  readonly stages: readonly Stage[];
  /** The first of them. */
  readonly stage: Stage;
}

/** Runs a command on the scenarios of these names, unless their documents hold an error. Their warnings join its report. */
export async function onStage(
  folder: string,
  names: string | readonly string[],
  command: (opened: Opened) => Promise<Report>,
): Promise<Report> {
  const workspace = await openWorkspace(folder);
  const documents = projectOf(workspace);
  const scenarios: Entry<ScenarioDocument>[] = [];
  for (const name of new Set([names].flat())) {
    const found = findEntry(documents, name, 'scenario');
    if (!found.ok) return { diagnostics: [refusal(found.error, { document: name })] };
    if (!hasRole('scenario')(found.value)) return { diagnostics: diagnose(diagnosticsOf(documents, found.value)) };
    scenarios.push(found.value);
  }

  const prepared = await prepareStages(folder, documents, scenarios);
  const diagnostics = diagnose(distinct(prepared.flatMap(({ problems }) => problems)));
  if (diagnostics.some(isError)) return { diagnostics };
  const stages = prepared.map(({ stage }) => stage);
  const stage = stages[0] as Stage;
  const report = await command({ workspace, stages, stage }).catch((problem): Report => {
    if (!(problem instanceof LimitError) || stages.length > 1) throw problem;
    return { diagnostics: diagnose(fileUnder(stage, [problem.finding])) };
  });
  return { ...report, diagnostics: [...diagnostics, ...report.diagnostics] };
}

/** The fields that `--vary` names. */
export const variablesNamed = ({ workspace, stages }: Opened, names: readonly string[]): Variable[] =>
  [...new Set(names)].map((name) => {
    const found = findVariable(projectOf(workspace), name);
    if (!found.ok) throw new UsageError(found.error);
    if (stages.every((stage) => locationsOf(stage, found.value).length === 0))
      throw new UsageError(`${name} cannot be varied, as no scenario given uses that document.`);
    return found.value;
  });
