import { Move3d, Rotate3d, Scaling } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { type Tool, useView } from '../state/view';
import { isTextBox } from '../ui/focus';
import { IconButton } from '../ui/IconButton';
import { keysOf } from '../ui/keys';

const TOOLS = {
  move: { label: 'Move', key: 'W', icon: Move3d },
  turn: { label: 'Turn', key: 'E', icon: Rotate3d },
  size: { label: 'Size', key: 'R', icon: Scaling },
} as const;

/** Keys that act while a piece is picked. They come before the commands, and after a text box, a dialog or a flight. */
export function usePickedKeys(actions: Readonly<Record<string, () => void>>): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const act = actions[keysOf(event)];
      const elsewhere =
        event.target instanceof Element &&
        event.target.closest('[role="dialog"], [role="menu"], [role="grid"], select');
      if (!act || event.defaultPrevented || elsewhere || isTextBox(event.target)) return;
      event.preventDefault();
      event.stopPropagation();
      act();
    }
    document.addEventListener('keydown', onKeyDown, { capture: true });
    return () => document.removeEventListener('keydown', onKeyDown, { capture: true });
  });
}

/** What the gizmo does, on Unreal's keys. */
export function ToolPicker({ tools }: { readonly tools: readonly Tool[] }): ReactNode {
  const wanted = useView((view) => view.tool);
  const current = tools.includes(wanted) ? wanted : tools[0];
  usePickedKeys(Object.fromEntries(tools.map((tool) => [TOOLS[tool].key, () => useView.setState({ tool })])));

  return tools.map((tool) => {
    const { label, key, icon } = TOOLS[tool];
    return (
      <IconButton
        key={tool}
        icon={icon}
        label={label}
        title={`${label} (${key})`}
        aria-pressed={tool === current}
        onClick={() => useView.setState({ tool })}
      />
    );
  });
}
