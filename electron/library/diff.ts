import { changedOutcome, changedValues } from '#core/analysis/differences';
import { measureOf } from '#core/analysis/measure';
import type { Diagnostic } from '#core/document/diagnostics';
import { hasRole, projectOf } from '#core/document/project';
import { distinct, runWithinLimits } from '#core/document/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { diagnose } from './failure';
import type { Snapshot } from './open-project';
import { prepareStages } from './open-stages';
import type { OnProgress } from './types';

async function prepare(snapshot: Snapshot) {
  const project = projectOf(snapshot.workspace);
  const prepared = await prepareStages(snapshot, project, project.entries.filter(hasRole('scenario')));
  return { project, stages: new Map(prepared.map((one) => [one.stage.scenario.document.name, one])) };
}

export async function runDiff(earlier: Snapshot, later: Snapshot, onProgress?: OnProgress) {
  const [before, after] = [await prepare(earlier), await prepare(later)];
  const names = new Set([before, after].flatMap(({ project }) => project.entries.map(({ document }) => document.name)));
  const values = [...names].flatMap((document) => {
    const [was, now] = [before, after].map(({ project }) => project.byName.get(document)?.[0]?.document);
    return changedValues(was, now).map((difference) => ({ document, ...difference }));
  });

  const faults: Diagnostic[] = [];
  const scenarios = [...after.stages].flatMap(([name, now], done) => {
    onProgress?.(done, after.stages.size);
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

  const diagnostics = [...diagnose(distinct(faults)), ...earlier.notices, ...later.notices];
  return { result: { values, scenarios, diagnostics } };
}

export type Compared = Awaited<ReturnType<typeof runDiff>>;
