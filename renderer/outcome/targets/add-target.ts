import { Crosshair } from 'lucide-react';
import { formatMetric, type Target, targetAround } from '#core/analysis/targets';
import { addTarget } from '#core/document/edit-targets';
import type { Preview } from '../../state/derived';
import { applyEdit } from '../../state/edits';
import { useView } from '../../state/view';
import type { MenuItem } from '../../ui/Menu';
import { metricsOn } from '../fields';

/** Gives the scenario on stage a target, and shows it. */
export function keepTarget({ scenario }: Pick<Preview, 'scenario'>, target: Target): void {
  applyEdit('Add Target', (workspace) => addTarget(workspace, scenario.id, target));
  useView.setState({ dock: 'Targets' });
}

/** Each metric that is not among `taken`, as a target that holds it where it is. */
export const metricItems = (preview: Preview, taken: readonly Target[], add: (target: Target) => void): MenuItem[] =>
  Object.entries(metricsOn(preview))
    .filter(([name]) => !taken.some(({ metric }) => metric === name))
    .map(([name, metric]) => {
      const value = preview.run.metrics[name] ?? null;
      return {
        label: metric.label,
        icon: Crosshair,
        hint: formatMetric(metric, value),
        run: () => add(targetAround(name, metric, value)),
      };
    });
