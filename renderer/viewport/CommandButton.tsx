import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS, type CommandId } from '#core/protocol/commands';
import { isEnabled, runCommand, titleOf } from '../state/commands';
import { useOutline } from '../state/editor';
import { IconButton } from '../ui/IconButton';

interface Props {
  readonly command: CommandId;
  readonly icon: LucideIcon;
  /** In place of the command's own. */
  readonly label?: string;
  readonly pressed?: boolean;
}

export function CommandButton({ command, icon, label = COMMANDS[command].label, pressed }: Props): ReactNode {
  const enabled = useOutline((state) => isEnabled(command, state));
  return (
    <IconButton
      icon={icon}
      label={label}
      title={titleOf(command, label)}
      aria-pressed={pressed}
      disabled={!enabled}
      onClick={() => runCommand(command)}
    />
  );
}
