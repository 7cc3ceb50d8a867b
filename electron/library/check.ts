import { measureOf } from '#core/analysis/measure';
import { describeTarget, describeVerdict, judge } from '#core/analysis/targets';
import { hasRole, projectOf } from '#core/document/project';
import { type Diagnostic as DocumentDiagnostic, diagnosticsOf } from '#core/document/read/diagnostics';
import { hasTargets } from '#core/document/read/read-targets';
import { distinct, runWithinLimits } from '#core/document/stage/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { type Metric, metricsOf } from '#core/kinds/kind';
import { diagnose, refusal } from './failure';
import type { Snapshot } from './open-project';
import { prepareStages } from './open-stages';
import { compareWithGame } from './pull';
import type { CheckOptions, Diagnostic } from './types';

export interface TestCase {
  readonly suite: string;
  readonly name: string;
  readonly detail?: string;
  /** It ran and missed. */
  readonly failure?: string;
  /** It could not be run. */
  readonly error?: string;
}

const describeCase = ({ suite, name, detail, failure, error }: TestCase): string =>
  `${(failure ?? error) ? 'FAIL' : 'pass'}  ${suite}: ${name}${detail ? ` (${detail})` : ''}`;

export async function runCheck(snapshot: Snapshot, { onProgress, game }: CheckOptions) {
  const compared = game === undefined ? undefined : await compareWithGame(snapshot, game);
  const project = projectOf(snapshot.workspace);
  const scenarios = project.entries.filter(hasRole('scenario')).filter(({ document }) => hasTargets(document));
  const prepared = await prepareStages(snapshot, project, scenarios);
  // A file that cannot be read may be a scenario whose targets would then go unchecked.
  const unreadable = project.entries.filter(hasRole('broken')).flatMap((entry) => diagnosticsOf(project, entry));

  const cases: TestCase[] = unreadable.map(({ entry, message }) => ({
    suite: entry.document.name,
    name: 'can be read',
    error: message,
  }));
  const misses: Diagnostic[] = [];
  const stopped: DocumentDiagnostic[] = [];
  const targets = prepared.flatMap(({ stage, problems }, done) => {
    onProgress?.(done, prepared.length);
    const { name, type, file, targets: wanted } = stage.scenario.document;
    const run = problems.some(isError) ? undefined : runWithinLimits(stage, measureOf);
    if (!run?.ok) {
      stopped.push(...(run?.error ?? []));
      const fault = (run?.error ?? problems).find(isError);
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
  onProgress?.(prepared.length, prepared.length);

  if (compared) {
    const suite = 'The game';
    for (const { message } of compared.unread) cases.push({ suite, name: 'can be read', error: message });
    const failure = compared.faults.map(({ message }) => message).join('\n');
    const detail = `${countOf(compared.differences.length, 'difference')} in ${compared.counted}`;
    cases.push({ suite, name: 'has the project’s values', detail, ...(failure && { failure }) });
  }

  const diagnostics = [
    ...diagnose(distinct([...unreadable, ...prepared.flatMap(({ problems }) => problems), ...stopped])),
    ...misses,
    ...(compared ? [...compared.unread, ...compared.faults, ...compared.warnings] : []),
    ...snapshot.notices,
  ];
  return {
    result: {
      passed: !diagnostics.some(isError),
      targets,
      ...(compared && { differences: compared.differences }),
      diagnostics,
    },
    cases,
    describe: () => [
      ...cases.map(describeCase),
      `${countOf(targets.length, 'target')} in ${countOf(scenarios.length, 'scenario')}, ${misses.length} missed`,
    ],
  };
}
