#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { EXPORT_FORMATS } from '#core/document/settings';
import { ASSET_KINDS } from '#core/kinds/catalog';
import { messageOf } from '#core/result';
import { description, version } from '../../package.json';
import { codeOf } from '../host/disk-errors';
import { type ExportOptions, exportAssets } from './export';
import { type ImportOptions, importFile } from './import';
import { init } from './init';
import { EXIT, printReport, type Report, refusal, UsageError } from './report';
import { schema } from './schema';
import { serve, USUAL_PORT } from './serve';
import { set } from './set';
import { simulate } from './simulate';
import { validate } from './validate';

// Rapier warns of a deprecation inside its own loader. Nothing of ours is printed this way.
console.warn = () => undefined;

// Known before parsing, since a usage error must honour it too.
const asJson = process.argv.includes('--json');

async function finish(report: Promise<Report>): Promise<void> {
  process.exitCode = printReport(await report, asJson);
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
  return Number(text);
}

const collect = (value: string, earlier: readonly string[]): string[] => [...earlier, value];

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
  .option('--port <number>', `0 picks a free one (default: ${USUAL_PORT}, if it is free)`, parsePort)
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
  .action((folder: string, scenario: string) => finish(simulate(folder, scenario)));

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
