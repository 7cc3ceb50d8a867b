import { type Command, Option } from 'commander';
import type { Vector } from '#core/math/vector';
import { runAim } from '../../library/aim';
import { runDiff } from '../../library/diff';
import { type FitOptions, runFit } from '../../library/fit';
import { openSnapshot } from '../../library/open-project';
import { runReport } from '../../library/report';
import { runReach, runScatter, SCATTER_DEFAULTS, SCATTER_RANGES } from '../../library/scatter';
import { runSimulate } from '../../library/simulate';
import { runSolve } from '../../library/solve';
import { runSweep } from '../../library/sweep';
import type { ReportOptions, RosterOptions, ScatterOptions, SolveOptions, SweepOptions } from '../../library/types';
import { collectList, numbers, numberWithin } from '../arguments';
import { check } from '../check';
import {
  describeAim,
  describeCheck,
  describeDiff,
  describeFit,
  describeScatter,
  describeSimulate,
  describeSolve,
  describeSweep,
} from '../describe-runs';
import { asJson, perform } from '../perform';
import { limitPrintedTrace } from '../report';
import { describeRoster, roster } from '../roster';

const varying = (): Option =>
  new Option('--vary <Asset.Field,...>', 'the numbers that may change').argParser(collectList).makeOptionMandatory();

const workers = (): Option =>
  new Option(
    '--workers <number>',
    'threads; the answer is the same for any (default: by the work and the cores)',
  ).argParser(numberWithin(...SCATTER_RANGES.workers, 'whole'));

/** The commands that run scenarios. */
export function addRunCommands(program: Command): void {
  program
    .command('simulate <folder> <scenario>')
    .description('run a scenario and print its metrics; --json adds the whole trace')
    .action((folder: string, scenario: string) =>
      perform(async () => {
        const outcome = await runSimulate(await openSnapshot(folder), scenario);
        if (asJson) limitPrintedTrace(outcome.result);
        return outcome;
      }, describeSimulate),
    );

  program
    .command('check <folder>')
    .description('run every scenario’s design targets')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .action((folder: string, { junit }: { junit?: string }) =>
      perform((onProgress) => check(folder, junit, onProgress), describeCheck),
    );

  program
    .command('diff <before> <after>')
    .description('list the changed values between two project folders, and what they did to each scenario')
    .action((before: string, after: string) =>
      perform(
        async (onProgress) => runDiff(await openSnapshot(before), await openSnapshot(after), onProgress),
        describeDiff,
      ),
    );

  program
    .command('report <folder>')
    .description('write one web page of what has changed, for someone who does not have Arcbench')
    .requiredOption(
      '--since <baseline>',
      'a Git revision, another folder, a checkpoint’s name, or “export” for the last export',
    )
    .requiredOption('--out <file.html>', 'where to write')
    .action((folder: string, options: ReportOptions) =>
      perform(
        async (onProgress) => {
          const { html: _html, ...result } = (await runReport(await openSnapshot(folder), { ...options, onProgress }))
            .result;
          return { result };
        },
        ({ result }) => [result.summary, `Wrote ${result.file}`],
      ),
    );

  program
    .command('roster <folder> <scenario>')
    .description('run each asset in a scenario, against each enemy')
    .option(
      '--assets <A,B,...>',
      'the assets, of any kind that the scenario takes (default: all of its main kind)',
      collectList,
    )
    .option('--enemies <E,F,...>', 'the enemies (default: the scenario’s own)', collectList)
    .option('--csv <file>', 'also write every metric as a table')
    .action((folder: string, scenario: string, options: RosterOptions) =>
      perform((onProgress) => roster(folder, scenario, { ...options, onProgress }), describeRoster),
    );

  program
    .command('solve <folder> <scenarios...>')
    .description('find the nearest values that meet the scenarios’ targets, and break no other scenario’s')
    .addOption(varying())
    .option('--ignore <Scenario,...>', 'other scenarios whose targets may fail', collectList)
    .option('--write', 'save them')
    .action((folder: string, scenarios: string[], options: SolveOptions) =>
      perform(async () => runSolve(await openSnapshot(folder), scenarios, options), describeSolve),
    );

  program
    .command('fit <folder> <scenario> <recording>')
    .description('compare with an engine log or a CSV of t,x,y,z, and fit fields to it')
    .addOption(varying().makeOptionMandatory(false))
    .option('--projectile <name>', 'which of a log’s projectiles (default: the asset’s own Blueprint)')
    .option('--write', 'save the values, marked as fitted')
    .action((folder: string, scenario: string, file: string, options: FitOptions) =>
      perform(async () => runFit(await openSnapshot(folder), scenario, file, options), describeFit),
    );

  program
    .command('aim <folder> <scenario>')
    .description('find the low and the high arc through a spot')
    .requiredOption('--at <x,y,z>', 'where the projectile’s centre should get to', numbers(3))
    .action((folder: string, scenario: string, { at }: { at: Vector }) =>
      perform(async () => runAim(await openSnapshot(folder), scenario, at), describeAim),
    );

  program
    .command('scatter <folder> <scenario>')
    .description('run it many times under aim error')
    .option('--count <number>', 'how many runs', numberWithin(...SCATTER_RANGES.count, 'whole'), SCATTER_DEFAULTS.count)
    .option(
      '--aim-error <degrees>',
      'the half angle of the cone',
      numberWithin(...SCATTER_RANGES.aimError),
      SCATTER_DEFAULTS.aimError,
    )
    .option(
      '--seed <number>',
      'another seed gives other aims',
      numberWithin(...SCATTER_RANGES.seed, 'whole'),
      SCATTER_DEFAULTS.seed,
    )
    .addOption(workers())
    .action((folder: string, scenario: string, options: ScatterOptions) =>
      perform(
        async (onProgress) => runScatter(await openSnapshot(folder), scenario, { ...options, onProgress }),
        describeScatter,
      ),
    );

  program
    .command('reach <folder> <scenario>')
    .description('run it at every aim from its spot')
    .addOption(workers())
    .action((folder: string, scenario: string, options: { workers?: number }) =>
      perform(
        async (onProgress) => runReach(await openSnapshot(folder), scenario, { ...options, onProgress }),
        describeScatter,
      ),
    );

  program
    .command('sweep <folder> <scenario>')
    .description('run it over the values of one field; with no --vary, over tick rates')
    .option('--vary <Asset.Field>', 'the number to sweep')
    .option('--values <a,b,...>', 'its values (default: across its slider)', numbers())
    .option('--metric <name,...>', 'the metrics to print (default: those that change)', collectList)
    .action((folder: string, scenario: string, options: SweepOptions) =>
      perform(
        async (onProgress) => runSweep(await openSnapshot(folder), scenario, { ...options, onProgress }),
        describeSweep,
      ),
    );
}
