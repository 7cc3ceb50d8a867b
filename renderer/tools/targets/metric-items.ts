import { Crosshair } from 'lucide-react';
import { formatMetric, targetAround } from '#core/analysis/targets';
import type { Target } from '#core/document/document';
import type { Stage } from '#core/document/stage/stage';
import { metricsOn } from '#core/document/stage/stage';
import type { Metrics } from '#core/kinds/kind';
import type { MenuItem } from '../../ui/Menu';

/** Each metric that is not among `taken`, as a target that holds it where it is. */
export const metricItems = (
  stage: Stage,
  metrics: Metrics,
  taken: readonly Target[],
  add: (target: Target) => void,
): MenuItem[] =>
  Object.entries(metricsOn(stage))
    .filter(([name]) => !taken.some(({ metric }) => metric === name))
    .map(([name, metric]) => {
      const value = metrics[name] ?? null;
      return {
        label: metric.label,
        icon: Crosshair,
        hint: formatMetric(metric, value),
        run: () => add(targetAround(name, metric, value)),
      };
    });
