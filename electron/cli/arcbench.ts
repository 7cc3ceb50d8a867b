#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import { EXPORT_FORMATS } from '#core/document/settings';
import { ASSET_KINDS } from '#core/kinds/catalog';
import { LIMITS } from '#core/limits';
import type { Vector } from '#core/math/vector';
import { messageOf } from '#core/result';
import { description, version } from '../../package.json';
import { codeOf } from '../host/disk-errors';
import { aim } from './aim';
import { collect, collectList, numbers, numberWithin } from './arguments';
import { check } from './check';
import { diff } from './diff';
import { type ExportOptions, exportAssets } from './export';
import { type FitOptions, fitRecording } from './fit';
import { type ImportOptions, importFile } from './import';
import { init } from './init';
import { EXIT, printReport, type Report, refusal, UsageError } from './report';
import { reach, type ScatterOptions, scatter } from './scatter';
import { schema } from './schema';
import { serve, USUAL_PORT } from './serve';
import { set } from './set';
import { simulate } from './simulate';
import { type SolveOptions, solveTargets } from './solve';
import { type SweepOptions, sweep } from './sweep';
import { validate } from './validate';

// Rapier warns of a deprecation inside its own loader. Nothing of ours is printed this way.
console.warn = () => undefined;

// Known before parsing, since a usage error must honour it too.
const asJson = process.argv.includes('--json');

async function finish(report: Promise<Report>): Promise<void> {
  process.exitCode = printReport(await report, asJson);
}

const program = new Command('arcbench')
  .description(description)
  .version(version)
  .option('--json', 'print one JSON value on standard output, and nothing else')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

program
  .command('init <folder>')
  .description('copy the starter presets into a new project')
  .action((folder: string) => finish(init(folder)));

program
  .command('serve [folder]')
  .description('serve the editor to a browser on this machine')
  .option(
    '--port <number>',
    `0 picks a free one (default: ${USUAL_PORT}, if it is free)`,
    numberWithin(0, 65_535, 'whole'),
  )
  .option('--open', 'open it in the default browser')
  .action((folder: string | undefined, options: { port?: number; open?: boolean }) =>
    finish(serve(folder ?? '.', options)),
  );

program
  .command('validate <folder>')
  .description('list the problems in every document')
  .action((folder: string) => finish(validate(folder)));

program
  .command('simulate <folder> <scenario>')
  .description('run a scenario and print its metrics; --json adds the whole trace')
  .action((folder: string, scenario: string) => finish(simulate(folder, scenario, asJson)));

program
  .command('set <folder> <assignments...>')
  .description('change values, each given as Asset.Field=value: all of them or none. A * matches any names')
  .action((folder: string, assignments: string[]) => finish(set(folder, assignments)));

program
  .command('export <folder>')
  .description('write the assets for the game; with no options, as the project remembers')
  .addOption(new Option('--as <format>', 'the format').choices(EXPORT_FORMATS))
  .option('--out <folder>', 'where to write')
  .option('--remember', 'keep the format and the folder in the project’s settings')
  .option('--on-save', 'remember them, and export after every save')
  .action((folder: string, options: ExportOptions) => finish(exportAssets(folder, options)));

program
  .command('import <folder> <file>')
  .description('create or update an asset for each row of a table, a dump or a pull')
  .addOption(
    new Option('--kind <kind>', 'what the rows are (default: what their columns fit)').choices(
      ASSET_KINDS.map(({ id }) => id),
    ),
  )
  .option('--map <Column=Field>', 'read a column as a field; with no field, leave it out', collect, [])
  .option('--name <asset>', 'the asset for a file of one row')
  .addOption(
    new Option('--decimal <mark>', 'the decimal mark, where the file leaves it open').choices(['point', 'comma']),
  )
  .option('--remember', 'keep each --map in the project’s settings')
  .option('--dry-run', 'list the changes, and save nothing')
  .action((folder: string, file: string, options: ImportOptions) => finish(importFile(folder, file, options)));

program
  .command('schema <folder>')
  .description('write the JSON Schema of the documents, and point VS Code at it')
  .action((folder: string) => finish(schema(folder)));

program
  .command('check <folder>')
  .description('run every scenario’s design targets')
  .option('--junit <file>', 'also write the results as JUnit XML')
  .action((folder: string, { junit }: { junit?: string }) => finish(check(folder, junit)));

program
  .command('diff <before> <after>')
  .description('list the changed values between two project folders, and what they did to each scenario')
  .action((before: string, after: string) => finish(diff(before, after)));

const varying = (): Option =>
  new Option('--vary <Asset.Field,...>', 'the numbers that may change').argParser(collectList).makeOptionMandatory();

program
  .command('solve <folder> <scenarios...>')
  .description('find the nearest values that meet the scenarios’ targets')
  .addOption(varying())
  .option('--write', 'save them')
  .action((folder: string, scenarios: string[], options: SolveOptions) =>
    finish(solveTargets(folder, scenarios, options)),
  );

program
  .command('fit <folder> <scenario> <recording>')
  .description('compare with an engine log or a CSV of t,x,y,z, and fit fields to it')
  .addOption(varying().makeOptionMandatory(false))
  .option('--projectile <name>', 'which of a log’s projectiles (default: the longest flight)')
  .option('--write', 'save the values, marked as fitted')
  .action((folder: string, scenario: string, file: string, options: FitOptions) =>
    finish(fitRecording(folder, scenario, file, options)),
  );

program
  .command('aim <folder> <scenario>')
  .description('find the low and the high arc through a spot')
  .requiredOption('--at <x,y,z>', 'where the projectile’s centre should get to', numbers(3))
  .action((folder: string, scenario: string, { at }: { at: Vector }) => finish(aim(folder, scenario, at)));

const workers = (): Option =>
  new Option(
    '--workers <number>',
    'threads; the answer is the same for any (default: by the work and the cores)',
  ).argParser(numberWithin(1, 64, 'whole'));

program
  .command('scatter <folder> <scenario>')
  .description('run it many times under aim error')
  .option('--count <number>', 'how many runs', numberWithin(1, LIMITS.runs, 'whole'), 1000)
  .option('--aim-error <degrees>', 'the half angle of the cone', numberWithin(0, 180), 2)
  .option('--seed <number>', 'another seed gives other aims', numberWithin(-(2 ** 31), 2 ** 32, 'whole'), 1)
  .addOption(workers())
  .action((folder: string, scenario: string, options: ScatterOptions) => finish(scatter(folder, scenario, options)));

program
  .command('reach <folder> <scenario>')
  .description('run it at every aim from its spot')
  .addOption(workers())
  .action((folder: string, scenario: string, options: { workers?: number }) =>
    finish(reach(folder, scenario, options.workers)),
  );

program
  .command('sweep <folder> <scenario>')
  .description('run it over the values of one field; with no --vary, over tick rates')
  .option('--vary <Asset.Field>', 'the number to sweep')
  .option('--values <a,b,...>', 'its values (default: across its slider)', numbers())
  .option('--metric <name,...>', 'the metrics to print (default: those that change)', collectList)
  .action((folder: string, scenario: string, options: SweepOptions) => finish(sweep(folder, scenario, options)));

// `arcbench simulate --json | head` closes the pipe early, which is no fault of ours.
process.stdout.on('error', (problem) => process.exit(codeOf(problem) === 'EPIPE' ? undefined : EXIT.problem));

try {
  await program.parseAsync();
} catch (problem) {
  const fromCommander = problem instanceof CommanderError;
  if (!fromCommander || problem.exitCode !== 0) {
    // Commander has already told a person what was wrong.
    if (asJson || !fromCommander) printReport({ diagnostics: [refusal(messageOf(problem))] }, asJson);
    process.exitCode = fromCommander || problem instanceof UsageError ? EXIT.usage : EXIT.problem;
  }
}
