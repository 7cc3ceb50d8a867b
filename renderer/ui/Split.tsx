import type { ReactNode } from 'react';
import { Group, Separator, useDefaultLayout } from 'react-resizable-panels';

interface Props {
  /** Its sizes are remembered under this name. */
  readonly name: string;
  readonly orientation: 'horizontal' | 'vertical';
  readonly children: ReactNode;
}

/** Holds `Panel`s with a `Splitter` between each two. */
export function Split({ name, orientation, children }: Props): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id: `arcbench.${name}`, storage: localStorage });
  return (
    <Group
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={(layout, meta) => meta.isUserInteraction && onLayoutChanged(layout, meta)}
    >
      {children}
    </Group>
  );
}

export const Splitter = ({ label }: { readonly label: string }): ReactNode => (
  <Separator className="splitter" aria-label={label} />
);
