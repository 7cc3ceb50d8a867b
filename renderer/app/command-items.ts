import type { LucideIcon } from 'lucide-react';
import { COMMANDS, type CommandId } from '#core/protocol/commands';
import { isEnabled, runCommand, shortcutOf } from '../state/commands';
import type { MenuItem } from '../ui/Menu';

export const commandItem = (id: CommandId, icon?: LucideIcon): MenuItem => ({
  label: COMMANDS[id].label,
  icon,
  hint: shortcutOf(id),
  disabled: !isEnabled(id),
  run: () => runCommand(id),
});
