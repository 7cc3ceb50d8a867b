#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '#core/result';
import { description, version } from '../../package.json';
import { codeOf } from '../host/disk-errors';
import { exportAssets } from './export';
import { init } from './init';
import { EXIT, printReport, type Report, refusal, UsageError } from './report';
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
  .description('change values, each given as Asset.Field=value: all of them or none')
  .action((folder: string, assignments: string[]) => finish(set(folder, assignments)));

program
  .command('export <folder>')
  .description('write each asset as JSON for the game')
  .addOption(new Option('--as <format>', 'the format').choices(['json']).makeOptionMandatory())
  .requiredOption('--out <folder>', 'where to write')
  .action((folder: string, { out }: { out: string }) => finish(exportAssets(folder, out)));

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
