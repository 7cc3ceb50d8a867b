import { type Command, Option } from 'commander';
import { CODE_PAGES } from '#core/base/text-encoding';
import { ORIENTATIONS } from '#core/sheets/sheet';
import { TUNED_CHOICES } from '#core/unreal/import/keep-tuned';
import { runImport } from '../../library/import';
import { action } from '../action';
import { collect, numberWithin } from '../arguments';

export function addImportCommand(program: Command): void {
  program
    .command('import <folder> <file>')
    .description('create or update an asset for each row of a table, a workbook, a dump or a pull')
    .option('--class <name>', 'make or extend this class, and import every column as one of its properties')
    .option('--preview-as <kind>', 'with --class: the built-in kind that it is previewed as, such as grenade')
    .option('--table <name>', 'with --class: the table that the file is a newer copy of (default: the file’s name)')
    .addOption(
      new Option(
        '--tuned <choice>',
        'for a class’s values that you changed since the last import: keep all, merge in the file’s where it changed too, or replace all',
      ).choices(TUNED_CHOICES),
    )
    .option('--kind <kind>', 'without --class: what the rows are, such as grenade (default: what their columns fit)')
    .option('--map <Column=Field>', 'tie a column to a field; with no field, to none', collect, [])
    .option(
      '--sheet <name>',
      'a sheet of a workbook; repeat it for several (default: the one that has a table)',
      collect,
      [],
    )
    .option('--hidden', 'also read the rows and columns that a workbook hides')
    .addOption(
      new Option('--orientation <assets>', 'whether the assets are the rows or the columns').choices(ORIENTATIONS),
    )
    .option('--heading-row <number>', 'the line of the headings, from 1', numberWithin(1, 1_000_000, 'whole'))
    .option('--name-column <heading>', 'the column that names the assets')
    .option('--row <Name=role>', 'whether a row such as Total or Max is an asset or a summary', collect, [])
    .addOption(
      new Option('--encoding <name>', 'the encoding of a text file, where that cannot be told').choices([
        'utf-8',
        ...Object.keys(CODE_PAGES),
      ]),
    )
    .option('--unit <Column=unit>', 'the unit of a column’s numbers; with none, the field’s own', collect, [])
    .option('--name <asset>', 'the asset for a file of one row')
    .addOption(
      new Option('--decimal <mark>', 'the decimal mark, where the file leaves it open').choices(['point', 'comma']),
    )
    .option('--remember', 'keep each --map, and its --unit, in the project’s settings')
    .option('--keep-extra', 'keep the columns that match no field, as your own')
    .option('--dry-run', 'list the changes, and save nothing')
    .action(action(runImport));
}
