import { COMMAND_LIST, type CommandId } from '#core/protocol/commands';
import { shell } from '../state/backend';
import { runCommand } from '../state/commands';
import { isTextBox, isTyping } from '../ui/focus';
import { keysOf } from '../ui/keys';

const REPEATING: readonly CommandId[] = ['undo', 'redo', 'stepBack', 'stepForward'];

export function listenForShortcuts(): void {
  // Space presses a control that was reached with Tab. After a click, the hand expects it to play.
  let tabbing = false;
  const stopTabbing = (): void => {
    tabbing = false;
  };
  window.addEventListener('pointerdown', stopTabbing, { capture: true });

  function belongsToControl(keys: string, id: CommandId, target: EventTarget | null): boolean {
    if (id === 'undo' || id === 'redo') return isTyping(target);
    if (keys.startsWith('Alt+')) return isTyping(target);
    if (keys.startsWith('Mod+') || /^F\d$/.test(keys)) return false;
    if (isTextBox(target)) return keys !== 'Space' || isTyping(target) || target.role !== 'spinbutton';
    return keys === 'Space' && tabbing && target instanceof Element && target.matches('button, input, select');
  }

  window.addEventListener('keydown', (event) => {
    if (event.key === 'Tab') tabbing = true;
    const keys = keysOf(event);
    const command = COMMAND_LIST.find(
      (candidate) => candidate.keys?.includes(keys) && (shell || !candidate.desktopOnly),
    );
    if (!command || event.defaultPrevented || belongsToControl(keys, command.id, event.target)) return;

    const inOverlay = event.target instanceof Element && event.target.closest('[role="dialog"], [role="menu"]');
    // Even there, Ctrl+S must not offer to save the web page.
    if (!inOverlay || keys.startsWith('Mod+')) event.preventDefault();
    if (!inOverlay && (!event.repeat || REPEATING.includes(command.id))) runCommand(command.id);
  });
}
