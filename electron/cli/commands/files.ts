import { type Command, Option } from 'commander';
import { EXPORT_FORMATS } from '#core/document/settings';
import { type RememberOptions, runExport } from '../../library/export';
import { type NodesOptions, runNodes } from '../../library/nodes';
import { openSnapshot } from '../../library/open-project';
import { runSet } from '../../library/set';
import type { ExportOptions } from '../../library/types';
import { runValidate } from '../../library/validate';
import { collect, numberWithin } from '../arguments';
import { describeExport, describeSet, describeValidate } from '../describe-files';
import { describeNodes } from '../describe-nodes';
import { init } from '../init';
import { link } from '../link';
import { linesOf, perform } from '../perform';
import { schema } from '../schema';
import { serve, USUAL_PORT } from '../serve';

/** The commands that read and write a project's files, and run no scenario. */
export function addFileCommands(program: Command): void {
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
    .option('--changed', 'list just the files that the folder lacks, or holds with other values')
    .option('--force', 'replace files that this project did not export, or that were edited since')
    .option('--remember', 'keep the format and the folder in the project’s settings')
    .option('--on-save', 'remember them, and export after every save')
    .option('--no-on-save', 'remember them, and stop exporting after every save')
    .action((folder: string, options: ExportOptions & RememberOptions) =>
      perform(async () => runExport(await openSnapshot(folder), options), describeExport),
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
}
