import { basename } from 'node:path';
import { type Agreement, DIVERGED, fitTo } from '#core/analysis/fit';
import { readRecordings } from '#core/analysis/read-recording';
import { locationsOf } from '#core/analysis/variables';
import { setValues } from '#core/document/edit-fields';
import { fittedChanges } from '#core/document/fitted';
import { listSome } from '#core/fields/format';
import { readForeignFile } from './foreign-file';
import { onStage, variablesNamed } from './open-stages';
import { type Report, refusal, UsageError } from './report';
import { saveWorkspace } from './save-workspace';

export interface FitOptions {
  readonly vary?: readonly string[];
  readonly projectile?: string;
  readonly write?: boolean;
}

const describe = ({ rmsError, firstDivergence }: Agreement): string =>
  `${rmsError.toFixed(2)} cm RMS, and ${firstDivergence ? `over ${DIVERGED} cm apart from ${firstDivergence.t.toFixed(2)} s` : `never ${DIVERGED} cm apart`}`;

export const fitRecording = (folder: string, scenario: string, file: string, options: FitOptions): Promise<Report> =>
  onStage(folder, scenario, async (opened) => {
    const { workspace, stage } = opened;
    const { type } = stage.scenario.document;
    if (!type.paths)
      throw new UsageError(`Nothing moves through the level in a ${type.id} scenario, so it has no recording.`);
    const variables = variablesNamed(opened, options.vary ?? []);
    const text = readForeignFile(file);
    const read = text.ok ? readRecordings(text.value, basename(file)) : text;
    if (!read.ok) return { diagnostics: [refusal(read.error, { file })] };

    const names = listSome(read.value.map(({ name }) => name));
    const recording = read.value.find(
      ({ name }) => !options.projectile || name === options.projectile || name.startsWith(`${options.projectile} (`),
    );
    if (!recording) throw new UsageError(`The file has no projectile “${options.projectile}”. It has ${names}.`);
    const { values, told, launch, before, after } = fitTo(type, stage.input, {
      recording,
      variables: variables.map((variable) => ({ ...variable, locations: locationsOf(stage, variable) })),
    });

    const changes = variables.flatMap(({ place }, index) =>
      told[index] ? fittedChanges(place, values[index] ?? 0, basename(file), after.rmsError) : [],
    );
    const saved = options.write ? await saveWorkspace(folder, workspace, setValues(workspace, changes)) : null;
    const notes = [
      ...(read.value.length > 1 && !options.projectile
        ? [`The log has ${names}. This is ${recording.name}; choose another with --projectile.`]
        : []),
      ...variables
        .filter((_, index) => !told[index])
        .map(({ name }) => `The recording cannot tell ${name}, which does not change this path.`),
      ...(variables.length > 0 && after.firstDivergence
        ? ['Even fitted, the two part. Check the level, or vary other fields too.']
        : []),
    ];
    return {
      lines: [
        `Launched as the ${launch} says. As it is: ${describe(before)}`,
        ...variables.map(({ name, value }, index) => `${name}: ${value} to ${values[index]}`),
        ...(variables.length > 0 ? [`Fitted: ${describe(after)}`] : []),
        ...(saved?.lines ?? []),
      ],
      data: {
        values: Object.fromEntries(variables.map(({ name }, index) => [name, values[index]])),
        rmsError: after.rmsError,
        maxError: after.maxError,
        firstDivergence: after.firstDivergence?.t ?? null,
        rmsErrorBefore: before.rmsError,
        launch,
      },
      diagnostics: [
        ...notes.map((note) => refusal(note, { severity: 'warning', file })),
        ...(saved?.diagnostics ?? []),
      ],
    };
  });
