import { isTextBox } from './focus';
import { keysOf } from './keys';
import { useListener } from './use-listener';

/** Keys of a tool that is on screen. They come before the commands, and after a text box, a dialog or a flight. */
export function useToolKeys(actions: Readonly<Record<string, () => void>>): void {
  function onKeyDown(event: KeyboardEvent): void {
    const act = actions[keysOf(event)];
    const elsewhere =
      event.target instanceof Element && event.target.closest('[role="dialog"], [role="menu"], [role="grid"], select');
    if (!act || event.defaultPrevented || elsewhere || isTextBox(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) act();
  }
  useListener(document, ['keydown'], onKeyDown, true);
}
