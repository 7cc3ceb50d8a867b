import { Move3d, Rotate3d, Scaling } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Tool, useView } from '../state/view';
import { IconButton } from '../ui/IconButton';
import { useToolKeys } from '../ui/use-tool-keys';

const TOOLS = {
  move: { label: 'Move', key: 'W', icon: Move3d },
  turn: { label: 'Turn', key: 'E', icon: Rotate3d },
  size: { label: 'Size', key: 'R', icon: Scaling },
} as const;

/** What the gizmo does, on Unreal's keys. */
export function ToolPicker({ tools }: { readonly tools: readonly Tool[] }): ReactNode {
  const wanted = useView((view) => view.tool);
  const current = tools.includes(wanted) ? wanted : tools[0];
  useToolKeys(Object.fromEntries(tools.map((tool) => [TOOLS[tool].key, () => useView.setState({ tool })])));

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
