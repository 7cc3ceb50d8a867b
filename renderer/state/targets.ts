import type { TargetForm } from '#core/analysis/targets';
import { inForm, targetAround } from '#core/analysis/targets';
import type { Target } from '#core/document/document';
import { addTarget } from '#core/document/edit/targets';
import type { Stage } from '#core/document/stage/stage';
import { metricsOn } from '#core/document/stage/stage';
import { perProject } from '../ui/project-scope';
import { applyEdit } from './edits';
import { metricNamesOn } from './lists';
import { showTab } from './view';

/** Gives the scenario on stage a target, and shows it. */
export function keepTarget({ scenario }: Pick<Stage, 'scenario'>, target: Target): void {
  applyEdit('Add Target', (workspace) => addTarget(workspace, scenario.id, target));
  showTab('targets');
}

/** By scenario and metric, the bounds that a target or a goal last had, while its form leaves them out. */
const formerBounds = perProject(() => new Map<string, Target>());

/** A target in another form. A bound that comes back is as it was, or else suits the metric's `value`. */
export function reshaped(
  stage: Pick<Stage, 'scenario'>,
  role: 'target' | 'goal',
  target: Target,
  form: TargetForm,
  value: number | null,
): Target {
  const key = `${role} ${stage.scenario.id} ${metricNamesOn(stage).lasting(target.metric)}`;
  const metric = metricsOn(stage)[target.metric];
  const known = { ...formerBounds().get(key), ...target };
  formerBounds().set(key, known);
  const isBlank = known.min === undefined && known.max === undefined;
  return inForm(isBlank && metric ? targetAround(target.metric, metric, value) : known, form);
}
