import { basename } from 'node:path';
import { chooseFlight, moves } from '#core/analysis/choose-flight';
import { isProjectile } from '#core/analysis/engine-log';
import type { Agreement } from '#core/analysis/fit';
import { changesOfFit, DIVERGED, fitTo, fittingOf } from '#core/analysis/fit';
import { setValues } from '#core/document/edit/fields';
import { listSome, withArticle } from '#core/fields/format';
import { ArcbenchError } from './error';
import { caution, refusal, UsageError } from './failure';
import { readRecordingFile } from './foreign-file';
import type { Snapshot } from './open-project';
import { openStages, variablesNamed } from './open-stages';
import { saveLateEdits, UNSAVED } from './save-edits';

export interface FitOptions {
  readonly vary?: readonly string[];
  readonly projectile?: string;
  readonly write?: boolean;
}

const describeAgreement = ({ rmsError, firstDivergence }: Agreement): string =>
  `${rmsError.toFixed(2)} cm RMS, and ${firstDivergence ? `over ${DIVERGED} cm apart from ${firstDivergence.t.toFixed(2)} s` : `never ${DIVERGED} cm apart`}`;

export async function runFit(snapshot: Snapshot, scenario: string, file: string, options: FitOptions) {
  const staged = await openStages(snapshot, [scenario]);
  const { project, stage, warnings } = staged;
  const { type } = stage.scenario.document;
  if (!type.paths)
    throw new UsageError(
      `Nothing moves through the level in ${withArticle(type.id)} scenario, so it has no recording.`,
    );
  const variables = variablesNamed(staged, options.vary ?? []);
  const read = await readRecordingFile(file, options.projectile);
  if (!read.ok) throw new ArcbenchError([...warnings, refusal(read.error, { file })]);

  const { projectile } = options;
  const named = read.value.filter(({ name }) => !projectile || isProjectile(name, projectile));
  if (named.length === 0)
    throw new UsageError(
      `The file has no projectile “${projectile}”. It has ${listSome(read.value.map(({ name }) => name))}.`,
    );
  const chosen = chooseFlight(named, projectile ? undefined : { project, stage });
  if (!chosen.ok) {
    const advice = named.some(moves) ? ' Choose one with --projectile.' : '';
    throw new ArcbenchError([...warnings, refusal(`${chosen.error}${advice}`, { file })]);
  }
  const recording = chosen.value;
  const fit = fitTo(type, stage.input, fittingOf(stage, recording, variables));
  const { values, told, launch, before, after, misfit, endsEarly } = fit;
  const changes = changesOfFit(fit, variables, basename(file));
  const saved =
    options.write && !misfit ? await saveLateEdits(snapshot, setValues(snapshot.workspace, changes)) : UNSAVED;
  const notes = [
    ...(read.value.length > 1 && !options.projectile
      ? [`This is ${recording.name}, one of ${read.value.length} in the log. Choose another with --projectile.`]
      : []),
    ...(endsEarly && !misfit ? [endsEarly] : []),
    ...variables
      .filter((_, index) => !told[index])
      .map(({ name }) => `The recording cannot tell ${name}, which does not change this path.`),
    ...(variables.length > 0 && after.firstDivergence && !misfit
      ? ['Even fitted, the two part. Check the level, or vary other fields too.']
      : []),
  ];
  const result = {
    values: Object.fromEntries(variables.map(({ name }, index) => [name, values[index]])),
    rmsError: after.rmsError,
    maxError: after.maxError,
    firstDivergence: after.firstDivergence?.t ?? null,
    rmsErrorBefore: before.rmsError,
    launch,
    diagnostics: [
      ...warnings,
      ...notes.map((note) => caution(note, { file })),
      ...(misfit ? [refusal(`${misfit}${options.write ? ' Nothing was saved.' : ''}`, { file })] : []),
      ...saved.diagnostics,
    ],
  };
  const describe = () => [
    `Launched as the ${launch} says. As it is: ${describeAgreement(before)}`,
    ...variables.map(({ name, value }, index) => `${name}: ${value} to ${values[index]}`),
    ...(variables.length > 0 ? [`Fitted: ${describeAgreement(after)}`] : []),
    ...saved.lines,
  ];
  return { result, describe };
}
