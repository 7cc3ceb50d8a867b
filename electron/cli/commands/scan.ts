import type { Command } from 'commander';
import { runScan } from '../../library/scan';
import { action } from '../action';
import { collectList } from '../arguments';

export function addScanCommand(program: Command): void {
  program
    .command('scan <game>')
    .description('list what can be tuned in an Unreal project, given by its folder or its .uproject')
    .option('--only <PATH,...>', 'read just these, such as /Game/Grenades/BP_Frag, and print their values', collectList)
    .action(action(runScan));
}
