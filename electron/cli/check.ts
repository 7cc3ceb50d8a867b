import { resolve } from 'node:path';
import { measureOf } from '#core/analysis/measure';
import { describeTarget, describeVerdict, judge } from '#core/analysis/targets';
import { type Diagnostic, diagnosticsOf, type PrintedDiagnostic } from '#core/document/diagnostics';
import { hasRole, projectOf } from '#core/document/project';
import { distinct, runWithinLimits } from '#core/document/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { type Metric, metricsOf } from '#core/kinds/kind';
import { isJsonName } from '../host/read-files';
import { writeFiles } from '../host/write-files';
import { type TestCase, toJunit } from './junit';
import { prepareStages } from './open-stages';
import { openWorkspace } from './open-workspace';
import { diagnose, type Report, refusal, UsageError } from './report';

export async function check(folder: string, junit?: string): Promise<Report> {
  if (junit !== undefined && isJsonName(junit)) throw new UsageError('--junit writes XML, and never over a JSON file.');
  const project = projectOf(await openWorkspace(folder));
  const scenarios = project.entries
    .filter(hasRole('scenario'))
    .filter(({ document }) => document.json.expect !== undefined);
  const prepared = await prepareStages(folder, project, scenarios);
  // A file that cannot be read may be a scenario whose targets would then go unchecked.
  const unreadable = project.entries.filter(hasRole('broken')).flatMap((entry) => diagnosticsOf(project, entry));

  const cases: TestCase[] = unreadable.map(({ entry, message }) => ({
    suite: entry.document.name,
    name: 'can be read',
    error: message,
  }));
  const misses: PrintedDiagnostic[] = [];
  const stopped: Diagnostic[] = [];
  const targets = prepared.flatMap(({ stage, problems }) => {
    const { name, type, file, targets: wanted } = stage.scenario.document;
    const run = problems.some(isError) ? undefined : runWithinLimits(stage, measureOf);
    if (!run?.ok) {
      stopped.push(...(run?.diagnostics ?? []));
      const fault = (run?.diagnostics ?? problems).find(isError);
      cases.push({ suite: name, name: 'can be run', error: `${fault?.entry.document.file.path}: ${fault?.message}` });
      return [];
    }
    const { metrics } = run.value;
    return wanted.map(({ index, ...target }) => {
      const metric = metricsOf(type, stage.input.setup)[target.metric] as Metric;
      const verdict = judge(target, metric, metrics);
      const [wants, got] = [describeTarget(target, metric), describeVerdict(verdict, metric)];
      cases.push({ suite: name, name: wants, detail: got, ...(!verdict.met && { failure: got }) });
      if (!verdict.met)
        misses.push(
          refusal(`${name} misses its target for ${target.metric}. ${wants}: ${got}.`, {
            document: name,
            file: file.path,
            field: `expect[${index}]`,
          }),
        );
      return { scenario: name, ...verdict };
    });
  });
  if (junit !== undefined) await writeFiles([{ location: resolve(junit), bytes: Buffer.from(toJunit(cases)) }]);

  const diagnostics = [
    ...diagnose(distinct([...unreadable, ...prepared.flatMap(({ problems }) => problems), ...stopped])),
    ...misses,
  ];
  return {
    lines: [
      ...cases.map(
        ({ suite, name, detail, failure, error }) =>
          `${(failure ?? error) ? 'FAIL' : 'pass'}  ${suite}: ${name}${detail ? ` (${detail})` : ''}`,
      ),
      `${countOf(targets.length, 'target')} in ${countOf(scenarios.length, 'scenario')}, ${misses.length} missed`,
    ],
    data: { passed: !diagnostics.some(isError), targets },
    diagnostics,
  };
}
