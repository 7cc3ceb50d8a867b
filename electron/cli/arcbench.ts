#!/usr/bin/env node

import { Command, CommanderError, Option } from 'commander';
import { EXPORT_FORMATS } from '#core/document/settings';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { Vector } from '#core/math/vector';
import { ORIENTATIONS } from '#core/unreal/import/sheet';
import { description, version } from '../../package.json';
import { runAim } from '../library/aim';
import { runDiff } from '../library/diff';
import { type RememberOptions, runExport } from '../library/export';
import { asFailure, UsageError } from '../library/failure';
import { type FitOptions, runFit } from '../library/fit';
import { type ImportOptions, runImport } from '../library/import';
import { type NodesOptions, runNodes } from '../library/nodes';
import { openSnapshot } from '../library/open-project';
import { runReport } from '../library/report';
import { runReach, runScatter, SCATTER_DEFAULTS, SCATTER_RANGES } from '../library/scatter';
import { runSet } from '../library/set';
import { runSimulate } from '../library/simulate';
import { runSolve } from '../library/solve';
import { runSweep } from '../library/sweep';
import type {
  ExportOptions,
  OnProgress,
  ReportOptions,
  RosterOptions,
  ScatterOptions,
  SolveOptions,
  SweepOptions,
} from '../library/types';
import { runValidate } from '../library/validate';
import { collect, collectList, numbers, numberWithin } from './arguments';
import { check } from './check';
import { describeExport, describeImport, describeSet, describeValidate } from './describe-files';
import { describeNodes } from './describe-nodes';
import {
  describeAim,
  describeCheck,
  describeDiff,
  describeFit,
  describeScatter,
  describeSimulate,
  describeSolve,
  describeSweep,
} from './describe-runs';
import { init } from './init';
import { link } from './link';
import { EXIT, exitWith, print } from './output';
import { withProgress } from './progress';
import { limitPrintedTrace, printReport, type Report } from './report';
import { describeRoster, roster } from './roster';
import { schema } from './schema';
import { serve, USUAL_PORT } from './serve';

// Known before parsing, since a usage error must honour it too.
const asJson = process.argv.includes('--json');

async function perform<Outcome extends Pick<Report, 'result'>>(
  run: (onProgress?: OnProgress) => Promise<Outcome>,
  describe: (outcome: Outcome) => readonly string[],
): Promise<void> {
  const outcome = await withProgress(run);
  exitWith(printReport({ result: outcome.result, lines: asJson ? [] : describe(outcome) }, asJson));
}

const linesOf = ({ lines = [] }: Report): readonly string[] => lines;

const program = new Command('arcbench')
  .description(description)
  .version(version)
  .option('--json', 'print one JSON value on standard output, and nothing else')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ writeOut: (text) => print('stdout', text), writeErr: (text) => print('stderr', text) })
  .exitOverride();

program
  .command('init <folder>')
  .description('copy the starter presets into a new project')
  .action((folder: string) => perform(() => init(folder), linesOf));

program
  .command('serve [folder]')
  .description('serve the editor to a browser on this machine')
  .option(
    '--port <number>',
    `by default, the project’s last port is tried first, then ${USUAL_PORT}, then any free one; 0 skips ${USUAL_PORT}`,
    numberWithin(0, 65_535, 'whole'),
  )
  .option('--open', 'open it in the default browser')
  .action((folder: string | undefined, options: { port?: number; open?: boolean }) =>
    perform(() => serve(folder ?? '.', options), linesOf),
  );

program
  .command('validate <folder>')
  .description('list the problems in every document')
  .action((folder: string) => perform(async () => runValidate(await openSnapshot(folder)), describeValidate));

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
  .command('set <folder> <assignments...>')
  .description('change values, each given as Asset.Field=value: all of them or none. A * matches any names')
  .action((folder: string, assignments: string[]) => perform(() => runSet(folder, assignments), describeSet));

program
  .command('export <folder>')
  .description('write the assets for the game; with no options, as the project remembers')
  .addOption(new Option('--as <format>', 'the format').choices(EXPORT_FORMATS))
  .option('--out <folder>', 'where to write')
  .option(
    '--only <A,B,...>',
    'just these assets; a table always has all of its kind',
    (names: string, earlier: string[] = []) => collect(names, earlier),
  )
  .option('--changed', 'just the assets that have changed since your last export')
  .option('--force', 'replace files that are not earlier exports')
  .option('--remember', 'keep the format and the folder in the project’s settings')
  .option('--on-save', 'remember them, and export after every save')
  .action((folder: string, options: ExportOptions & RememberOptions) =>
    perform(async () => runExport(await openSnapshot(folder), options), describeExport),
  );

program
  .command('import <folder> <file>')
  .description('create or update an asset for each row of a table, a workbook, a dump or a pull')
  .addOption(
    new Option('--kind <kind>', 'what the rows are (default: what their columns fit)').choices(
      ASSET_KINDS.map(({ id }) => id),
    ),
  )
  .option('--map <Column=Field>', 'read a column as a field; with no field, leave it out', collect, [])
  .option('--sheet <name>', 'the sheet of a workbook (default: the one that has a table)')
  .addOption(
    new Option('--orientation <assets>', 'whether the assets are the rows or the columns').choices(ORIENTATIONS),
  )
  .option('--heading-row <number>', 'the line of the headings, from 1', numberWithin(1, 1_000_000, 'whole'))
  .option('--name-column <heading>', 'the column that names the assets')
  .option('--unit <Column=unit>', 'the unit of a column’s numbers; with none, the field’s own', collect, [])
  .option('--name <asset>', 'the asset for a file of one row')
  .addOption(
    new Option('--decimal <mark>', 'the decimal mark, where the file leaves it open').choices(['point', 'comma']),
  )
  .option('--remember', 'keep each --map in the project’s settings')
  .option('--keep-extra', 'keep the columns that match no field, as your own')
  .option('--dry-run', 'list the changes, and save nothing')
  .action((folder: string, file: string, options: ImportOptions) =>
    perform(() => runImport(folder, file, options), describeImport),
  );

program
  .command('nodes <folder> <level>')
  .description('list the nodes of a level’s meshes, with their triangles and bounds')
  .option('--leave-out <node>', 'leave a node out of the level, and save that', collect, [])
  .option('--put-back <node>', 'put a node back, and save that', collect, [])
  .action((folder: string, level: string, options: NodesOptions) =>
    perform(() => runNodes(folder, level, options), describeNodes),
  );

program
  .command('link <folder> <game>')
  .description('install the live link’s plugin into an Unreal project, given by its folder or its .uproject')
  .option('--remove', 'take the plugin out again')
  .action((folder: string, game: string, { remove }: { remove?: boolean }) =>
    perform(() => link(folder, game, remove), linesOf),
  );

program
  .command('schema <folder>')
  .description('write the JSON Schema of the documents, and point VS Code at it')
  .action((folder: string) => perform(() => schema(folder), linesOf));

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

const varying = (): Option =>
  new Option('--vary <Asset.Field,...>', 'the numbers that may change').argParser(collectList).makeOptionMandatory();

program
  .command('solve <folder> <scenarios...>')
  .description('find the nearest values that meet the scenarios’ targets')
  .addOption(varying())
  .option('--write', 'save them')
  .action((folder: string, scenarios: string[], options: SolveOptions) =>
    perform(async () => runSolve(await openSnapshot(folder), scenarios, options), describeSolve),
  );

program
  .command('fit <folder> <scenario> <recording>')
  .description('compare with an engine log or a CSV of t,x,y,z, and fit fields to it')
  .addOption(varying().makeOptionMandatory(false))
  .option('--projectile <name>', 'which of a log’s projectiles (default: the longest flight)')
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

const workers = (): Option =>
  new Option(
    '--workers <number>',
    'threads; the answer is the same for any (default: by the work and the cores)',
  ).argParser(numberWithin(...SCATTER_RANGES.workers, 'whole'));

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

try {
  await program.parseAsync();
} catch (problem) {
  const fromCommander = problem instanceof CommanderError;
  if (!fromCommander || problem.exitCode !== 0) {
    // Commander has already told a person what was wrong.
    if (asJson || !fromCommander) printReport({ result: { diagnostics: asFailure(problem).diagnostics } }, asJson);
    exitWith(fromCommander || problem instanceof UsageError ? EXIT.usage : EXIT.problem);
  }
}
