import type { Stage } from '../document/stage/stage';
import { withArticle } from '../fields/format';
import { type Metrics, type Simulation, type SimulationInput, type Study, withSetup } from '../kinds/kind';
import { aiming } from './aim';
import { fitting } from './fit';
import { measureOf, typeNamed } from './measure';
import { outlining } from './report/runs';
import { matchups } from './roster';
import { reaching, scattering } from './scatter';
import { judging, solver } from './solve';
import { fieldSweep, measuring } from './sweep';

/** One run, with its whole trace. */
export const wholeRun: Study<SimulationInput, null, Simulation> = {
  id: 'run',
  run: (input, _part, type) => type.simulate(input),
};

/** The metrics for each of several values of one number in the set-up. */
export const setupSweep: Study<
  SimulationInput,
  { readonly key: string; readonly values: readonly number[] },
  Metrics[]
> = {
  id: 'sweep',
  run: (input, { key, values }, type) =>
    values.map((value) => measureOf(type, withSetup(input, { [key]: value })).metrics),
};

/** One part of a study, as plain data for a worker. */
export interface Task {
  readonly type: string;
  readonly study: string;
  readonly input: SimulationInput;
  readonly part: unknown;
}

export const taskOf = <Part>(
  study: Study<SimulationInput, Part, unknown>,
  { scenario, input }: Pick<Stage, 'scenario' | 'input'>,
  part: Part,
): Task => ({ type: scenario.document.type.id, study: study.id, input, part });

export async function runTask(task: Task): Promise<unknown> {
  const type = typeNamed(task.type);
  const studies: readonly Study[] = [
    wholeRun,
    setupSweep,
    fieldSweep,
    measuring,
    matchups,
    outlining,
    scattering,
    reaching,
    aiming,
    solver,
    judging,
    fitting,
    ...(type.studies ?? []),
  ];
  const study = studies.find(({ id }) => id === task.study);
  if (!study) throw new Error(`There is no study “${task.study}” of ${withArticle(task.type)}.`);
  await type.prepare?.();
  return study.run(task.input, task.part, type);
}
