import { memo, type ReactNode } from 'react';
import { isKnown } from '#core/analysis/preview-run';
import { judge } from '#core/analysis/targets';
import { metricsOn, subjectOf, triedNames } from '#core/document/stage/stage';
import type { Simulation } from '#core/kinds/kind';
import type { Preview } from '../state/derived';
import type { ReadoutItem } from './feature';
import { MetricFigure } from './MetricFigure';

interface Props {
  readonly preview: Preview<object, Pick<Simulation, 'metrics'>>;
  readonly readings: readonly ReadoutItem[];
  /** What the figures are, before the name of their asset. */
  readonly lead?: string;
}

export const ReadoutPanel = ({
  title,
  children,
}: {
  readonly title: ReactNode;
  readonly children: ReactNode;
}): ReactNode => (
  <section className="hud readout" aria-label="Metrics" data-hud>
    <h2 className="clip">{title}</h2>
    {children}
  </section>
);

/** A failing target on some other metric takes the last place, so that no failure is out of sight. */
function withTarget(preview: Props['preview'], readings: readonly ReadoutItem[]): readonly ReadoutItem[] {
  const { scenario, run } = preview;
  const others = scenario.document.targets.filter((target) => !readings.some(({ metric }) => metric === target.metric));
  const shown = others.find(
    (target) =>
      isKnown(preview, target.metric) && !judge(target, metricsOn({ scenario })[target.metric], run.metrics).met,
  );
  return shown ? [...readings.slice(0, -1), { metric: shown.metric }] : readings;
}

type TitleProps = Pick<Props, 'lead'> &
  Readonly<Record<'subject' | 'others' | 'scenario', string> & { isTrial: boolean }>;

const RunTitle = memo(function RunTitle({ isTrial, lead, subject, others, scenario }: TitleProps): ReactNode {
  return (
    <>
      {isTrial && <span className="trial-mark">Trying</span>} {lead} <b>{subject}</b>
      {others && ' with '}
      {others && <b>{others}</b>} in {scenario}
    </>
  );
});

/** The key metrics of the run on stage, under the names of what was run. */
export function RunReadout({ preview, readings, lead }: Props): ReactNode {
  const subject = subjectOf(preview);
  const others = preview.tried.filter(({ entry }) => entry !== subject);
  const title = (
    <RunTitle
      isTrial={preview.tried.length > 0}
      lead={lead}
      subject={subject?.document.name ?? 'Defaults'}
      others={others.length > 0 ? triedNames({ tried: others }) : ''}
      scenario={preview.scenario.document.name}
    />
  );
  return (
    <ReadoutPanel title={title}>
      {/* They use no hook, and as plain calls only those that change are rendered. */}
      {withTarget(preview, readings).map((reading) => MetricFigure({ preview, ...reading }))}
    </ReadoutPanel>
  );
}
