import { changedOutcome, changedValues } from '#core/analysis/differences';
import { measureOf } from '#core/analysis/measure';
import type { Diagnostic } from '#core/document/diagnostics';
import { hasRole, projectOf } from '#core/document/project';
import { distinct, runWithinLimits } from '#core/document/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { prepareStages } from './open-stages';
import { openWorkspace } from './open-workspace';
import { diagnose, type Report } from './report';

async function open(folder: string) {
  const project = projectOf(await openWorkspace(folder));
  const prepared = await prepareStages(folder, project, project.entries.filter(hasRole('scenario')));
  return { project, stages: new Map(prepared.map((one) => [one.stage.scenario.document.name, one])) };
}

export async function diff(beforeFolder: string, afterFolder: string): Promise<Report> {
  const [before, after] = [await open(beforeFolder), await open(afterFolder)];
  const names = new Set([before, after].flatMap(({ project }) => [...project.byName.keys()]));
  const values = [...names].flatMap((document) => {
    const [was, now] = [before, after].map(({ project }) => project.byName.get(document)?.[0]?.document);
    return changedValues(was, now).map((difference) => ({ document, ...difference }));
  });

  const faults: Diagnostic[] = [];
  const scenarios = [...after.stages].flatMap(([name, now]) => {
    const was = before.stages.get(name);
    const scenario = now.stage.scenario.document;
    if (was?.stage.scenario.document.type !== scenario.type) return [];
    const errors = [...was.problems, ...now.problems].filter(isError);
    faults.push(...errors);
    if (errors.length > 0) return [];
    const later = runWithinLimits(now.stage, measureOf);
    const earlier = later.ok ? runWithinLimits(was.stage, measureOf) : later;
    if (!earlier.ok) faults.push(...earlier.diagnostics);
    if (!earlier.ok || !later.ok) return [];
    const change = changedOutcome(earlier.value.metrics, { scenario, metrics: later.value.metrics });
    return change.metrics.length + change.targets.length > 0 ? { name, ...change } : [];
  });

  const lines = [
    ...values.map(({ document, key, says }) => `${document}${key ? ':' : ''} ${says}`),
    ...scenarios.map(
      ({ name, metrics, targets }) => `${name}: ${[...metrics, ...targets].map(({ says }) => says).join('; ')}`,
    ),
  ];
  return {
    lines: lines.length > 0 ? lines : ['Nothing differs.'],
    data: { values, scenarios },
    diagnostics: diagnose(distinct(faults)),
  };
}
