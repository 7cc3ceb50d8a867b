import { max } from 'd3-array';
import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import { type GrabEvent, observerLags } from '#core/kinds/grab/observer';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, Scatter } from '../../charts/marks';
import { MetricFigure } from '../MetricFigure';
import { SetupNumber } from '../SetupNumber';
import type { GrabProps } from './live';

export const EVENTS: Readonly<Record<GrabEvent['type'], { readonly mark: string; readonly story: string }>> = {
  dropped: { mark: 'Drops', story: 'It passes Break Distance and drops.' },
  released: { mark: 'Release', story: 'The carrier lets go, and goes on simulating it.' },
  rested: { mark: 'To server', story: 'It has been still for Rest Seconds, so the server takes it back.' },
  'too-far': { mark: 'Too far', story: 'It passes Max Drive Distance, so the server takes it back.' },
  'rival-refused': { mark: 'Rival refused', story: 'A second player is refused: only one can hold it.' },
  'rival-allowed': { mark: 'Rival may grab', story: 'A second player may take it, since nobody holds it.' },
};

/** The saved drag on the other machines. */
export function OthersPanel({ preview }: GrabProps): ReactNode {
  const { samples, observed, events } = preview.run.trace;
  const lags = observerLags(samples, observed);
  return (
    <>
      <section className="chart network" aria-label="Network">
        <SetupNumber preview={preview} name="latency" />
        <SetupNumber preview={preview} name="jitter" />
        <SetupNumber preview={preview} name="loss" />
        <div className="network-figures">
          <MetricFigure preview={preview} metric="observerLag" />
          <MetricFigure preview={preview} metric="observerStarved" />
          <MetricFigure preview={preview} metric="handBackTime" otherwise="Not yet" />
          <MetricFigure preview={preview} metric="serverMargin" />
        </div>
      </section>
      <Chart
        title="Observer’s lag"
        isStale={preview.isStale}
        x={{ unit: ' s', domain: [0, Math.max(0.1, preview.input.setup.duration)] }}
        y={{ ...METRES, domain: [0, Math.max(20, max(lags, ([, lag]) => lag) ?? 0)] }}
      >
        <Curve name="Behind the carrier" tint="client" points={lags} />
        <Scatter name="Frozen for observer" tint="inner" points={lags.filter((_, index) => observed[index]?.starved)} />
      </Chart>
      <section className="chart network" aria-label="Who has it" aria-busy={preview.isStale}>
        <SetupNumber preview={preview} name="rivalGrabTime" />
        <ul className="soft chart-data">
          {[
            { t: 0, story: 'The carrier grabs it, and their machine simulates it.' },
            ...events.map(({ t, type }) => ({ t, ...EVENTS[type] })),
          ].map(({ t, story }) => (
            <li key={story}>
              <span className="figures faint">{formatMeasure(t, 's')}</span> {story}
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
