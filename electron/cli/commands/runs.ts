import { type Command, Option } from 'commander';
import { hasMoreValuesThan } from '#core/base/json-pieces';
import { LIMITS } from '#core/base/limits';
import { formatCount } from '#core/fields/format';
import { isJsonName } from '../../host/list-project';
import { writeOutput } from '../../host/output-file';
import { runAim } from '../../library/aim';
import { runCheck } from '../../library/check';
import { runDiff } from '../../library/diff';
import { UsageError } from '../../library/failure';
import { runFit } from '../../library/fit';
import { openSnapshot, type Snapshot } from '../../library/open-project';
import { runReport } from '../../library/report';
import { runReach, runScatter, SCATTER_DEFAULTS, SCATTER_RANGES } from '../../library/scatter';
import { runSimulate } from '../../library/simulate';
import { runSolve } from '../../library/solve';
import { runSweep } from '../../library/sweep';
import type { CheckOptions, ReportOptions } from '../../library/types';
import { projectAction } from '../action';
import { collectList, numbers, numberWithin } from '../arguments';
import { JUNIT, toJunit } from '../junit';
import { asJson } from '../report';
import { roster } from '../roster';

const varying = (): Option =>
  new Option('--vary <Asset.Field,...>', 'the numbers that may change').argParser(collectList).makeOptionMandatory();

const workers = (): Option =>
  new Option(
    '--workers <number>',
    'threads; the answer is the same for any (default: by the work and the cores)',
  ).argParser(numberWithin(...SCATTER_RANGES.workers, 'whole'));

async function simulate(snapshot: Snapshot, scenario: string) {
  const outcome = await runSimulate(snapshot, scenario);
  if (asJson && hasMoreValuesThan(outcome.result, LIMITS.printedValues))
    throw new Error(
      `The trace has more than the limit of ${formatCount(LIMITS.printedValues)} values to print. Leave out --json, lower Tick Rate, or use a shorter run with fewer things in it.`,
    );
  return outcome;
}

async function check(snapshot: Snapshot, { junit, ...options }: CheckOptions & { junit?: string }) {
  if (junit !== undefined && isJsonName(junit)) throw new UsageError('--junit writes XML, and never over a JSON file.');
  const checked = await runCheck(snapshot, options);
  if (junit !== undefined) await writeOutput(junit, toJunit(checked.cases), JUNIT);
  return checked;
}

const diff = async (before: Snapshot, after: string, { onProgress }: CheckOptions) =>
  runDiff(before, await openSnapshot(after), onProgress);

async function report(snapshot: Snapshot, options: ReportOptions) {
  const { html: _html, ...result } = await runReport(snapshot, options);
  return { result, describe: () => [result.summary, `Wrote ${result.file}`] };
}

/** The commands that run scenarios. */
export function addRunCommands(program: Command): void {
  program
    .command('simulate <folder> <scenario>')
    .description('run a scenario and print its metrics; --json adds the whole trace')
    .action(projectAction(simulate));

  program
    .command('check <folder>')
    .description('run every scenario’s design targets')
    .option('--game <Unreal project>', 'also compare all that was pulled with the game’s saved packages')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .action(projectAction(check));

  program
    .command('diff <before> <after>')
    .description('list the changed values between two project folders, and what they did to each scenario')
    .action(projectAction(diff));

  program
    .command('report <folder>')
    .description('write one web page of what has changed, for someone who does not have Arcbench')
    .requiredOption(
      '--since <baseline>',
      'a Git revision, another folder, a checkpoint’s name, or “export” for the last export',
    )
    .requiredOption('--out <file.html>', 'where to write')
    .action(projectAction(report));

  program
    .command('roster <folder> <scenario>')
    .description('run each asset in a scenario, against each enemy')
    .option(
      '--assets <A,B,...>',
      'the assets, of any kind that the scenario takes (default: all of its main kind)',
      collectList,
    )
    .option('--enemies <E,F,...>', 'the enemies (default: the scenario’s own)', collectList)
    .option(
      '--ranges <cm,...>',
      'where to rank them by time to kill (default for weapons: 500,1000,2000,4000)',
      numbers(),
    )
    .option('--csv <file>', 'also write every metric as a table')
    .action(projectAction(roster));

  program
    .command('solve <folder> <scenarios...>')
    .description('find the nearest values that meet the scenarios’ targets, and break no other scenario’s')
    .addOption(varying())
    .option('--ignore <Scenario,...>', 'other scenarios whose targets may fail', collectList)
    .option('--write', 'save them')
    .action(projectAction(runSolve));

  program
    .command('fit <folder> <scenario> <recording>')
    .description('compare with an engine log or a CSV of t,x,y,z, and fit fields to it')
    .addOption(varying().makeOptionMandatory(false))
    .option('--projectile <name>', 'which of a log’s projectiles (default: the asset’s own Blueprint)')
    .option('--write', 'save the values, marked as fitted')
    .action(projectAction(runFit));

  program
    .command('aim <folder> <scenario>')
    .description('find the low and the high arc through a spot')
    .requiredOption('--at <x,y,z>', 'where the projectile’s centre should get to', numbers(3))
    .action(projectAction(runAim));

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
    .action(projectAction(runScatter));

  program
    .command('reach <folder> <scenario>')
    .description('run it at every aim from its spot')
    .addOption(workers())
    .action(projectAction(runReach));

  program
    .command('sweep <folder> <scenario>')
    .description('run it over the values of one field; with no --vary, over tick rates')
    .option('--vary <Asset.Field>', 'the number to sweep')
    .option('--values <a,b,...>', 'its values (default: across its slider)', numbers())
    .option('--metric <name,...>', 'the metrics to print (default: those that change)', collectList)
    .action(projectAction(runSweep));
}
