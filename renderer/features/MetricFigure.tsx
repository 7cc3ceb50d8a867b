import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import type { Simulation } from '#core/kinds/kind';
import type { Preview } from '../state/derived';
import { type Tint, tinted } from '../ui/tint';

interface Props {
  readonly preview: Preview<object, Pick<Simulation, 'metrics'>>;
  readonly metric: string;
  readonly tint?: Tint;
  /** Stands for the value where the thing did not occur. With null, the figure is then left out. */
  readonly otherwise?: string | null;
}

/** One metric under its label. A draft has no figures. */
export function MetricFigure({
  preview: { scenario, run, isDraft },
  metric,
  tint,
  otherwise = 'None',
}: Props): ReactNode {
  const described = scenario.document.type.metrics[metric];
  const value = run.metrics[metric] ?? null;
  if (!described || (value ?? otherwise) === null) return null;
  return (
    <div title={described.help} style={tinted(tint)}>
      <span>{described.label}</span>
      <output aria-label={described.label} aria-live="off">
        {isDraft ? '…' : value === null ? otherwise : formatMeasure(value, described.unit, described.small)}
      </output>
    </div>
  );
}
