import type { Command } from 'commander';
import { parsePair } from '../../library/import-options';
import { runPull } from '../../library/pull';
import type { PullOptions } from '../../library/types';
import { action } from '../action';
import { collect, collectList } from '../arguments';

const pull = (folder: string, game: string, { map, ...options }: Omit<PullOptions, 'map'> & { map: string[] }) =>
  runPull(folder, game, { ...options, map: map.map(parsePair) });

export function addPullCommand(program: Command): void {
  program
    .command('pull <folder> <game>')
    .description('make or update classes, assets and levels from an Unreal project’s saved packages')
    .option(
      '--only <PATH,...>',
      'what to pull, such as /Game/Grenades/BP_Frag (default: all that was pulled before)',
      collectList,
    )
    .option('--preview-as <kind>', 'the built-in kind that they are previewed as (default: what they look like)')
    .option('--map <Property=Field>', 'give a simulated field one of the game’s own properties', collect, [])
    .option(
      '--keep <Asset.Field>',
      'settle a conflict with your value; an asset alone settles all of its own, and * all',
      collect,
    )
    .option('--take <Asset.Field>', 'the same, with the game’s value', collect)
    .option('--dry-run', 'list the changes, and save nothing')
    .action(action(pull));
}
