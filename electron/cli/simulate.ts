import { problemsOf } from '#core/document/problems';
import { findEntry, hasRole, projectOf } from '#core/document/project';
import { entriesOn, fileUnder, stageOf, stageProblems } from '#core/document/stage';
import { isError } from '#core/fields/finding';
import { withUnit } from '#core/fields/units';
import { roundTo } from '#core/math/scalar';
import { openWorkspace, withMeshes } from './open-workspace';
import { diagnose, type Report, refusal } from './report';

export async function simulate(folder: string, name: string): Promise<Report> {
  const documents = projectOf(await openWorkspace(folder));
  const found = findEntry(documents, name, 'scenario');
  if (!found.ok) return { diagnostics: [refusal(found.error, { document: name })] };
  const scenario = found.value;
  if (!hasRole('scenario')(scenario)) return { diagnostics: diagnose(problemsOf(documents, scenario)) };

  const project = await withMeshes(folder, documents, entriesOn(stageOf(documents, scenario)));
  const stage = stageOf(project, scenario);
  const problems = [...entriesOn(stage).flatMap((entry) => problemsOf(project, entry)), ...stageProblems(stage)];
  if (problems.some(isError)) return { diagnostics: diagnose(problems) };

  const { type } = scenario.document;
  await type.prepare?.();
  const simulation = type.simulate(stage.input);
  const { metrics, trace } = simulation;
  const width = Math.max(...Object.keys(type.metrics).map((metric) => metric.length));
  const lines = Object.entries(type.metrics).map(([metric, { unit }]) => {
    const value = metrics[metric] ?? null;
    return `${metric.padEnd(width)}  ${value === null ? 'none' : withUnit(roundTo(value, 0.01), unit)}`;
  });
  return {
    lines,
    data: { metrics, ...trace },
    diagnostics: diagnose([...problems, ...fileUnder(stage, simulation.findings)]),
  };
}
