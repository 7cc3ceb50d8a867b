import { Crosshair } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isKnown } from '#core/analysis/preview-run';
import { describeMargin, formatMetric, judge, targetAround } from '#core/analysis/targets';
import { metricsOn } from '#core/document/stage/stage';
import type { Metric, Simulation, SimulationInput } from '#core/kinds/kind';
import { type Preview, previewOf } from '../state/derived';
import { useEditor } from '../state/editor';
import { keepTarget } from '../state/targets';
import { type Tint, tinted } from '../ui/tint';
import { VerdictIcon } from '../ui/VerdictIcon';

interface Props {
  readonly preview: Preview<object, Pick<Simulation, 'metrics'>>;
  readonly metric: string;
  readonly tint?: Tint;
  /** Stands for the value where the thing did not occur. With null, the figure is then left out. */
  readonly otherwise?: string | null;
}

interface FigureProps {
  readonly metric: Metric;
  readonly text: string;
  /** Whom a figure about kills is worked out for. */
  readonly enemy?: string;
  readonly tint?: Tint;
  /** Absent where it has no target, or that is not judged yet. */
  readonly met?: boolean;
  /** It is of an earlier step of a drag. */
  readonly isOld?: boolean;
  readonly children?: ReactNode;
}

/** The quantity's colour is a swatch, so that the figure's own colour can only mean a verdict. */
export const LabelledFigure = ({ metric, text, enemy, tint, met, isOld, children }: FigureProps): ReactNode => (
  <div className="metric" title={metric.help} data-met={met} aria-busy={isOld}>
    <span>
      {tint && <i className="swatch" style={tinted(tint)} />}
      {metric.label}
      {enemy && `, ${enemy}`}
    </span>
    <output className="chart-data" aria-label={metric.label} aria-live="off">
      {text}
    </output>
    {children}
  </div>
);

const textOf = (metric: Metric, value: number): string =>
  metric.isMargin ? describeMargin(metric, value) : formatMetric(metric, value);

/**
 * One metric under its label. A coarse run has no figures. A click makes it a target, or shows the one that it has.
 * A figure of a tried asset is not the scenario's, so it carries no verdict and makes no target.
 */
export function MetricFigure({ preview, metric, tint, otherwise = 'None' }: Props): ReactNode {
  const { scenario, slots, tried, run, earlier } = preview;
  const isPending = !isKnown(preview, metric);
  const described = metricsOn({ scenario })[metric];
  const isOld = isPending && earlier !== undefined;
  const value = (isOld ? earlier : run.metrics)[metric] ?? null;
  if (!described || ((value ?? otherwise) === null && !preview.awaited?.includes(metric))) return null;

  const { combat } = scenario.document.type;
  const targets = scenario.document.targets.filter((target) => target.metric === metric);
  // Defaults stand in for a document that is missing, and their figures prove nothing.
  const isStandIn = slots.some(({ name, entry }) => name !== null && !entry);
  const met = isPending || isStandIn ? undefined : targets.every((target) => judge(target, described, run.metrics).met);
  return (
    <TargetableFigure
      key={metric}
      metric={described}
      enemy={combat?.metrics.includes(metric) ? combat.enemyName(preview.input as SimulationInput) : undefined}
      tint={tint}
      met={targets.length > 0 && tried.length === 0 ? met : undefined}
      text={isPending && !isOld ? '…' : value === null ? (otherwise ?? '') : textOf(described, value)}
      hasTarget={targets.length > 0}
      isPending={isPending}
      isOld={isOld}
      name={tried.length === 0 ? metric : undefined}
    />
  );
}

interface TargetableProps extends Omit<FigureProps, 'children'> {
  readonly hasTarget: boolean;
  readonly isPending: boolean;
  /** Of the metric. Without this, it has no button. */
  readonly name?: string;
}

function makeTarget(name: string): void {
  const preview = previewOf(useEditor.getState());
  const metric = preview && metricsOn(preview)[name];
  if (metric) keepTarget(preview, targetAround(name, metric, preview.run.metrics[name] ?? null));
}

const CROSSHAIR = <Crosshair aria-hidden />;

/** A step of a scrub changes few of the figures, and renders only those. */
const TargetableFigure = memo(function TargetableFigure({
  hasTarget,
  isPending,
  name,
  ...figure
}: TargetableProps): ReactNode {
  const { label, help } = figure.metric;
  return (
    <LabelledFigure {...figure}>
      {name && (
        <button
          type="button"
          aria-label={`Target for ${label}`}
          title={`${help} Click to ${hasTarget ? 'see its' : 'make it a'} target.`}
          data-has-target={hasTarget}
          disabled={isPending}
          onClick={() => makeTarget(name)}
        >
          {hasTarget ? <VerdictIcon met={figure.met} /> : CROSSHAIR}
        </button>
      )}
    </LabelledFigure>
  );
});
