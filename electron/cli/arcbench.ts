#!/usr/bin/env node

import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { asFailure, UsageError } from '../library/failure';
import { addFileCommands } from './commands/files';
import { addImportCommand } from './commands/import';
import { addPullCommand } from './commands/pull';
import { addRunCommands } from './commands/runs';
import { addScanCommand } from './commands/scan';
import { EXIT, exitWith, print } from './output';
import { asJson, printReport } from './report';

const program = new Command('arcbench')
  .description(description)
  .version(version)
  .option('--json', 'print one JSON value on standard output, and nothing else')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ writeOut: (text) => print('stdout', text), writeErr: (text) => print('stderr', text) })
  .exitOverride();

addFileCommands(program);
addImportCommand(program);
addScanCommand(program);
addPullCommand(program);
addRunCommands(program);

try {
  await program.parseAsync();
} catch (problem) {
  const fromCommander = problem instanceof CommanderError;
  if (!fromCommander || problem.exitCode !== 0) {
    // Commander has already told a person what was wrong.
    if (asJson || !fromCommander) printReport({ result: { diagnostics: asFailure(problem).diagnostics } });
    exitWith(fromCommander || problem instanceof UsageError ? EXIT.usage : EXIT.problem);
  }
}
