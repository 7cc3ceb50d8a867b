import { type Command, Option } from 'commander';
import { EXPORT_FORMATS } from '#core/document/settings';
import { runExport } from '../../library/export';
import { runNodes } from '../../library/nodes';
import { runSet } from '../../library/set';
import { runValidate } from '../../library/validate';
import { action, projectAction } from '../action';
import { collect, numberWithin } from '../arguments';
import { serve, USUAL_PORT } from '../serve';
import { init, link, schema } from '../set-up';

/** The commands that read and write a project's files, and run no scenario. */
export function addFileCommands(program: Command): void {
  program.command('init <folder>').description('copy the starter presets into a new project').action(action(init));

  program
    .command('serve [folder]')
    .description('serve the editor to a browser on this machine')
    .option(
      '--port <number>',
      `by default, the project’s last port is tried first, then ${USUAL_PORT}, then any free one; 0 skips ${USUAL_PORT}`,
      numberWithin(0, 65_535, 'whole'),
    )
    .option('--open', 'open it in the default browser')
    .action(action(serve));

  program
    .command('validate <folder>')
    .description('list the problems in every document')
    .action(projectAction(runValidate));

  program
    .command('set <folder> <assignments...>')
    .description('change values, each given as Asset.Field=value: all of them or none. A * matches any names')
    .action(action(runSet));

  program
    .command('export <folder>')
    .description('write the assets for the game; with no options, as the project remembers')
    .addOption(new Option('--as <format>', 'the format').choices(EXPORT_FORMATS))
    .option('--out <folder>', 'where to write')
    .option('--only <A,B,...>', 'just these assets; a table always has all of its kind', collect)
    .option('--changed', 'list just the files that the folder lacks, or holds with other values')
    .option('--force', 'replace files that this project did not export, or that were edited since')
    .option('--remember', 'keep the format and the folder in the project’s settings')
    .option('--on-save', 'remember them, and export after every save')
    .option('--no-on-save', 'remember them, and stop exporting after every save')
    .action(projectAction(runExport));

  program
    .command('nodes <folder> <level>')
    .description('list the nodes of a level’s meshes, with their triangles and bounds')
    .option('--leave-out <node>', 'leave a node out of the level, and save that', collect, [])
    .option('--put-back <node>', 'put a node back, and save that', collect, [])
    .action(action(runNodes));

  program
    .command('link <folder> <game>')
    .description('install the live link’s plugin into an Unreal project, given by its folder or its .uproject')
    .option('--remove', 'take the plugin out again')
    .action(projectAction(link));

  program
    .command('schema <folder>')
    .description('write the JSON Schema of the documents, and point VS Code at it')
    .action(projectAction(schema));
}
