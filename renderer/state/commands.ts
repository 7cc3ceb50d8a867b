import type { Result } from '#core/base/result';
import { COMMANDS, type Command, type CommandId } from '#core/protocol/commands';
import { showKeys } from '../ui/keys';
import { enterFreshPending } from '../ui/pending-entries';
import { type EditorState, useEditor } from './editor';
import { complain } from './view';

export interface Action {
  enabled(state: EditorState): boolean;
  run(): void;
}

/** The app fills it at start-up, so that any part can offer a command without knowing the tool behind it. */
export const actions: Partial<Record<CommandId, Action>> = {};

export async function reportFailure(request: Promise<Result<unknown>> | undefined): Promise<void> {
  const outcome = await request;
  if (outcome?.ok === false) complain(outcome.error);
}

export const isEnabled = (id: CommandId, state = useEditor.getState()): boolean => actions[id]?.enabled(state) ?? false;

export function runCommand(id: CommandId): void {
  // What is typed belongs to what is on screen now. In a text box, undo is of the typing itself.
  if (id !== 'undo' && id !== 'redo') enterFreshPending();
  if (isEnabled(id)) actions[id]?.run();
}

export function shortcutOf(id: CommandId): string | undefined {
  const { keys }: Command = COMMANDS[id];
  return keys?.[0] && showKeys(keys[0]);
}

/** For a tooltip: `Save All (Ctrl+S)`. */
export function titleOf(id: CommandId, label: string = COMMANDS[id].label): string {
  const shortcut = shortcutOf(id);
  return shortcut ? `${label} (${shortcut})` : label;
}
