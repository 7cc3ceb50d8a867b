import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatMetric, judge, targetAround } from '#core/analysis/targets';
import type { Simulation } from '#core/kinds/kind';
import { metricsOn } from '../outcome/fields';
import { keepTarget } from '../outcome/targets/add-target';
import { VerdictIcon } from '../outcome/targets/TargetRow';
import type { Preview } from '../state/derived';
import { type Tint, tinted } from '../ui/tint';

interface Props {
  readonly preview: Preview<object, Pick<Simulation, 'metrics'>>;
  readonly metric: string;
  readonly tint?: Tint;
  /** Stands for the value where the thing did not occur. With null, the figure is then left out. */
  readonly otherwise?: string | null;
}

/** One metric under its label. A draft has no figures. A click makes it a target, or shows the one that it has. */
export function MetricFigure({
  preview: { scenario, run, isDraft },
  metric,
  tint,
  otherwise = 'None',
}: Props): ReactNode {
  const described = metricsOn({ scenario })[metric];
  const value = run.metrics[metric] ?? null;
  if (!described || (value ?? otherwise) === null) return null;
  const targets = scenario.document.targets.filter((target) => target.metric === metric);
  const met = isDraft ? undefined : targets.every((target) => judge(target, described, run.metrics).met);
  return (
    <div className="metric" title={described.help} style={tinted(tint)}>
      <span>{described.label}</span>
      <output aria-label={described.label} aria-live="off">
        {isDraft ? '…' : value === null ? otherwise : formatMetric(described, value)}
      </output>
      <button
        type="button"
        aria-label={`Target for ${described.label}`}
        title={`${described.help} Click to ${targets.length > 0 ? 'see its' : 'make it a'} target.`}
        data-has-target={targets.length > 0}
        disabled={isDraft}
        onClick={() => keepTarget({ scenario }, targetAround(metric, described, value))}
      >
        {targets.length > 0 ? <VerdictIcon met={met} /> : <Crosshair aria-hidden />}
      </button>
    </div>
  );
}
