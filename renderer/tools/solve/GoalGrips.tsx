import { Fragment, type ReactNode } from 'react';
import { formatMetric } from '#core/analysis/targets';
import type { Target } from '#core/document/document';
import { metricsOn } from '#core/document/stage/stage';
import { roundTo } from '#core/math/scalar';
import type { Vector } from '#core/math/vector';
import { featureOf } from '../../features/features';
import { Handle } from '../../scene/Handle';
import { Label } from '../../scene/Label';
import { OverScene } from '../../scene/outlets';
import { choicesFor } from '../../state/field-choice';
import { dropGoal, goalsOn, setGoal, useSolverRequest } from '../../state/goals';
import { plainSetter, through } from '../../ui/drag';
import type { PanelProps } from '../panel';

/** cm. A dragged goal snaps to this, and may be missed by as much. */
const SNAP = 5;

const middleOf = ({ min, max }: Target): number | undefined =>
  min !== undefined && max !== undefined ? (min + max) / 2 : (min ?? max);

/** A goal keeps its form: a ceiling stays a ceiling. */
function movedTo(metric: string, goal: Target | undefined, value: number): Target {
  if (goal && !goal.never && (goal.min === undefined) !== (goal.max === undefined))
    return { metric, [goal.min === undefined ? 'max' : 'min']: value };
  const leeway = goal?.max === undefined ? SNAP : (goal.max - (goal.min ?? 0)) / 2;
  return { metric, min: value - leeway, max: value + leeway };
}

/** The outcomes that can be dragged to where they should be. */
export function GoalGrips({ preview }: PanelProps): ReactNode {
  const goals = goalsOn(preview, useSolverRequest(preview));
  const grips = featureOf(preview).goals?.(preview) ?? [];
  return (
    <OverScene>
      {grips.map(({ metric: name, tint, fields, plane, spotFor, valueAt }) => {
        const goal = goals.find(({ metric }) => metric === name);
        const [metric, value] = [
          metricsOn(preview)[name],
          (goal && middleOf(goal)) ?? preview.run.metrics[name] ?? null,
        ];
        if (!metric || value === null) return null;
        const setter = plainSetter(goal, (to) =>
          to ? setGoal(preview, to, choicesFor(preview, fields)) : dropGoal(preview, name),
        );
        return (
          <Fragment key={name}>
            <Handle
              label={`${metric.label} Goal`}
              hint={`${metric.label}: drag to where it should be`}
              tint={tint}
              spot={spotFor(value)}
              plane={plane}
              moveTo={through(setter, (to: Vector) => movedTo(name, goal, roundTo(valueAt(to), SNAP)))}
              onRemove={() => dropGoal(preview, name)}
            />
            <Label spot={spotFor(value)} tint={tint} variant="callout" weight={1}>
              {metric.label} {goal ? <b>→ {formatMetric(metric, value)}</b> : formatMetric(metric, value)}
            </Label>
          </Fragment>
        );
      })}
    </OverScene>
  );
}
